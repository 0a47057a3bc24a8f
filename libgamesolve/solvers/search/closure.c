/* Lists the positions within reach, as far as finished games and the endgame table, and spreads
 * their results back along the moves.
 *
 * Invariant: positions are decided in order of distance, so a win takes its nearest lost child and
 * a loss its furthest won one. Cost: linear in the moves, in time and memory. */
#include "solvers/search/closure.h"

#include "game/result.h"
#include "store/table.h"

enum { MOVES_PER_TICK = 1024 };

typedef struct Vertex {
    uint32_t last_edge; /* into this position, plus one */
    uint32_t open;      /* moves not yet known to lose */
} Vertex;

typedef struct Edge {
    uint32_t parent;
    uint32_t earlier : 31; /* the edge before it into the same child, plus one */
    uint32_t again : 1;
} Edge;

typedef struct Graph {
    GsClosure closure;
    GsCaller *caller;
    GsRun *run;
    uint64_t *positions, *child, *key;
    Vertex *vertices;
    Edge *edges;
    uint64_t *seeds; /* decided from the start: the distance above the position's number */
    uint32_t *queue;
    uint64_t edge_count, seed_count, queued;
    uint64_t furthest; /* of the seeds */
    uint64_t position_capacity, vertex_capacity, edge_capacity, seed_capacity;
    uint64_t value_capacity, distance_capacity;
    uint64_t effort, uncounted;
} Graph;

/* Counts one step of work, and ticks the run now and then. */
static bool advance(Graph *graph)
{
    if (++graph->effort % MOVES_PER_TICK) {
        return gs_run_ok(graph->run);
    }
    uint64_t nodes = graph->uncounted;
    graph->uncounted = 0;
    return gs_run_tick(graph->run, nodes);
}

/* The number of the position in `graph->child`, or GS_SET_NONE after failing the run. */
static uint32_t intern(Graph *graph)
{
    GsClosure *closure = &graph->closure;
    GsRun *run = graph->run;
    uint64_t size = graph->caller->words * sizeof(uint64_t);
    uint64_t count = closure->keys.count;
    gs_call_key(graph->caller, graph->child, graph->key);
    uint32_t number = gs_set_add(&closure->keys, run, graph->key);
    if (number != count) {
        return number;
    }
    count++;
    if (!gs_run_reserve(run, &graph->positions, &graph->position_capacity, count, size) ||
        !gs_run_reserve(run, &graph->vertices, &graph->vertex_capacity, count, sizeof(Vertex)) ||
        !gs_run_reserve(run, &closure->values, &graph->value_capacity, count, 1) ||
        !gs_run_reserve(run, &closure->distances, &graph->distance_capacity, count, 4)) {
        return GS_SET_NONE;
    }
    memcpy(graph->positions + (uint64_t)number * graph->caller->words, graph->child, size);
    return number;
}

static bool add_seed(Graph *graph, uint32_t number, GsValue value, uint64_t distance)
{
    graph->closure.values[number] = (uint8_t)value;
    graph->closure.distances[number] = (uint32_t)distance;
    if (!gs_run_reserve(graph->run, &graph->seeds, &graph->seed_capacity, graph->seed_count + 1,
                        sizeof *graph->seeds)) {
        return false;
    }
    graph->furthest = distance > graph->furthest ? distance : graph->furthest;
    graph->seeds[graph->seed_count++] = distance << 32 | number;
    return true;
}

static bool add_edge(Graph *graph, uint32_t parent, GsMove move)
{
    GsCaller *caller = graph->caller;
    const uint64_t *position = graph->positions + (uint64_t)parent * caller->words;
    GsTurn turn = gs_call_play(caller, position, move, graph->child);
    uint32_t child = advance(graph) ? intern(graph) : GS_SET_NONE;
    if (graph->edge_count == INT32_MAX) {
        return gs_run_fail(graph->run, GS_ERROR_LIMIT,
                           "too many positions are within reach to prove a draw by search; use the "
                           "retro solver");
    }
    if (child == GS_SET_NONE || !gs_run_reserve(graph->run, &graph->edges, &graph->edge_capacity,
                                                graph->edge_count + 1, sizeof(Edge))) {
        return false;
    }
    Vertex *vertex = &graph->vertices[child];
    graph->edges[graph->edge_count++] = (Edge){parent, vertex->last_edge, turn == GS_TURN_AGAIN};
    vertex->last_edge = (uint32_t)graph->edge_count;
    return true;
}

/* Whether the endgame table has all that a seed needs. */
static bool look_up(Graph *graph, const uint64_t *position, GsResult *result)
{
    GsTable *table = graph->run->options.table;
    if (!table || !gs_table_probe(table, graph->caller, position, result)) {
        return false;
    }
    if (result->value == GS_VALUE_TIE || result->value == GS_VALUE_DRAW) {
        result->distance = 0;
        return true;
    }
    return (result->has & GS_HAS_DISTANCE) && result->distance < INT32_MAX;
}

static bool visit(Graph *graph, uint32_t number)
{
    GsCaller *caller = graph->caller;
    const uint64_t *position = graph->positions + (uint64_t)number * caller->words;
    graph->uncounted++;
    GsResult known;
    if (look_up(graph, position, &known)) {
        return add_seed(graph, number, known.value, known.distance);
    }
    GsOutcome outcome = gs_call_status(caller, position);
    uint32_t count = outcome == GS_PLAYING ? gs_call_moves(caller, position) : 0;
    if (count == 0) {
        GsValue decided = outcome == GS_WIN ? GS_VALUE_WIN : GS_VALUE_LOSS;
        return add_seed(graph, number, outcome == GS_TIE ? GS_VALUE_TIE : decided, 0);
    }
    graph->vertices[number].open = count;
    for (uint32_t i = 0; i < count; i++) {
        if (!add_edge(graph, number, caller->moves[i])) {
            return false;
        }
    }
    return true;
}

static bool explore(Graph *graph, const uint64_t *position, uint64_t most)
{
    GsCaller *caller = graph->caller;
    graph->child = gs_run_alloc(graph->run, caller->words + caller->rules->key_words, 8);
    if (!graph->child) {
        return false;
    }
    graph->key = graph->child + caller->words;
    memcpy(graph->child, position, caller->words * sizeof *position);
    const GsSet *keys = &graph->closure.keys;
    bool ok = intern(graph) != GS_SET_NONE;
    for (uint32_t number = 0; ok && number < keys->count; number++) {
        ok = keys->count <= most && visit(graph, number) && advance(graph);
    }
    return gs_run_tick(graph->run, graph->uncounted) && ok;
}

/* Tells a decided position's parents, and queues those that this decides. */
static bool tell_parents(Graph *graph, uint32_t child)
{
    uint8_t *values = graph->closure.values;
    for (uint32_t at = graph->vertices[child].last_edge; at; at = graph->edges[at - 1].earlier) {
        Edge edge = graph->edges[at - 1];
        if (!advance(graph)) {
            return false;
        }
        if (values[edge.parent] != GS_VALUE_UNKNOWN) {
            continue;
        }
        if (values[child] == GS_VALUE_TIE) {
            values[edge.parent] = GS_VALUE_TIE;
        } else if ((values[child] == GS_VALUE_WIN) == edge.again) {
            values[edge.parent] = GS_VALUE_WIN;
        } else if (--graph->vertices[edge.parent].open == 0) {
            values[edge.parent] = GS_VALUE_LOSS;
        } else {
            continue;
        }
        graph->closure.distances[edge.parent] = graph->closure.distances[child] + 1;
        graph->queue[graph->queued++] = edge.parent;
    }
    return true;
}

/* Spreads the ties, or else the wins and losses, merging the seeds into the queue by distance. */
static bool spread(Graph *graph, bool ties)
{
    const GsClosure *closure = &graph->closure;
    uint64_t head = graph->queued = 0;
    for (uint64_t i = 0; i <= graph->seed_count; i++) {
        uint64_t seed = i < graph->seed_count ? graph->seeds[i] : UINT64_MAX;
        while (head < graph->queued && closure->distances[graph->queue[head]] < seed >> 32) {
            if (!tell_parents(graph, graph->queue[head++])) {
                return false;
            }
        }
        GsValue value = i < graph->seed_count ? closure->values[(uint32_t)seed] : GS_VALUE_DRAW;
        if (value != GS_VALUE_DRAW && (value == GS_VALUE_TIE) == ties &&
            !tell_parents(graph, (uint32_t)seed)) {
            return false;
        }
    }
    return true;
}

/* A counting sort by distance. Only the endgame table gives seeds of any distance but 0. */
static bool sort_seeds(Graph *graph)
{
    uint32_t *starts = gs_run_alloc(graph->run, graph->furthest + 2, sizeof *starts);
    uint64_t *sorted = gs_run_alloc(graph->run, graph->seed_count, sizeof *sorted);
    if (!starts || !sorted) {
        gs_block_free(starts);
        gs_block_free(sorted);
        return false;
    }
    for (uint64_t i = 0; i < graph->seed_count && advance(graph); i++) {
        starts[(graph->seeds[i] >> 32) + 1]++;
    }
    for (uint64_t distance = 0; distance < graph->furthest && advance(graph); distance++) {
        starts[distance + 1] += starts[distance];
    }
    for (uint64_t i = 0; i < graph->seed_count && advance(graph); i++) {
        sorted[starts[graph->seeds[i] >> 32]++] = graph->seeds[i];
    }
    gs_block_free(starts);
    gs_block_free(graph->seeds);
    graph->seeds = sorted;
    return gs_run_ok(graph->run);
}

static bool decide(Graph *graph)
{
    graph->uncounted = 0;
    if (graph->furthest > 0 && !sort_seeds(graph)) {
        return false;
    }
    graph->queue = gs_run_alloc(graph->run, graph->closure.keys.count, sizeof *graph->queue);
    return graph->queue && spread(graph, false) && spread(graph, true);
}

bool gs_closure_solve(GsClosure *closure, GsCaller *caller, const uint64_t *position, uint64_t most)
{
    Graph graph = {
        .closure.keys.words = caller->rules->key_words, .caller = caller, .run = caller->run};
    bool solved = explore(&graph, position, most) && decide(&graph);
    gs_closure_clear(solved ? closure : &graph.closure);
    if (solved) {
        *closure = graph.closure;
    }
    gs_block_free(graph.positions);
    gs_block_free(graph.child);
    gs_block_free(graph.vertices);
    gs_block_free(graph.edges);
    gs_block_free(graph.seeds);
    gs_block_free(graph.queue);
    return solved;
}

bool gs_closure_find(const GsClosure *closure, const uint64_t *key, GsResult *result)
{
    uint32_t number = closure->keys.count ? gs_set_find(&closure->keys, key) : GS_SET_NONE;
    if (number == GS_SET_NONE) {
        return false;
    }
    GsValue value = closure->values[number];
    bool decided = value == GS_VALUE_WIN || value == GS_VALUE_LOSS;
    *result = gs_result_exact(value == GS_VALUE_UNKNOWN ? GS_VALUE_DRAW : value,
                              decided ? closure->distances[number] : GS_NO_DISTANCE);
    return true;
}

void gs_closure_clear(GsClosure *closure)
{
    gs_set_clear(&closure->keys);
    gs_block_free(closure->distances);
    gs_block_free(closure->values);
    *closure = (GsClosure){0};
}
