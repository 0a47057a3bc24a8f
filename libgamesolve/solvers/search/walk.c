/* Fail-soft alpha-beta with a null window, on a stack of its own (Knuth and Moore 1975).
 *
 * Invariant: a frame's bounds are true of its position, whatever the path to it. A repetition is
 * never given a score; a walk round a cycle ends at its target's distance or at the horizon.
 * Cost: one expansion a node, and one cache line for each child. */
#include "solvers/search/frame.h"
#include "solvers/search/narrate.h"
#include "solvers/search/share.h"

/* The inner loop is compiled twice, so that an untraced walk never asks whether it is traced. */
#define TEMPLATE static inline __attribute__((always_inline))

enum {
    SLICE_FUEL = 1024,
    SHARED_SLICE_FUEL = 2048, /* between slices, threads write to memory that all of them read */
    HISTORY_MOST = 1 << 20,
    KEPT_WORDS = 1 << 16, /* a larger stack is given back after use */
};

static uint64_t last_word_mask(uint32_t size)
{
    uint64_t mask = 0;
    memset(&mask, 0xff, (size - 1) % 8 + 1);
    return mask;
}

GsWalk *gs_walk_new(GsCommons *commons, GsRules *rules, GsRun *run)
{
    GsWalk *walk = gs_run_alloc(run, 1, sizeof *walk);
    if (!walk || !(walk->caller = gs_caller_new(rules, run))) {
        gs_block_free(walk);
        return NULL;
    }
    walk->commons = commons;
    walk->scored = rules->game.flags & GS_GAME_SCORED;
    walk->position_mask = last_word_mask(rules->game.position_size);
    walk->key_mask = last_word_mask(rules->game.key_size);
    walk->record_words = sizeof(GsRecord) / 8 + rules->words + rules->key_words;
    walk->node = (GsNode){.struct_size = sizeof(GsNode),
                          .stride = 8 * (uint64_t)walk->record_words,
                          .position_offset = sizeof(GsRecord),
                          .key_offset = sizeof(GsRecord) + 8 * (size_t)rules->words};
    return walk;
}

static void release_stacks(GsWalk *walk)
{
    gs_block_free(walk->frames);
    gs_block_free(walk->stack);
    walk->frames = NULL;
    walk->stack = NULL;
    walk->frame_capacity = walk->stack_capacity = walk->node.capacity = 0;
}

void gs_walk_free(GsWalk *walk)
{
    if (walk) {
        release_stacks(walk);
        gs_caller_free(walk->caller);
        gs_block_free(walk);
    }
}

/* The history heuristic: a move that cuts off goes up, past those that were tried in vain. */
TEMPLATE void learn(GsWalk *walk, const GsFrame *frame)
{
    for (uint64_t i = frame->first; i < frame->next; i++) {
        int32_t *merit = gs_record_history(walk, frame, gs_record_at(walk, walk->stack[i]));
        int64_t change = i + 1 < frame->next ? -1 : (int64_t)(i - frame->first);
        *merit = (int32_t)gs_score_max(-HISTORY_MOST, gs_score_min(*merit + change, HISTORY_MOST));
    }
}

/* Pops the top frame, whose question is settled, and hands its bounds to its parent. */
TEMPLATE GsWalkState close_node(GsWalk *walk, bool traced)
{
    GsFrame *frame = gs_share_pop(walk);
    GsRecord *record = gs_record_at(walk, frame->self);
    GsBounds bounds = frame->bounds;
    if (bounds.lower < frame->target) {
        bounds.upper = gs_score_min(bounds.upper, gs_score_max(bounds.lower, frame->rest));
    }
    walk->added += gs_cache_store(&walk->commons->cache, record->hash, gs_record_key(walk, record),
                                  bounds, walk->nodes - frame->began);
    if (traced) {
        gs_narrate_close(walk, frame, bounds);
    }
    if (walk->depth == 0) {
        walk->answer = bounds;
        return GS_WALK_SETTLED;
    }
    GsFrame *parent = frame - 1;
    gs_frame_absorb(parent, gs_move_worth(&record->child, bounds, walk->scored));
    if (!(parent->flags & GS_NODE_ORDERED) && parent->bounds.lower >= parent->target) {
        learn(walk, parent);
    }
    return GS_WALK_GOING;
}

/* Opens the top frame's next child, unless that can be avoided. */
TEMPLATE GsWalkState try_child(GsWalk *walk, GsFrame *frame, bool traced)
{
    if (frame->watched) {
        gs_share_pick(walk, frame);
    }
    uint64_t turn = frame->next++;
    uint64_t place = walk->stack[turn];
    GsRecord *record = gs_record_at(walk, place);
    if (turn > frame->first && gs_frame_recall(walk, frame, record)) {
        if (traced) {
            gs_narrate_recall(walk, record);
        }
        return GS_WALK_GOING;
    }
    if (walk->commons->cache.shared) {
        gs_cache_prefetch_to_store(&walk->commons->cache, record->hash);
    }
    GsWalkState state =
        gs_frame_open(walk, place, gs_child_target(&record->child, frame->target, walk->scored),
                      frame->side ^ (record->child.turn == GS_TURN_PASSES), frame->top);
    if (traced && state == GS_WALK_GOING) {
        gs_narrate_open(walk);
    }
    return state;
}

void gs_walk_begin(GsWalk *walk, const uint64_t *position, GsScore target, uint64_t horizon)
{
    walk->state = GS_WALK_FAILED;
    walk->horizon = horizon;
    walk->deepest = 0;
    if (!gs_walk_reserve(walk, walk->record_words)) {
        return;
    }
    GsRecord *root = gs_record_at(walk, 0);
    memcpy(root->words, position, walk->caller->words * sizeof *position);
    gs_record_identify(walk, root, false);
    if (!gs_run_ok(walk->caller->run)) {
        return;
    }
    if (gs_record_probe(walk, root, &walk->answer) && gs_bounds_settle(walk->answer, target)) {
        walk->state = GS_WALK_SETTLED;
    } else {
        walk->state = gs_frame_open(walk, 0, target, 0, walk->record_words);
    }
    if (walk->caller->run->tracer) {
        gs_narrate_question(walk, target);
    }
}

TEMPLATE void step(GsWalk *walk, uint64_t most, bool traced)
{
    GsWalkState state = walk->state;
    uint64_t fuel = walk->commons->cache.shared ? SHARED_SLICE_FUEL : SLICE_FUEL;
    walk->fuel = (int64_t)(most < fuel / GS_NODE_FUEL ? most * GS_NODE_FUEL : fuel);
    while (state == GS_WALK_GOING) {
        GsFrame *frame = &walk->frames[walk->depth - 1];
        if (frame->bounds.lower >= frame->target || frame->next == frame->end) {
            state = close_node(walk, traced);
        } else if (walk->fuel > 0) {
            state = try_child(walk, frame, traced);
        } else {
            break;
        }
    }
    walk->state = state;
    atomic_fetch_add_explicit(&walk->commons->cache.added, walk->added, memory_order_relaxed);
    walk->added = 0;
}

void gs_walk_step(GsWalk *walk, uint64_t most)
{
    if (walk->caller->run->tracer) {
        step(walk, most, true);
    } else {
        step(walk, most, false);
    }
}

void gs_walk_end(GsWalk *walk)
{
    gs_share_unwind(walk, 0);
    if (walk->stack_capacity > KEPT_WORDS) {
        release_stacks(walk);
    }
}
