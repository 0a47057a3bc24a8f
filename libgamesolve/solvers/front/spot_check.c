/* A false symmetry gives wrong values that no solver would notice. So before its first answer a
 * solver tries `canonical` along one short game. `gamesolve check` is the thorough test. */
#include "solvers/front/solver.h"

#include "base/hash.h"

enum { PLIES = 32 };

static bool check_position(GsCaller *caller, const uint64_t *position, uint64_t *image,
                           uint64_t *again)
{
    size_t bytes = caller->words * sizeof *position;
    gs_call_canonical(caller, memcpy(image, position, bytes));
    gs_call_canonical(caller, memcpy(again, image, bytes));
    if (memcmp(image, again, bytes) != 0) {
        return gs_caller_blame(caller, position,
                               "canonical changes a position that it has just given");
    }
    return gs_call_outcome(caller, image) == gs_call_outcome(caller, position) ||
           gs_caller_blame(caller, position, "canonical gives a position with another status");
}

bool gs_solver_spot_check(GsSolver *solver)
{
    GsCaller *caller = solver->caller;
    GsRun *run = &solver->run;
    if (solver->spot_checked || !caller->game->canonical ||
        run->options.flags & GS_OPTION_NO_SYMMETRY) {
        return true;
    }
    uint32_t words = caller->words;
    uint64_t *position = gs_run_alloc(run, 3, words * sizeof *position);
    if (!position) {
        return false;
    }
    memcpy(position, solver->position, words * sizeof *position);
    for (uint64_t ply = 0; ply < PLIES && gs_run_ok(run); ply++) {
        if (!check_position(caller, position, position + words, position + 2 * words) ||
            gs_outcome_is_over(gs_call_status(caller, position))) {
            break;
        }
        GsMove move = 0;
        uint64_t total = gs_call_page(caller, position, 0, NULL, 0);
        if (total == 0 || !gs_run_ok(run)) {
            break;
        }
        gs_call_page(caller, position, gs_mix(ply + 1) % total, &move, 1);
        gs_call_play(caller, position, move, position);
    }
    gs_block_free(position);
    solver->spot_checked = gs_run_ok(run);
    return solver->spot_checked;
}
