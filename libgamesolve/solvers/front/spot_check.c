/* A false symmetry gives wrong values that no solver would notice, and so can a false promise that
 * play ends. So before its first answer a solver tries `canonical` along one short game, and looks
 * briefly for a cycle. `gamesolve check` is the thorough test. */
#include "solvers/front/solver.h"

#include "base/hash.h"
#include "game/cycle.h"

enum { PLIES = 32 };
/* The moves that are listed in looking for a cycle; a serial game's hooks are most likely slow. */
enum { CYCLE_MOVES = 4096, SERIAL_CYCLE_MOVES = 512 };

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

static bool check_symmetry(GsSolver *solver)
{
    GsCaller *caller = solver->caller;
    GsRun *run = &solver->run;
    if (!caller->game->canonical || run->options.flags & GS_OPTION_NO_SYMMETRY) {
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
    return gs_run_ok(run);
}

bool gs_solver_spot_check(GsSolver *solver)
{
    uint32_t flags = solver->rules->game.flags;
    uint64_t moves = flags & GS_GAME_SERIAL ? SERIAL_CYCLE_MOVES : CYCLE_MOVES;
    solver->spot_checked =
        solver->spot_checked ||
        (check_symmetry(solver) &&
         (!(flags & GS_GAME_ACYCLIC) || gs_cycle_seek(solver->caller, solver->position, moves)));
    return solver->spot_checked;
}
