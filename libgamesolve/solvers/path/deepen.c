/* One round of IDA* (Korf 1985). Threads take open positions in turn, and share nothing else.
 *
 * Each remembers some positions of this round, and skips one that it has met no deeper before. What
 * lies below is then covered by that earlier visit, whose open position is tried again in time. */
#include "solvers/path/deepen.h"

#include "base/lossy.h"

#include <glib.h>

enum { MEMO_BYTES = 1 << 19, MEMO_SHARE = 4 };

/* A position on the current line, as the part of the stack that holds its children. */
typedef struct Frame {
    uint64_t next, end;
} Frame;

typedef struct Diver {
    GsCaller *caller;
    GsPositions stack;
    Frame *frames;
    uint64_t frame_capacity;
    GsLossyTable memo; /* for each position, its round and its depth as one word */
    uint32_t uncounted;
} Diver;

struct GsDeepener {
    GsAstar *astar;
    GsRun *run;
    uint64_t memo_bytes; /* for each thread */
    uint64_t *lengths;
    _Atomic uint64_t taken;
    _Atomic bool found;
    Diver *divers[GS_MAX_THREADS];
};

GsDeepener *gs_deepener_new(GsAstar *astar)
{
    GsRun *run = astar->quest->caller->run;
    GsDeepener *deepener = gs_run_alloc(run, 1, sizeof *deepener);
    if (deepener) {
        deepener->astar = astar;
        deepener->run = run;
        deepener->memo_bytes =
            MIN(gs_budget_left(run->budget) / MEMO_SHARE / run->options.threads, MEMO_BYTES);
    }
    return deepener;
}

void gs_deepener_free(GsDeepener *deepener)
{
    for (int i = 0; deepener && i < GS_MAX_THREADS; i++) {
        Diver *diver = deepener->divers[i];
        if (diver) {
            gs_caller_free(diver->caller);
            gs_block_free(diver->stack.words);
            gs_block_free(diver->frames);
            gs_lossy_clear(&diver->memo);
            gs_block_free(diver);
        }
    }
    gs_block_free(deepener);
}

static Diver *diver_of(GsDeepener *deepener, uint32_t thread)
{
    GsRun *run = deepener->run;
    GsRules *rules = deepener->astar->quest->caller->rules;
    Diver *diver = deepener->divers[thread];
    if (!diver && (diver = deepener->divers[thread] = gs_run_alloc(run, 1, sizeof *diver))) {
        diver->memo = (GsLossyTable){.key_words = rules->words, .value_words = 1, .ways = 1};
        uint64_t slots = 1;
        while (2 * slots * gs_lossy_record_bytes(&diver->memo) <= deepener->memo_bytes) {
            slots *= 2;
        }
        diver->caller = gs_caller_new(rules, run);
        if (!gs_lossy_resize(&diver->memo, run->budget, slots)) {
            gs_run_fail_memory(run);
        }
    }
    return gs_run_ok(run) ? diver : NULL;
}

/* Remembers the position, unless it has been met in this round at no greater depth. */
static bool is_repeat(Diver *diver, const uint64_t *position, uint64_t round, uint64_t depth)
{
    uint64_t *bucket = gs_lossy_bucket(&diver->memo, position);
    const uint64_t *met = gs_lossy_find(&diver->memo, bucket, position);
    if (met && *met >> 32 == round && (uint32_t)*met <= depth) {
        return true;
    }
    *(uint64_t *)gs_lossy_claim(&diver->memo, bucket, position) = round << 32 | depth;
    return false;
}

/* The position on the current line that is `height` moves below the open one. */
static const uint64_t *on_line(const Diver *diver, uint64_t height)
{
    return gs_position_at(&diver->stack, diver->caller, diver->frames[height].next - 1);
}

/* Stacks the children of the last position of the line, as frame `height`. */
static bool descend(GsDeepener *deepener, Diver *diver, uint64_t height)
{
    GsCaller *caller = diver->caller;
    uint64_t first = diver->frames[height - 1].end;
    const uint64_t *position = on_line(diver, height - 1);
    for (uint32_t i = 0; i < caller->words; i++) {
        caller->spare[i] = position[i]; /* the stack may move */
    }
    diver->stack.count = first;
    if (!gs_run_reserve(caller->run, &diver->frames, &diver->frame_capacity, height + 1,
                        sizeof(Frame)) ||
        !gs_positions_add_children(&diver->stack, caller, caller->spare)) {
        return false;
    }
    diver->frames[height] = (Frame){first, diver->stack.count};
    if (++diver->uncounted < gs_path_stride(caller)) {
        return true;
    }
    diver->uncounted = 0;
    return gs_run_tick(caller->run, gs_path_stride(caller)) && !deepener->found;
}

static void report_route(GsDeepener *deepener, const Diver *diver, GsOpen open, uint64_t height)
{
    GsQuest *quest = deepener->astar->quest;
    if (!atomic_exchange(&deepener->found, true) &&
        gs_trail_follow_to(&deepener->astar->trail, open.number, quest)) {
        for (uint64_t i = 1; i <= height; i++) {
            gs_positions_push(&quest->route, diver->caller, on_line(diver, i));
        }
    }
}

/* Returns the least length that was cut off. */
static uint64_t dive(GsDeepener *deepener, Diver *diver, GsOpen open)
{
    GsCaller *caller = diver->caller;
    const GsTrail *trail = &deepener->astar->trail;
    const uint64_t limit = deepener->astar->quest->least;
    uint32_t from = trail->marks[open.number].from;
    const uint64_t *before = gs_set_key(&trail->set, from == GS_SET_NONE ? open.number : from);
    uint64_t cut = GS_UNSOLVABLE;
    diver->stack.count = 0;
    if (!gs_positions_push(&diver->stack, caller, gs_set_key(&trail->set, open.number)) ||
        !gs_run_reserve(caller->run, &diver->frames, &diver->frame_capacity, 1, sizeof(Frame))) {
        return cut;
    }
    diver->frames[0] = (Frame){1, 1};
    for (uint64_t height = descend(deepener, diver, 1); height > 0;) {
        Frame *frame = &diver->frames[height];
        if (frame->next == frame->end) {
            height--;
            continue;
        }
        const uint64_t *position = gs_position_at(&diver->stack, caller, frame->next++);
        if (gs_positions_equal(caller, position,
                               height > 1 ? on_line(diver, height - 2) : before)) {
            continue;
        }
        uint64_t depth = open.depth + height;
        uint64_t needed = gs_moves_needed(caller, position);
        uint64_t length = gs_moves_in_all(depth, needed);
        if (length > limit) {
            cut = MIN(cut, length);
        } else if (needed == 0) {
            report_route(deepener, diver, open, height);
            break;
        } else if (!is_repeat(diver, position, limit, depth) &&
                   !descend(deepener, diver, ++height)) {
            break;
        }
    }
    return cut;
}

static void work(void *data, uint32_t thread)
{
    GsDeepener *deepener = data;
    const GsShelf *shelf = gs_astar_shelf(deepener->astar);
    Diver *diver = diver_of(deepener, thread);
    while (diver && gs_run_ok(deepener->run) && !deepener->found) {
        uint64_t taken = deepener->taken++;
        if (taken >= shelf->count) {
            break;
        }
        uint64_t index = shelf->count - 1 - taken;
        GsOpen open = shelf->items[index];
        deepener->lengths[index] =
            gs_astar_is_stale(deepener->astar, open) ? GS_UNSOLVABLE : dive(deepener, diver, open);
    }
}

bool gs_deepen(GsDeepener *deepener, uint64_t *lengths)
{
    GsRun *run = deepener->run;
    deepener->lengths = lengths;
    deepener->taken = 0;
    uint64_t workers = MIN(run->options.threads, gs_astar_shelf(deepener->astar)->count);
    return gs_run_parallel(run, (uint32_t)workers, work, deepener);
}
