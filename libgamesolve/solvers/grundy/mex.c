/* Nim-values by the definition, depth first on a stack of its own.
 *
 * Invariant: the parts on the stack, and no others, are marked open by this file.
 * Cost: each part that can be reached is expanded once. */
#include "solvers/grundy/mex.h"

#include "solvers/grundy/narrate.h"

typedef struct Frame {
    uint32_t part;
    uint32_t count, next; /* of its moves */
    uint64_t base;        /* in the arena: the moves, then a bit for each value up to `count` */
} Frame;

typedef struct Stack {
    GsPartTable *table;
    Frame *frames;
    uint64_t depth, frame_capacity;
    uint64_t *arena;
    uint64_t used, arena_capacity;
} Stack;

static bool push(Stack *stack, uint32_t part)
{
    GsPartTable *table = stack->table;
    if (table->facts[part] & GS_FACT_OPEN) {
        return table->caller->game->flags & GS_GAME_ACYCLIC && gs_parts_blame_cycle(table, part);
    }
    uint32_t count = gs_parts_moves(table, part);
    uint64_t seen_words = count / 64 + 1;
    if (!gs_run_ok(table->run) ||
        !gs_run_reserve(table->run, &stack->frames, &stack->frame_capacity, stack->depth + 1,
                        sizeof(Frame)) ||
        !gs_run_reserve(table->run, &stack->arena, &stack->arena_capacity,
                        stack->used + count + seen_words, sizeof(uint64_t))) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        stack->arena[stack->used + i] = table->caller->moves[i];
    }
    memset(stack->arena + stack->used + count, 0, seen_words * sizeof(uint64_t));
    stack->frames[stack->depth++] = (Frame){.part = part, .count = count, .base = stack->used};
    stack->used += count + seen_words;
    table->facts[part] |= GS_FACT_OPEN;
    return true;
}

static void pop(Stack *stack)
{
    const Frame *frame = &stack->frames[--stack->depth];
    const uint64_t *seen = stack->arena + frame->base + frame->count;
    uint64_t word = 0;
    while (seen[word] == UINT64_MAX) {
        word++;
    }
    stack->table->facts[frame->part] = GS_FACT_EXACT | (word * 64 + __builtin_ctzll(~seen[word]));
    stack->used = frame->base;
    if (stack->table->run->tracer) {
        gs_narrate_mex(stack->table, frame->part);
    }
}

/* Notes the value of the frame's next option, or pushes a part that it waits for. */
static bool try_option(Stack *stack, Frame *frame)
{
    GsPartTable *table = stack->table;
    uint64_t count = gs_parts_after(table, gs_set_key(&table->set, frame->part),
                                    stack->arena[frame->base + frame->next]);
    uint64_t value = 0;
    for (uint64_t i = 0; i < count; i++) {
        uint32_t part = gs_parts_add(table, table->parts + i * table->words);
        if (part == GS_SET_NONE) {
            return false;
        }
        if (!(table->facts[part] & GS_FACT_EXACT)) {
            return push(stack, part);
        }
        value ^= table->facts[part] & GS_FACT_BITS;
    }
    if (value < frame->count) {
        stack->arena[frame->base + frame->count + value / 64] |= UINT64_C(1) << value % 64;
    }
    frame->next++;
    return gs_run_ok(table->run);
}

bool gs_mex_solve(GsPartTable *table, uint32_t part)
{
    Stack stack = {.table = table};
    bool ok = table->facts[part] & GS_FACT_EXACT || push(&stack, part);
    while (ok && stack.depth > 0) {
        Frame *frame = &stack.frames[stack.depth - 1];
        if (frame->next < frame->count) {
            ok = try_option(&stack, frame);
        } else {
            pop(&stack);
        }
    }
    while (stack.depth > 0) {
        table->facts[stack.frames[--stack.depth].part] &= ~GS_FACT_OPEN;
    }
    gs_block_free(stack.frames);
    gs_block_free(stack.arena);
    return ok;
}
