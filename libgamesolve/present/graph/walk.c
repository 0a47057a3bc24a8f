/* Making a graph, breadth first.
 *
 * A whole graph is listed before anything is solved, so that one too large is refused at once. A
 * strategy is solved as it is listed, as its moves depend on the results. */
#include "present/graph/graph.h"

#include "base/error.h"
#include "solvers/front/solver.h"

#include <gamesolve/codes.h>

#include <glib.h>
#include <inttypes.h>

enum { KNOWN_FLAGS = (GS_GRAPH_TRIM << 1) - 1, PAGE = 256, TICK = 256 };

typedef struct Walk {
    GsGraph *graph;
    GsSolver *solver;
    GsCaller *caller;
    GsRun *run;
    GsGraphOptions options;
    bool strategy;
    bool full;               /* a position or a move found no room */
    uint64_t *parent, *next; /* keys of `graph->positions` */
    GsMoves choice;
} Walk;

/* The number of `walk->next`, or GS_SET_NONE. */
static uint32_t reach(Walk *walk, uint32_t depth)
{
    GsGraph *graph = walk->graph;
    if (walk->options.flags & GS_GRAPH_SYMMETRY) {
        gs_call_canonical(walk->caller, walk->next);
    }
    uint32_t number = gs_set_add(&graph->positions, walk->run, walk->next);
    if (number != graph->count) {
        return number;
    }
    walk->full = graph->count == walk->options.max_positions;
    if (walk->full || !gs_run_reserve(walk->run, &graph->vertices, &graph->vertex_capacity,
                                      number + 1, sizeof *graph->vertices)) {
        return GS_SET_NONE;
    }
    graph->vertices[graph->count++] =
        (GsVertex){.depth = depth, .outcome = gs_call_outcome(walk->caller, walk->next)};
    return number;
}

static bool follow(Walk *walk, uint32_t from, GsMove move)
{
    GsGraph *graph = walk->graph;
    GsCaller *caller = walk->caller;
    GsVertex vertex = graph->vertices[from];
    GsArc arc = {.move = move, .turn = gs_call_play(caller, walk->parent, move, walk->next)};
    arc.amount = vertex.outcome == GS_CHANCE
                     ? (int64_t)caller->game->weight(&caller->context, walk->parent, move)
                     : caller->context.points;
    if (walk->strategy) {
        walk->next[caller->words] = walk->parent[caller->words] ^ (arc.turn == GS_TURN_PASSES);
    }
    if (graph->arc_count == walk->options.max_moves) {
        walk->full = true;
        return false;
    }
    arc.child = reach(walk, vertex.depth + (vertex.depth != GS_GRAPH_UNREACHED));
    if (arc.child == GS_SET_NONE || !gs_run_reserve(walk->run, &graph->arcs, &graph->arc_capacity,
                                                    graph->arc_count + 1, sizeof arc)) {
        return false;
    }
    graph->arcs[graph->arc_count++] = arc;
    graph->vertices[from].arc_count++;
    return graph->arc_count % TICK != 0 || gs_run_advance(walk->run, TICK);
}

static bool follow_all(Walk *walk, uint32_t from)
{
    GsMove page[PAGE];
    for (uint64_t i = 0, total = 1; i < total; i++) {
        if (i % PAGE == 0) {
            total = gs_call_page(walk->caller, walk->parent, i, page, PAGE);
        }
        if (total > GS_MAX_MOVES) {
            return gs_run_fail(walk->run, GS_ERROR_LIMIT,
                               "a position of a graph can have at most %d moves", GS_MAX_MOVES);
        }
        if (i >= total || !follow(walk, from, page[i % PAGE])) {
            return false;
        }
    }
    return true;
}

/* Round a cycle, moves that merely keep a win may never end the game. */
static bool makes_progress(Walk *walk, const GsResult *result)
{
    const GsEngine *engine = walk->solver->engine;
    return result->value != GS_VALUE_WIN || result->has & GS_HAS_DISTANCE ||
           walk->caller->game->flags & GS_GAME_ACYCLIC || (engine && engine->best_moves) ||
           gs_run_fail(walk->run, GS_ERROR_UNSUPPORTED,
                       "a strategy for a game with cycles needs distances, which a weak solve or "
                       "table leaves out");
}

static bool follow_best(Walk *walk, uint32_t from)
{
    GsResult result;
    walk->choice.count = 0;
    return gs_solver_ask_again(walk->solver, walk->parent, &result) &&
           makes_progress(walk, &result) &&
           gs_solver_find_best(walk->solver, walk->parent, &result, 1, &walk->choice) &&
           (walk->choice.count == 0 || follow(walk, from, walk->choice.items[0]));
}

static bool expand(Walk *walk, uint32_t number)
{
    GsGraph *graph = walk->graph;
    GsVertex *vertex = &graph->vertices[number];
    vertex->first_arc = graph->arc_count;
    if (gs_outcome_is_over(vertex->outcome)) {
        return true;
    }
    memcpy(walk->parent, gs_set_key(&graph->positions, number),
           graph->positions.words * sizeof *walk->parent);
    bool chooses =
        walk->strategy && vertex->outcome == GS_PLAYING && !walk->parent[walk->caller->words];
    return chooses ? follow_best(walk, number) : follow_all(walk, number);
}

/* Makes the nodes from `first` up to `end`, which are of one depth, the last of the graph. */
static void cut(GsGraph *graph, uint32_t first, uint32_t end)
{
    graph->count = end;
    for (GsVertex *vertex = graph->vertices + first; vertex < graph->vertices + end; vertex++) {
        vertex->arc_count = 0;
        vertex->cut = !gs_outcome_is_over(vertex->outcome);
        graph->cut = vertex->cut ? vertex->depth : graph->cut;
    }
}

static bool fail_full(Walk *walk, uint32_t depth)
{
    g_autofree char *advice =
        depth == 0 || depth == GS_GRAPH_UNREACHED
            ? g_strdup("")
            : g_strdup_printf(", though it fits if cut at depth %u, where it must still be solved",
                              depth);
    bool moves = walk->graph->arc_count == walk->options.max_moves;
    return gs_run_fail(walk->run, GS_ERROR_LIMIT, "the graph has more than %" PRIu64 " %s%s",
                       moves ? walk->options.max_moves : walk->options.max_positions,
                       moves ? "moves" : "positions", advice);
}

static bool spread(Walk *walk, uint32_t first)
{
    GsGraph *graph = walk->graph;
    for (uint32_t end = graph->count; first < end; first = end, end = graph->count) {
        uint32_t depth = graph->vertices[first].depth;
        bool going = depth == 0 || depth != walk->options.depth_plies;
        for (uint32_t number = first; going && number < end; number++) {
            going = expand(walk, number);
        }
        if (walk->full && (depth == 0 || !(walk->options.flags & GS_GRAPH_TRIM))) {
            return fail_full(walk, depth);
        }
        if (!going) {
            cut(graph, first, end);
        }
    }
    return gs_run_ok(walk->run);
}

static bool add_unreached(Walk *walk)
{
    GsCaller *caller = walk->caller;
    uint32_t first = walk->graph->count;
    for (uint32_t tier = 0; tier < caller->game->tier_count; tier++) {
        uint64_t size = gs_call_tier_size(caller, tier, false);
        for (uint64_t index = 0; index < size; index++) {
            memset(walk->next, 0, caller->words * sizeof *walk->next);
            if (caller->game->decode(&caller->context, gs_code(tier, index), walk->next) &&
                reach(walk, GS_GRAPH_UNREACHED) == GS_SET_NONE) {
                return fail_full(walk, 0);
            }
            if (index % TICK == 0 && !gs_run_advance(walk->run, TICK)) {
                return false;
            }
        }
    }
    return spread(walk, first);
}

static bool solve_all(Walk *walk, bool nim_values)
{
    GsGraph *graph = walk->graph;
    for (uint32_t number = 0; number < graph->count; number++) {
        GsResult found;
        if (!gs_solver_ask_again(walk->solver, gs_set_key(&graph->positions, number), &found) ||
            (number % TICK == 0 && !gs_run_advance(walk->run, 0))) {
            return false;
        }
        if (nim_values) {
            graph->results[number].has |= found.has & GS_HAS_NIM_VALUE;
            graph->results[number].nim_value = found.nim_value;
        } else {
            graph->results[number] = found;
        }
    }
    return true;
}

/* Once every position has been listed, backward induction is sure to be cheap, and says most. */
static bool solve_listed(Walk *walk)
{
    GsSolver *solver = walk->solver;
    const GsGame *game = walk->caller->game;
    const GsOptions *options = &walk->run->options;
    const char *reason = "the graph holds every position";
    GsResult root;
    if (walk->graph->cut || options->method != GS_METHOD_AUTO || options->table || game->weight ||
        game->flags & GS_GAME_SCORED) {
        return gs_solver_ask(solver, solver->position, &root) && solve_all(walk, false);
    }
    if (!gs_solver_use(solver, GS_METHOD_RETRO, reason) || !solve_all(walk, false)) {
        return false;
    }
    uint32_t kind = game->flags & (GS_GAME_IMPARTIAL | GS_GAME_MISERE | GS_GAME_ACYCLIC);
    if (kind == (GS_GAME_IMPARTIAL | GS_GAME_ACYCLIC) &&
        !(gs_solver_use(solver, GS_METHOD_GRUNDY, reason) && solve_all(walk, true))) {
        gs_run_forgive(walk->run, GS_ERROR_UNSUPPORTED);
    }
    return gs_run_ok(walk->run) && gs_solver_use(solver, GS_METHOD_RETRO, reason);
}

static bool accept_options(Walk *walk)
{
    const GsGraphOptions *options = &walk->options;
    if (options->flags & ~(uint32_t)KNOWN_FLAGS) {
        return gs_run_fail(walk->run, GS_ERROR_INPUT,
                           "the graph has flags (0x%x) that this library does not know",
                           options->flags & ~(uint32_t)KNOWN_FLAGS);
    }
    if (walk->run->options.flags & GS_OPTION_ALL &&
        (options->depth_plies || options->flags & (GS_GRAPH_STRATEGY | GS_GRAPH_TRIM))) {
        return gs_run_fail(walk->run, GS_ERROR_INPUT,
                           "a graph of all legal positions cannot be cut, or be a strategy");
    }
    return true;
}

static bool make(Walk *walk)
{
    GsGraph *graph = walk->graph;
    GsSolver *solver = walk->solver;
    uint32_t words = walk->caller->words;
    graph->positions.words = words + walk->strategy;
    walk->parent = gs_run_alloc(walk->run, words + 1, sizeof *walk->parent);
    walk->next = gs_run_alloc(walk->run, words + 1, sizeof *walk->next);
    GsResult root;
    if (!gs_run_ok(walk->run) ||
        (walk->strategy && !gs_solver_ask(solver, solver->position, &root))) {
        return false;
    }
    memcpy(walk->next, solver->position, words * sizeof *walk->next);
    walk->next[words] = walk->strategy && root.value == GS_VALUE_LOSS &&
                        !(walk->caller->game->flags & GS_GAME_ONE_PLAYER);
    gs_run_phase(walk->run, "listing", 0);
    if (reach(walk, 0) != 0 || !spread(walk, 0) ||
        (walk->run->options.flags & GS_OPTION_ALL && !add_unreached(walk))) {
        return false;
    }
    graph->results = gs_run_alloc(walk->run, graph->count, sizeof *graph->results);
    return graph->results && (walk->strategy ? solve_all(walk, false) : solve_listed(walk));
}

GsStatus gs_graph_new(GsSolver *solver, const void *position, const GsGraphOptions *options,
                      GsGraph **graph, GsError *error)
{
    *graph = NULL;
    if (!solver) {
        return gs_error_set(error, GS_ERROR_INPUT, "the solver is NULL");
    }
    Walk walk = {.solver = solver,
                 .caller = solver->caller,
                 .run = &solver->run,
                 .options = {.struct_size = sizeof walk.options}};
    if (options && gs_struct_read(&walk.options, options, "GsGraphOptions", error) != GS_OK) {
        return GS_ERROR_INPUT;
    }
    if (walk.options.max_positions == 0) {
        walk.options.max_positions = GS_SET_NONE - 1;
    }
    if (walk.options.max_moves == 0) {
        walk.options.max_moves = UINT64_MAX;
    }
    walk.strategy = walk.options.flags & GS_GRAPH_STRATEGY;
    walk.graph = g_new0(GsGraph, 1);
    walk.graph->rules = gs_rules_ref(solver->rules);
    if (gs_solver_begin(solver, position) && accept_options(&walk)) {
        make(&walk);
    }
    gs_block_free(walk.parent);
    gs_block_free(walk.next);
    gs_block_free(walk.choice.items);
    GsStatus status = gs_solver_end(solver, error);
    if (status == GS_OK) {
        *graph = walk.graph;
    } else {
        gs_graph_free(walk.graph);
    }
    return status;
}
