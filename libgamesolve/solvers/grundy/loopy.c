/* The generalised Sprague-Grundy function of Smith (1966) and of Fraenkel and Perl (1975).
 *
 * Values are given out level by level. A node gets the value i if its children have every lower
 * value, none has i, and each child without a value can be answered by a move to i. That is
 * backward induction on "the node plus a nim heap of i".
 *
 * Invariant: at level i, the candidates are the unlabelled nodes whose children have every value
 * below i. Cost: the whole graph is held, and each level takes time in proportion to its edges. */
#include "solvers/grundy/loopy.h"

#include "solvers/grundy/numbers.h"

enum { WORK_A_TICK = 1 << 14 };

typedef struct Labelling {
    GsLoopy *graph;
    GsRun *run;
    GsParentArcs parents;
    uint32_t *reaches; /* one more than the latest level that the node has a move to */
    uint32_t *waiting; /* a candidate's unlabelled children with no move to this level; else 0 */
    uint32_t *candidates;
    uint32_t candidate_count;
    uint32_t *queue;
    uint32_t queued;
    uint64_t work;
} Labelling;

void gs_loopy_clear(GsLoopy *graph)
{
    gs_explorer_clear(&graph->explorer);
    gs_block_free(graph->labels);
}

static bool expand(GsExplorer *explorer, uint32_t node)
{
    GsCursor cursor;
    gs_theory_open(&cursor, explorer->caller, gs_explorer_begin(explorer, node));
    while (gs_theory_next(&cursor, explorer->child) && gs_explorer_link(explorer, GS_TURN_PASSES)) {
    }
    return gs_explorer_end(explorer, node, cursor.outcome) && gs_run_tick(explorer->caller->run, 1);
}

static bool spend(Labelling *state, uint64_t work)
{
    state->work += work + 1;
    if (state->work < WORK_A_TICK) {
        return true;
    }
    state->work = 0;
    return gs_run_advance(state->run, 0);
}

static void give_label(Labelling *state, uint32_t node, GsLoopyLabel label)
{
    state->graph->labels[node] = label;
    state->queue[state->queued++] = node;
}

static bool begin_level(Labelling *state, uint32_t level)
{
    const GsLoopy *graph = state->graph;
    state->queued = 0;
    for (uint32_t i = 0; i < state->candidate_count; i++) {
        uint32_t node = state->candidates[i];
        uint32_t waiting = 0;
        GsVertex vertex = graph->explorer.vertices[node];
        for (uint64_t arc = vertex.first; arc < vertex.first + vertex.count; arc++) {
            waiting += graph->labels[gs_arc_end(graph->explorer.arcs[arc])].value >= level;
        }
        state->waiting[node] = waiting;
        if (waiting == 0) {
            give_label(state, node, (GsLoopyLabel){level, 0});
        }
        if (!spend(state, vertex.count)) {
            return false;
        }
    }
    return true;
}

/* A node has gained a move to `label`, so its parents have an answer to it. */
static bool answer_parents(Labelling *state, uint32_t node, GsLoopyLabel label)
{
    state->reaches[node] = label.value + 1;
    for (uint64_t i = state->parents.starts[node]; i < state->parents.starts[node + 1]; i++) {
        uint32_t parent = gs_arc_end(state->parents.arcs[i]);
        if (state->waiting[parent] > 0 && --state->waiting[parent] == 0) {
            give_label(state, parent, (GsLoopyLabel){label.value, label.round + 1});
        }
    }
    return spend(state, state->parents.starts[node + 1] - state->parents.starts[node]);
}

static bool spread_level(Labelling *state, uint32_t level)
{
    const GsLoopyLabel *labels = state->graph->labels;
    for (uint32_t next = 0; next < state->queued; next++) {
        uint32_t node = state->queue[next];
        for (uint64_t i = state->parents.starts[node]; i < state->parents.starts[node + 1]; i++) {
            uint32_t parent = gs_arc_end(state->parents.arcs[i]);
            bool is_news = labels[parent].value > level && state->reaches[parent] <= level;
            if (!(is_news ? answer_parents(state, parent, labels[node]) : spend(state, 0))) {
                return false;
            }
        }
    }
    return true;
}

/* A candidate that neither has this value nor a move to it stays infinite. */
static void end_level(Labelling *state, uint32_t level)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < state->candidate_count; i++) {
        uint32_t node = state->candidates[i];
        state->waiting[node] = 0;
        if (state->reaches[node] > level) {
            state->candidates[kept++] = node;
        }
    }
    state->candidate_count = kept;
}

static bool label_all(GsLoopy *graph)
{
    GsRun *run = graph->explorer.caller->run;
    uint32_t count = graph->explorer.keys.count;
    gs_block_free(graph->labels);
    graph->labels = gs_run_alloc(run, count, sizeof *graph->labels);
    Labelling state = {
        .graph = graph,
        .run = run,
        .reaches = gs_run_alloc(run, count, sizeof(uint32_t)),
        .waiting = gs_run_alloc(run, count, sizeof(uint32_t)),
        .candidates = gs_run_alloc(run, count, sizeof(uint32_t)),
        .candidate_count = count,
        .queue = gs_run_alloc(run, count, sizeof(uint32_t)),
    };
    bool ok = gs_run_ok(run) && gs_parent_arcs_list(&state.parents, &graph->explorer);
    for (uint32_t node = 0; ok && node < count; node++) {
        graph->labels[node].value = GS_LOOPY_INFINITE;
        state.candidates[node] = node;
    }
    for (uint32_t level = 0; ok && state.candidate_count > 0; level++) {
        ok = begin_level(&state, level) && spread_level(&state, level);
        end_level(&state, level);
    }
    gs_parent_arcs_clear(&state.parents);
    gs_block_free(state.reaches);
    gs_block_free(state.waiting);
    gs_block_free(state.candidates);
    gs_block_free(state.queue);
    return ok;
}

uint32_t gs_loopy_node(GsLoopy *graph, const uint64_t *position)
{
    GsExplorer *explorer = &graph->explorer;
    uint32_t known = explorer->keys.count;
    uint32_t root = gs_explorer_add(explorer, position);
    if (root != known) {
        return root;
    }
    bool ok = true;
    for (uint32_t node = root; ok && node < explorer->keys.count; node++) {
        ok = expand(explorer, node);
    }
    if (!ok || !label_all(graph)) {
        gs_explorer_forget(explorer);
        gs_block_free(graph->labels);
        graph->labels = NULL;
        return GS_SET_NONE;
    }
    return root;
}

bool gs_loopy_child_values(const GsLoopy *graph, uint32_t node, GsMoves *values)
{
    GsVertex vertex = graph->explorer.vertices[node];
    values->count = 0;
    for (uint64_t arc = vertex.first; arc < vertex.first + vertex.count; arc++) {
        uint32_t value = graph->labels[gs_arc_end(graph->explorer.arcs[arc])].value;
        if (value != GS_LOOPY_INFINITE &&
            !gs_moves_push(values, graph->explorer.caller->run, value)) {
            return false;
        }
    }
    gs_sort_distinct(values);
    return true;
}
