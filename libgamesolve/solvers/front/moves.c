/* What a position's moves are worth, and which are best. */
#include "solvers/front/solver.h"

enum { PAGE = 256 };

bool gs_solver_ask_move(GsSolver *solver, const uint64_t *position, GsMove move, GsResult *result)
{
    GsCaller *caller = solver->caller;
    GsTurn turn = gs_call_play(caller, position, move, caller->spare);
    int64_t points = caller->context.points;
    GsResult child = gs_result_unknown();
    bool solved =
        gs_run_advance(&solver->run, 0) && gs_solver_ask_again(solver, caller->spare, &child);
    *result = gs_result_before(&child, turn, points);
    return solved;
}

bool gs_solver_find_best(GsSolver *solver, const uint64_t *position, const GsResult *result,
                         uint64_t most, GsMoves *moves)
{
    GsRun *run = &solver->run;
    if (gs_call_outcome(solver->caller, position) != GS_PLAYING) {
        return gs_run_ok(run);
    }
    if (solver->engine && solver->engine->best_moves) {
        return solver->engine->best_moves(solver->engine, position, result, most, moves);
    }
    uint64_t enough = moves->count + most;
    GsMove page[PAGE];
    for (uint64_t i = 0, total = 1; i < total && moves->count < enough; i++) {
        if (i % PAGE == 0) {
            total = gs_call_page(solver->caller, position, i, page, PAGE);
        }
        GsResult worth;
        if (i >= total || !gs_solver_ask_move(solver, position, page[i % PAGE], &worth)) {
            break;
        }
        if (gs_result_compare(&worth, result) == 0) {
            gs_moves_push(moves, run, page[i % PAGE]);
        }
    }
    return gs_run_ok(run);
}
