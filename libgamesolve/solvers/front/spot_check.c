/* Some faults of a game give wrong answers that no solver would notice: a false symmetry, a hook
 * that is not pure, a third player, a false promise that play ends. So before its first answer a
 * solver tries the hooks along one short game, and looks briefly for a cycle. `gamesolve check` is
 * the thorough test. */
#include "solvers/front/solver.h"

#include "base/hash.h"
#include "game/cycle.h"
#include "game/notation.h"

#include <stdlib.h>

enum { PLIES = 32 };
/* The moves that are listed in looking for a cycle; a serial game's hooks are most likely slow. */
enum { CYCLE_MOVES = 4096, SERIAL_CYCLE_MOVES = 512 };

/* One short game, with room for the position in hand and two more. */
typedef struct Playout {
    GsCaller *caller;
    size_t bytes;
    uint64_t *position, *first, *second;
} Playout;

static bool check_symmetry(const Playout *playout)
{
    GsCaller *caller = playout->caller;
    if (!caller->game->canonical || caller->run->options.flags & GS_OPTION_NO_SYMMETRY) {
        return true;
    }
    gs_call_canonical(caller, memcpy(playout->first, playout->position, playout->bytes));
    gs_call_canonical(caller, memcpy(playout->second, playout->first, playout->bytes));
    if (memcmp(playout->first, playout->second, playout->bytes) != 0) {
        return gs_caller_blame(caller, playout->position,
                               "canonical changes a position that it has just given");
    }
    return gs_call_outcome(caller, playout->first) == gs_call_outcome(caller, playout->position) ||
           gs_caller_blame(caller, playout->position,
                           "canonical gives a position with another status");
}

/* Who moves, or -1 if that is not known or no player does. */
static int32_t mover_of(GsCaller *caller, const uint64_t *position)
{
    if (!caller->game->to_move || gs_call_outcome(caller, position) != GS_PLAYING) {
        return -1;
    }
    int32_t player = caller->game->to_move(&caller->context, position);
    if (player != 0 && player != 1) {
        gs_caller_blame(caller, position,
                        "to_move returned %d, not 0 or 1: a game has at most two players", player);
    }
    return player;
}

/* Leaves the child in `playout->first`. */
static bool check_move(const Playout *playout, GsMove move)
{
    GsCaller *caller = playout->caller;
    GsTurn turn = gs_call_play(caller, playout->position, move, playout->first);
    if (gs_call_play(caller, playout->position, move, playout->second) != turn ||
        memcmp(playout->first, playout->second, playout->bytes) != 0) {
        return gs_caller_blame(caller, playout->position,
                               "play gave two different results for one move, so it keeps a state "
                               "of its own, or leaves some of a position's bytes unset");
    }
    int32_t before = mover_of(caller, playout->position);
    int32_t after = mover_of(caller, playout->first);
    if (before >= 0 && after >= 0 && (before == after) != (turn == GS_TURN_AGAIN)) {
        char *name = gs_call_move_name(caller, playout->position, move);
        gs_caller_blame(caller, playout->position,
                        "after the move %.40s, to_move says that the %s player moves, but play "
                        "%s an extra turn",
                        name ? name : "", before == after ? "same" : "other",
                        before == after ? "did not give" : "gave");
        free(name);
    }
    return gs_run_ok(caller->run);
}

/* Makes a move that `ply` picks. False if there is none, or after failing the run. */
static bool check_ply(const Playout *playout, uint64_t ply)
{
    GsCaller *caller = playout->caller;
    const uint64_t *copy = memcpy(playout->first, playout->position, playout->bytes);
    bool over = gs_outcome_is_over(gs_call_status(caller, copy));
    uint64_t total = over ? 0 : gs_call_page(caller, copy, 0, NULL, 0);
    if (memcmp(copy, playout->position, playout->bytes) != 0) {
        return gs_caller_blame(caller, playout->position,
                               "status or moves changed the position that it was given");
    }
    if (!check_symmetry(playout) || total == 0 || !gs_run_ok(caller->run)) {
        return false;
    }
    GsMove move = 0;
    gs_call_page(caller, playout->position, gs_mix(ply + 1) % total, &move, 1);
    if (!gs_run_ok(caller->run) || !check_move(playout, move)) {
        return false;
    }
    memcpy(playout->position, playout->first, playout->bytes);
    return true;
}

static bool check_playout(GsSolver *solver)
{
    size_t words = solver->caller->words;
    uint64_t *room = gs_run_alloc(&solver->run, 3, words * sizeof *room);
    if (room) {
        Playout playout = {solver->caller, words * sizeof *room, room, room + words,
                           room + 2 * words};
        memcpy(room, solver->position, playout.bytes);
        for (uint64_t ply = 0; ply < PLIES && check_ply(&playout, ply); ply++) {
        }
    }
    gs_block_free(room);
    return gs_run_ok(&solver->run);
}

bool gs_solver_spot_check(GsSolver *solver)
{
    uint32_t flags = solver->rules->game.flags;
    uint64_t moves = flags & GS_GAME_SERIAL ? SERIAL_CYCLE_MOVES : CYCLE_MOVES;
    solver->spot_checked =
        solver->spot_checked ||
        (check_playout(solver) &&
         (!(flags & GS_GAME_ACYCLIC) || gs_cycle_seek(solver->caller, solver->position, moves)));
    return solver->spot_checked;
}
