/* The generalised Sprague-Grundy function of Smith (1966) and of Fraenkel and Perl (1975).
 *
 * Values are given out level by level. A node gets the value i if its followers have every lower
 * value, none has i, and each follower without a value can be answered by a move to i. That is
 * backward induction on "the node plus a nim heap of i".
 *
 * Invariant: at level i, the candidates are the unlabelled nodes whose followers have every value
 * below i. Cost: the whole graph is held, and each level takes time in proportion to its edges. */
#include "solvers/grundy/loopy.h"

enum { WORK_A_TICK = 1 << 14, CALLS_A_TICK = 256 };

typedef struct Labelling {
    GsLoopy *graph;
    GsRun *run;
    uint64_t *parent_starts;
    uint32_t *parents;
    uint32_t *reaches; /* one more than the latest level that the node has a move to */
    uint32_t *waiting; /* a candidate's unlabelled followers with no move to this level; else 0 */
    uint32_t *candidates;
    uint32_t candidate_count;
    uint32_t *queue;
    uint32_t queued;
    uint64_t work;
} Labelling;

void gs_loopy_clear(GsLoopy *graph)
{
    gs_set_clear(&graph->set);
    gs_block_free(graph->starts);
    gs_block_free(graph->edges);
    gs_block_free(graph->labels);
    *graph = (GsLoopy){.caller = graph->caller, .set = graph->set};
}

static bool expand(GsLoopy *graph, uint32_t node)
{
    GsCaller *caller = graph->caller;
    GsRun *run = caller->run;
    uint32_t count = gs_theory_moves(caller, gs_set_key(&graph->set, node));
    if (!gs_run_tick(run, 1) || !gs_run_reserve(run, &graph->starts, &graph->start_capacity,
                                                (uint64_t)node + 2, sizeof *graph->starts)) {
        return false;
    }
    uint64_t start = graph->starts[node];
    graph->starts[node + 1] = start + count;
    bool ok = gs_run_reserve(run, &graph->edges, &graph->edge_capacity, start + count,
                             sizeof *graph->edges);
    for (uint32_t i = 0; ok && i < count; i++) {
        if (!gs_theory_play(caller, gs_set_key(&graph->set, node), caller->moves[i],
                            caller->spare)) {
            return false;
        }
        gs_call_canonical(caller, caller->spare);
        graph->edges[start + i] = gs_set_add(&graph->set, run, caller->spare);
        ok = (i + 1) % CALLS_A_TICK == 0 ? gs_run_advance(run, 0) : gs_run_ok(run);
    }
    return ok;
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

static bool list_parents(Labelling *state)
{
    const GsLoopy *graph = state->graph;
    uint32_t count = graph->set.count;
    uint64_t *ends = state->parent_starts + 1;
    for (uint64_t edge = 0; edge < graph->starts[count] && spend(state, 0); edge++) {
        ends[graph->edges[edge] + 1]++;
    }
    for (uint32_t node = 0; node < count; node++) {
        ends[node + 1] += ends[node];
    }
    for (uint32_t node = 0; node < count && gs_run_ok(state->run); node++) {
        for (uint64_t edge = graph->starts[node]; edge < graph->starts[node + 1]; edge++) {
            state->parents[ends[graph->edges[edge]]++] = node;
        }
        spend(state, graph->starts[node + 1] - graph->starts[node]);
    }
    return gs_run_ok(state->run);
}

static void give_label(Labelling *state, uint32_t node, GsLabel label)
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
        for (uint64_t edge = graph->starts[node]; edge < graph->starts[node + 1]; edge++) {
            waiting += graph->labels[graph->edges[edge]].value >= level;
        }
        state->waiting[node] = waiting;
        if (waiting == 0) {
            give_label(state, node, (GsLabel){level, 0});
        }
        if (!spend(state, graph->starts[node + 1] - graph->starts[node])) {
            return false;
        }
    }
    return true;
}

/* A node has gained a move to `label`, so its parents have an answer to it. */
static bool answer_parents(Labelling *state, uint32_t node, GsLabel label)
{
    state->reaches[node] = label.value + 1;
    for (uint64_t i = state->parent_starts[node]; i < state->parent_starts[node + 1]; i++) {
        uint32_t parent = state->parents[i];
        if (state->waiting[parent] > 0 && --state->waiting[parent] == 0) {
            give_label(state, parent, (GsLabel){label.value, label.round + 1});
        }
    }
    return spend(state, state->parent_starts[node + 1] - state->parent_starts[node]);
}

static bool spread_level(Labelling *state, uint32_t level)
{
    const GsLabel *labels = state->graph->labels;
    for (uint32_t next = 0; next < state->queued; next++) {
        uint32_t node = state->queue[next];
        for (uint64_t i = state->parent_starts[node]; i < state->parent_starts[node + 1]; i++) {
            uint32_t parent = state->parents[i];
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
    GsRun *run = graph->caller->run;
    uint32_t count = graph->set.count;
    gs_block_free(graph->labels);
    graph->labels = gs_run_alloc(run, count, sizeof *graph->labels);
    Labelling state = {
        .graph = graph,
        .run = run,
        .parent_starts = gs_run_alloc(run, (uint64_t)count + 2, sizeof(uint64_t)),
        .parents = gs_run_alloc(run, graph->starts[count] + 1, sizeof(uint32_t)),
        .reaches = gs_run_alloc(run, count, sizeof(uint32_t)),
        .waiting = gs_run_alloc(run, count, sizeof(uint32_t)),
        .candidates = gs_run_alloc(run, count, sizeof(uint32_t)),
        .candidate_count = count,
        .queue = gs_run_alloc(run, count, sizeof(uint32_t)),
    };
    bool ok = gs_run_ok(run) && list_parents(&state);
    for (uint32_t node = 0; ok && node < count; node++) {
        graph->labels[node].value = GS_LOOPY_INFINITE;
        state.candidates[node] = node;
    }
    for (uint32_t level = 0; ok && state.candidate_count > 0; level++) {
        ok = begin_level(&state, level) && spread_level(&state, level);
        end_level(&state, level);
    }
    gs_block_free(state.parent_starts);
    gs_block_free(state.parents);
    gs_block_free(state.reaches);
    gs_block_free(state.waiting);
    gs_block_free(state.candidates);
    gs_block_free(state.queue);
    return ok;
}

uint32_t gs_loopy_node(GsLoopy *graph, const uint64_t *position)
{
    GsCaller *caller = graph->caller;
    memmove(caller->spare, position, caller->words * sizeof *position);
    gs_call_canonical(caller, caller->spare);
    uint32_t known = graph->set.count;
    uint32_t root =
        gs_run_ok(caller->run) ? gs_set_add(&graph->set, caller->run, caller->spare) : GS_SET_NONE;
    if (root != known) {
        return root;
    }
    bool ok = true;
    for (uint32_t node = root; ok && node < graph->set.count; node++) {
        ok = expand(graph, node);
    }
    if (!ok || !label_all(graph)) {
        gs_loopy_clear(graph);
        return GS_SET_NONE;
    }
    return root;
}
