/* Spreads wins and losses back along the arcs, and then ties.
 *
 * Invariant: positions are decided in order of distance, so a win takes its nearest lost child and
 * a loss its furthest won one. Cost: linear in the arcs, in time and memory. */
#include "game/retrograde.h"

enum { WORK_PER_TICK = 1 << 14 };

typedef struct Analysis {
    GsLabels *labels;
    GsRun *run;
    GsParentArcs parents;
    uint32_t *open;  /* how many of each position's moves are not yet known to lose */
    uint32_t *seeds; /* the positions that are labelled at the start, by distance */
    uint32_t *queue;
    uint32_t seed_count, queued;
    uint64_t work; /* since the last tick */
} Analysis;

void gs_labels_clear(GsLabels *labels)
{
    gs_block_free(labels->values);
    gs_block_free(labels->distances);
    *labels = (GsLabels){0};
}

static bool reserve(GsLabels *labels, GsRun *run, uint64_t count)
{
    return gs_run_reserve(run, &labels->values, &labels->value_capacity, count, 1) &&
           gs_run_reserve(run, &labels->distances, &labels->distance_capacity, count,
                          sizeof *labels->distances);
}

bool gs_labels_set(GsLabels *labels, GsRun *run, uint32_t number, GsValue value, uint64_t distance)
{
    if (!reserve(labels, run, number + 1ULL)) {
        return false;
    }
    labels->values[number] = (uint8_t)value;
    labels->distances[number] = (uint32_t)distance;
    return true;
}

/* Counts some work, and tests the limits now and then. */
static bool advance(Analysis *analysis, uint64_t work)
{
    analysis->work += work;
    if (analysis->work < WORK_PER_TICK) {
        return true;
    }
    analysis->work = 0;
    return gs_run_advance(analysis->run, 0);
}

/* Gives each expanded position its first label, and returns the greatest distance of any label. */
static uint32_t start_labels(Analysis *analysis, const GsExplorer *explorer)
{
    static const uint8_t endings[GS_CHANCE + 1] = {
        [GS_WIN] = GS_VALUE_WIN, [GS_LOSS] = GS_VALUE_LOSS, [GS_TIE] = GS_VALUE_TIE};
    GsLabels *labels = analysis->labels;
    uint32_t furthest = 0;
    for (uint32_t number = 0; number < explorer->keys.count && advance(analysis, 1); number++) {
        GsVertex vertex = explorer->vertices[number];
        analysis->open[number] = vertex.count;
        if (vertex.outcome) {
            labels->values[number] = endings[vertex.outcome];
            labels->distances[number] = 0;
        }
        analysis->seed_count += labels->values[number] != GS_VALUE_UNKNOWN;
        furthest = labels->distances[number] > furthest ? labels->distances[number] : furthest;
    }
    return furthest;
}

/* A counting sort of the labelled positions by distance. */
static bool list_seeds(Analysis *analysis, uint32_t count, uint32_t furthest)
{
    const GsLabels *labels = analysis->labels;
    uint32_t *starts = gs_run_alloc(analysis->run, furthest + 2ULL, sizeof *starts);
    analysis->seeds = gs_run_alloc(analysis->run, analysis->seed_count + 1ULL, sizeof(uint32_t));
    bool ok = gs_run_ok(analysis->run);
    for (uint32_t number = 0; ok && furthest > 0 && number < count; number++) {
        starts[labels->distances[number] + 1] += labels->values[number] != GS_VALUE_UNKNOWN;
        ok = advance(analysis, 1);
    }
    for (uint32_t distance = 0; ok && distance < furthest; distance++) {
        starts[distance + 1] += starts[distance];
        ok = advance(analysis, 1);
    }
    for (uint32_t number = 0; ok && number < count; number++) {
        if (labels->values[number] != GS_VALUE_UNKNOWN) {
            analysis->seeds[starts[labels->distances[number]]++] = number;
            ok = advance(analysis, 1);
        }
    }
    gs_block_free(starts);
    return ok;
}

/* Tells a decided position's parents, and queues those that this decides. */
static bool tell_parents(Analysis *analysis, uint32_t child)
{
    uint8_t *values = analysis->labels->values;
    uint32_t *distances = analysis->labels->distances;
    const GsArc *first = analysis->parents.arcs + analysis->parents.starts[child];
    const GsArc *end = analysis->parents.arcs + analysis->parents.starts[child + 1];
    GsValue value = values[child];
    for (const GsArc *arc = first; arc < end; arc++) {
        uint32_t parent = gs_arc_end(*arc);
        if (values[parent] != GS_VALUE_UNKNOWN) {
            continue;
        }
        if (value == GS_VALUE_TIE) {
            values[parent] = GS_VALUE_TIE;
        } else if ((value == GS_VALUE_LOSS) == gs_arc_passes(*arc)) {
            values[parent] = GS_VALUE_WIN;
        } else if (--analysis->open[parent] == 0) {
            values[parent] = GS_VALUE_LOSS;
        } else {
            continue;
        }
        distances[parent] = distances[child] + 1;
        analysis->queue[analysis->queued++] = parent;
    }
    return advance(analysis, (uint64_t)(end - first) + 1);
}

/* Spreads the ties, or else the wins and losses, merging the seeds into the queue by distance. */
static bool spread(Analysis *analysis, bool ties)
{
    const GsLabels *labels = analysis->labels;
    uint32_t head = analysis->queued = 0;
    for (uint32_t i = 0; i <= analysis->seed_count; i++) {
        bool is_seed = i < analysis->seed_count;
        uint64_t distance = is_seed ? labels->distances[analysis->seeds[i]] : UINT64_MAX;
        while (head < analysis->queued && labels->distances[analysis->queue[head]] < distance) {
            if (!tell_parents(analysis, analysis->queue[head++])) {
                return false;
            }
        }
        GsValue value = is_seed ? labels->values[analysis->seeds[i]] : GS_VALUE_DRAW;
        if (value != GS_VALUE_DRAW && (value == GS_VALUE_TIE) == ties &&
            !tell_parents(analysis, analysis->seeds[i])) {
            return false;
        }
    }
    return true;
}

bool gs_labels_spread(GsLabels *labels, const GsExplorer *explorer)
{
    GsRun *run = explorer->caller->run;
    uint32_t count = explorer->keys.count;
    Analysis analysis = {.labels = labels,
                         .run = run,
                         .open = gs_run_alloc(run, count, sizeof(uint32_t)),
                         .queue = gs_run_alloc(run, count, sizeof(uint32_t))};
    bool ok = gs_run_ok(run) && reserve(labels, run, count) &&
              list_seeds(&analysis, count, start_labels(&analysis, explorer)) &&
              gs_parent_arcs_list(&analysis.parents, explorer) && spread(&analysis, false) &&
              spread(&analysis, true);
    gs_parent_arcs_clear(&analysis.parents);
    gs_block_free(analysis.open);
    gs_block_free(analysis.seeds);
    gs_block_free(analysis.queue);
    return ok;
}
