/* Opening a node: expanding it, checking what a hook said, and ordering the children. */
#include "solvers/search/frame.h"

#include "game/children.h"
#include "solvers/search/expand.h"
#include "store/table.h"

#include <stdlib.h>

enum {
    FEW_CHILDREN = 32,
    MOST_SORTED = 1 << 16, /* a sort cannot be interrupted, so any beyond these keep their order */
    CHILDREN_PER_TICK = 4096,
};

/* Fills `walk->node` with the children from `base` on, and leaves room to order them. */
static inline bool expand(GsWalk *walk, const GsFrame *frame, uint64_t base)
{
    GsCaller *caller = walk->caller;
    GsNode *node = &walk->node;
    uint64_t each = walk->record_words + 1;
    for (;;) {
        if (!gs_walk_reserve(walk, base + node->capacity * each)) {
            node->capacity = 0;
            return false;
        }
        node->position = gs_record_at(walk, frame->self)->words;
        node->target = frame->target;
        node->children = walk->stack + base;
        if (caller->game->search_expand) {
            gs_call_search_expand(caller, node);
        } else {
            node->flags = 0;
            node->lower = node->others = -GS_SCORE_MAX;
            node->upper = GS_SCORE_MAX;
            node->count = 0;
            gs_expand_plainly(caller, node, walk->depth > walk->horizon);
        }
        if (node->count <= node->capacity || gs_node_settled(node) || !gs_run_ok(caller->run)) {
            return gs_run_ok(caller->run);
        }
        node->capacity = node->count;
    }
}

static int compare_ranks(const void *a, const void *b)
{
    uint64_t first = *(const uint64_t *)a;
    uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static inline void sort_ranks(uint64_t *ranks, uint64_t count)
{
    if (count > FEW_CHILDREN) {
        qsort(ranks, count < MOST_SORTED ? count : MOST_SORTED, sizeof *ranks, compare_ranks);
        return;
    }
    /* With no branch on the data, which would be mispredicted. */
    for (uint64_t i = 1; i < count; i++) {
        uint64_t rank = ranks[i];
        for (uint64_t j = 0; j < i; j++) {
            uint64_t other = ranks[j];
            ranks[j] = other < rank ? other : rank;
            rank = other < rank ? rank : other;
        }
        ranks[i] = rank;
    }
}

/* Fetches every child's cache line at once, and lists in order those that it does not settle. */
static inline bool order_children(GsWalk *walk, GsFrame *frame, uint64_t base)
{
    uint64_t count = walk->node.count;
    uint64_t stride = walk->record_words;
    uint64_t *order = walk->stack + base + count * stride;
    for (uint64_t i = 0; i < count; i++) {
        GsRecord *record = gs_record_at(walk, base + i * stride);
        if (!gs_caller_vet_child(walk->caller, &walk->node, &record->child)) {
            return false;
        }
        if (i % CHILDREN_PER_TICK == CHILDREN_PER_TICK - 1 && !gs_run_tick(walk->caller->run, 0)) {
            return false;
        }
        gs_record_identify(walk, record, frame->flags & GS_NODE_KEYS);
        int32_t priority = frame->flags & GS_NODE_ORDERED ? record->child.priority
                                                          : *gs_record_history(walk, frame, record);
        order[i] = (uint64_t)((int64_t)INT32_MAX - priority) << 32 | i;
    }
    sort_ranks(order, count);
    uint64_t kept = 0;
    for (uint64_t i = 0; i < count && frame->bounds.lower < frame->target; i++) {
        uint64_t place = base + (uint32_t)order[i] * stride;
        order[kept] = place;
        gs_record_at(walk, place)->child.priority = (int32_t)i;
        kept += !gs_frame_recall(walk, frame, gs_record_at(walk, place));
    }
    frame->first = frame->next = base + count * stride;
    frame->end = frame->first + kept;
    frame->top = frame->end;
    return gs_run_ok(walk->caller->run);
}

static bool consult_table(GsWalk *walk, GsFrame *frame)
{
    GsRun *run = walk->caller->run;
    GsResult result;
    if (gs_table_probe(run->options.table, walk->caller, walk->node.position, &result)) {
        frame->bounds = gs_bounds_meet(frame->bounds, gs_bounds_of_result(&result));
    }
    return gs_run_ok(run);
}

GsWalkState gs_frame_open(GsWalk *walk, uint64_t self, GsScore target, uint16_t side, uint64_t base)
{
    GsRun *run = walk->caller->run;
    if (!gs_run_reserve(run, &walk->frames, &walk->frame_capacity, walk->depth + 1,
                        sizeof(GsFrame))) {
        return GS_WALK_FAILED;
    }
    GsFrame *frame = &walk->frames[walk->depth++];
    frame->target = target;
    frame->self = self;
    frame->began = walk->nodes++;
    frame->next = frame->end = 0;
    frame->side = side;
    frame->watched = frame->claimed = false;
    walk->fuel -= GS_NODE_FUEL;
    if (!expand(walk, frame, base)) {
        return GS_WALK_FAILED;
    }
    const GsNode *node = &walk->node;
    frame->bounds = (GsBounds){node->lower, node->upper};
    frame->flags = node->flags;
    if (run->options.table && !gs_node_settled(node) && !consult_table(walk, frame)) {
        return GS_WALK_FAILED;
    }
    if (gs_bounds_settle(frame->bounds, target)) {
        frame->rest = GS_SCORE_MAX;
        return GS_WALK_GOING;
    }
    if (walk->depth > walk->deepest && node->count) {
        if (walk->depth > walk->horizon) {
            return GS_WALK_TOO_DEEP;
        }
        walk->deepest = walk->depth;
    }
    frame->rest = -GS_SCORE_MAX;
    gs_frame_absorb(frame, (GsBounds){-GS_SCORE_MAX, gs_score_max(node->lower, node->others)});
    walk->fuel -= (int64_t)node->count;
    return order_children(walk, frame, base) ? GS_WALK_GOING : GS_WALK_FAILED;
}
