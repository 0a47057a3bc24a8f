/* Proof-number search and alpha-beta take turns, on a game whose hook estimates efforts.
 *
 * Proof numbers are far better at a deep win, and alpha-beta is often better at showing a tie.
 * Neither can say how far it has come. So where a tie is possible they get equal nodes at first,
 * and alpha-beta ever fewer as the work grows. Proof numbers give no distance, so after them
 * alpha-beta has a last short turn for that. */
#include "solvers/front/solver.h"

#include <glib.h>
#include <math.h>

/* Beyond so many nodes, the search's share grows only as the square root of the prover's. */
enum { EQUAL_NODES = 1 << 17 };
/* The distance may cost this fraction of the prover's nodes. */
enum { DISTANCE_DIVISOR = 4 };

static const char PROOF_REASON[] = "the game's wins are deep and narrow";
static const char SEARCH_REASON[] = "the game is not small, and has no cycles";

/* The nodes that take about as long as a small game. A hook that estimates efforts studies the
 * whole board, so a node costs about the square of the number of moves. */
static uint64_t few_nodes(GsSolver *solver, const uint64_t *position)
{
    uint64_t moves = MAX(gs_solver_count_moves(solver, position), 4);
    return GS_SMALL_WORK / moves * 3 / moves + 1;
}

/* The value stands, whichever limit keeps back its distance. */
static bool add_distance(GsSolver *solver, const uint64_t *position, uint64_t nodes,
                         GsResult *result)
{
    GsRun *run = &solver->run;
    double deadline = run->deadline;
    if (deadline > 0) {
        run->deadline = (gs_clock() + deadline) / 2;
    }
    if (run->node_limit) {
        nodes = MIN(nodes, (run->node_limit - run->nodes) / 2 + 1);
    }
    GsResult fuller;
    bool found =
        gs_solver_ask_within(solver, GS_METHOD_SEARCH, SEARCH_REASON, position, nodes, &fuller);
    run->deadline = deadline;
    if (found) {
        *result = fuller;
        return true;
    }
    gs_run_forgive(run, GS_ERROR_LIMIT);
    gs_run_forgive(run, GS_ERROR_MEMORY);
    return gs_solver_use(solver, GS_METHOD_PROOF, PROOF_REASON) && gs_run_ok(run);
}

/* Returns whether either has the answer. `*proved` counts the prover's nodes. */
static bool take_turns(GsSolver *solver, const uint64_t *position, uint64_t *proved,
                       GsResult *result)
{
    GsRun *run = &solver->run;
    bool alone = solver->rules->game.flags & GS_GAME_NO_TIES;
    uint64_t searched = 0;
    for (uint64_t turn = few_nodes(solver, position); gs_run_ok(run); turn = *proved) {
        uint64_t before = run->nodes;
        bool solved = gs_solver_ask_within(solver, GS_METHOD_PROOF, PROOF_REASON, position,
                                           alone ? INT64_MAX : turn, result);
        *proved += run->nodes - before;
        if (solved || !gs_run_ok(run)) {
            return solved;
        }
        /* The search's turn is as long as the prover's next, since it is about half as slow. */
        double nodes = 2 * (double)*proved;
        uint64_t share = (uint64_t)MIN(nodes, sqrt(nodes * EQUAL_NODES));
        GsResult found;
        before = run->nodes;
        if (share > searched && gs_solver_ask_within(solver, GS_METHOD_SEARCH, SEARCH_REASON,
                                                     position, share - searched, &found)) {
            *result = found;
            return true;
        }
        searched += run->nodes - before;
        if (gs_run_forgive(run, GS_ERROR_MEMORY)) {
            gs_solver_drop(solver, GS_METHOD_SEARCH);
            alone = true;
        }
    }
    gs_solver_use(solver, GS_METHOD_PROOF, PROOF_REASON); /* whose bounds are in `*result` */
    return false;
}

bool gs_race_proof(GsSolver *solver, const uint64_t *position, GsResult *result)
{
    uint64_t proved = 0;
    gs_race_close(solver);
    if (!take_turns(solver, position, &proved, result)) {
        return false;
    }
    bool decided = result->value == GS_VALUE_WIN || result->value == GS_VALUE_LOSS;
    if (!decided || result->has & GS_HAS_DISTANCE || solver->run.options.flags & GS_OPTION_WEAK) {
        return true;
    }
    uint64_t nodes = proved / DISTANCE_DIVISOR + few_nodes(solver, position);
    return add_distance(solver, position, nodes, result);
}
