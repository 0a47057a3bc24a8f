/* The chance solver as an engine: turns a node's bounds into probabilities and best moves.
 *
 * The margin P(win) - P(loss) is the game's own. The two probabilities are those of the moves that
 * the solver chooses, as equally good moves may differ in how often the game ends level. */
#include "solvers/chance/chance.h"

#include "solvers/chance/graph.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/* Beyond this the probabilities are no answer. */
static const double largest_error = 1e-6;

typedef struct {
    GsEngine engine;
    GsChanceGraph graph;
} Chance;

/* The position's number, once it is solved; GS_SET_NONE after failing the run. */
static uint32_t solve_node(GsChanceGraph *graph, const uint64_t *position)
{
    GsRun *run = graph->explorer.caller->run;
    gs_run_phase(run, "exploring", 0);
    uint32_t number = gs_chance_add(graph, position);
    if (number != GS_SET_NONE && gs_chance_walk(graph, number)) {
        return number;
    }
    if (run->status == GS_ERROR_MEMORY) {
        gs_chance_forget(graph);
    }
    return GS_SET_NONE;
}

static GsResult result_of(const GsChanceNode *node, GsOutcome outcome)
{
    static const GsValue endings[] = {
        [GS_WIN] = GS_VALUE_WIN, [GS_LOSS] = GS_VALUE_LOSS, [GS_TIE] = GS_VALUE_TIE};
    GsResult result = gs_outcome_is_over(outcome)
                          ? gs_result_exact(endings[outcome], 0)
                          : gs_result_exact(GS_VALUE_CHANCE, GS_NO_DISTANCE);
    const double *bounds = node->lower;
    double margin = (bounds[GS_BOUND_MOVER] - bounds[GS_BOUND_OTHER]) / 2;
    double decided = (bounds[GS_BOUND_DECIDED] + 1 - bounds[GS_BOUND_LEVEL]) / 2;
    double margin_gap = fabs(bounds[GS_BOUND_MOVER] + bounds[GS_BOUND_OTHER]);
    double decided_gap = fabs(1 - bounds[GS_BOUND_LEVEL] - bounds[GS_BOUND_DECIDED]);
    double gaps = margin_gap + decided_gap;
    result.has |= GS_HAS_PROBABILITY;
    result.win_probability = fmax((decided + margin) / 2, 0);
    result.loss_probability = fmax((decided - margin) / 2, 0);
    result.probability_error = gaps > 0 ? gaps / 4 + 2 * DBL_EPSILON : 0;
    return result;
}

static bool solve(GsEngine *engine, const uint64_t *position, GsResult *result)
{
    GsChanceGraph *graph = &((Chance *)engine)->graph;
    uint32_t number = solve_node(graph, position);
    if (number == GS_SET_NONE) {
        return false;
    }
    GsResult found = result_of(&graph->nodes[number], graph->explorer.vertices[number].outcome);
    if (found.probability_error > largest_error) {
        return gs_run_fail(graph->explorer.caller->run, GS_ERROR_LIMIT,
                           "play goes round so often that rounding leaves the probabilities in "
                           "doubt by %.2g; merge the rounds in which nothing happens",
                           found.probability_error);
    }
    *result = found;
    return true;
}

static bool best_moves(GsEngine *engine, const uint64_t *position, const GsResult *result,
                       uint64_t most, GsMoves *moves)
{
    GsChanceGraph *graph = &((Chance *)engine)->graph;
    GsCaller *caller = graph->explorer.caller;
    uint32_t number = solve_node(graph, position);
    if (number == GS_SET_NONE) {
        return false;
    }
    /* The node is the canonical position's, whose moves may have other names. */
    GsCursor cursor;
    gs_cursor_open(&cursor, caller, position);
    uint64_t enough = moves->count + most;
    while (cursor.outcome == GS_PLAYING && moves->count < enough && gs_run_ok(caller->run) &&
           gs_cursor_next(&cursor, graph->explorer.child)) {
        uint32_t child = gs_explorer_find(&graph->explorer, graph->explorer.child);
        if (child == GS_SET_NONE || !graph->nodes[child].solved) {
            return gs_caller_blame(caller, position, "its children differ from its canonical's");
        }
        GsArc arc = gs_arc(child, cursor.step.turn);
        if (most == 1 ? arc == graph->nodes[number].choice
                      : gs_chance_is_best(graph, number, arc)) {
            gs_moves_push(moves, caller->run, cursor.step.move);
        }
    }
    return gs_run_ok(caller->run);
}

static void stats(const GsEngine *engine, GsStats *counts)
{
    counts->positions = ((const Chance *)engine)->graph.explorer.keys.count;
}

static void free_engine(GsEngine *engine)
{
    GsChanceGraph *graph = &((Chance *)engine)->graph;
    GsCaller *caller = graph->explorer.caller;
    gs_chance_forget(graph);
    gs_explorer_clear(&graph->explorer);
    gs_caller_free(caller);
    free(engine);
}

GsEngine *gs_chance_new(GsRules *rules, GsRun *run)
{
    if (rules->game.flags & GS_GAME_SCORED) {
        gs_run_fail(run, GS_ERROR_UNSUPPORTED,
                    "the chance solver finds who wins, but '%s' is played for points; %s",
                    rules->game.name,
                    rules->game.weight ? "keep the score in the position, and end in a win or loss"
                                       : "use the search solver");
        return NULL;
    }
    Chance *chance = calloc(1, sizeof *chance);
    if (!chance) {
        gs_run_fail_memory(run);
        return NULL;
    }
    chance->engine =
        (GsEngine){.solve = solve, .best_moves = best_moves, .stats = stats, .free = free_engine};
    GsCaller *caller = gs_caller_new(rules, run);
    if (!caller || !gs_explorer_init(&chance->graph.explorer, caller, GS_MERGE_SYMMETRIC, 0)) {
        free_engine(&chance->engine);
        return NULL;
    }
    return &chance->engine;
}
