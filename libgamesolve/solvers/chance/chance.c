/* The chance solver as an engine: turns a node's floors into probabilities and best moves.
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

/* The position's node, solved; NULL after failing the run. */
static const GsChanceNode *solve_node(GsChanceGraph *graph, const uint64_t *position)
{
    GsRun *run = graph->caller->run;
    memcpy(graph->spare, position, graph->caller->words * sizeof *position);
    gs_run_phase(run, "exploring", 0);
    uint32_t number = gs_chance_add(graph, graph->spare);
    if (number != GS_SET_NONE && gs_chance_walk(graph, number)) {
        return &graph->nodes[number];
    }
    if (run->status == GS_ERROR_MEMORY) {
        gs_chance_clear(graph);
    }
    return NULL;
}

static GsResult result_of(const GsChanceNode *node)
{
    static const GsValue endings[] = {
        [GS_WIN] = GS_VALUE_WIN, [GS_LOSS] = GS_VALUE_LOSS, [GS_TIE] = GS_VALUE_TIE};
    GsResult result = gs_outcome_is_over(node->outcome)
                          ? gs_result_exact(endings[node->outcome], 0)
                          : gs_result_exact(GS_VALUE_CHANCE, GS_NO_DISTANCE);
    const double *floors = node->floors;
    double margin = (floors[GS_FLOOR_MOVER] - floors[GS_FLOOR_OTHER]) / 2;
    double decided = (floors[GS_FLOOR_DECIDED] + 1 - floors[GS_FLOOR_LEVEL]) / 2;
    double margin_gap = fabs(floors[GS_FLOOR_MOVER] + floors[GS_FLOOR_OTHER]);
    double decided_gap = fabs(1 - floors[GS_FLOOR_LEVEL] - floors[GS_FLOOR_DECIDED]);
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
    const GsChanceNode *node = solve_node(graph, position);
    if (!node) {
        return false;
    }
    GsResult found = result_of(node);
    if (found.probability_error > largest_error) {
        return gs_run_fail(graph->caller->run, GS_ERROR_LIMIT,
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
    GsCaller *caller = graph->caller;
    const GsChanceNode *node = solve_node(graph, position);
    uint32_t count = node && node->outcome == GS_PLAYING ? gs_call_moves(caller, position) : 0;
    for (uint64_t i = 0, listed = 0; i < count && listed < most && gs_run_ok(caller->run); i++) {
        /* The node is the canonical position's, whose moves may have other names. */
        GsTurn turn = gs_call_play(caller, position, caller->moves[i], graph->spare);
        gs_call_canonical(caller, graph->spare);
        uint32_t child = gs_set_find(&graph->positions, graph->spare);
        if (child == GS_SET_NONE || !graph->nodes[child].solved) {
            return gs_caller_blame(caller, position, "its children differ from its canonical's");
        }
        GsChanceLink link = child << 1 | (turn == GS_TURN_PASSES);
        double ceiling = -gs_chance_floor(graph, link, GS_FLOOR_OTHER);
        if (most == 1 ? link == node->choice : ceiling >= node->floors[GS_FLOOR_MOVER]) {
            listed += gs_moves_push(moves, caller->run, caller->moves[i]);
        }
    }
    return gs_run_ok(caller->run);
}

static void stats(const GsEngine *engine, GsStats *counts)
{
    counts->positions = ((const Chance *)engine)->graph.positions.count;
}

static void free_engine(GsEngine *engine)
{
    GsChanceGraph *graph = &((Chance *)engine)->graph;
    gs_chance_clear(graph);
    gs_block_free(graph->spare);
    gs_caller_free(graph->caller);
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
    chance->graph.positions.words = rules->words;
    chance->graph.caller = gs_caller_new(rules, run);
    chance->graph.spare = gs_run_alloc(run, 2ULL * rules->words, sizeof(uint64_t));
    if (!chance->graph.caller || !chance->graph.spare) {
        free_engine(&chance->engine);
        return NULL;
    }
    return &chance->engine;
}
