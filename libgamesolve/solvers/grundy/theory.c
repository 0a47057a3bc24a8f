/* Refusing games that are not impartial, or do not end as their flags say. */
#include "solvers/grundy/theory.h"

#include "game/notation.h"

#include <stdlib.h>

bool gs_theory_admits(GsRules *rules, GsRun *run, bool misere)
{
    const GsGame *game = &rules->game;
    if (!(game->flags & GS_GAME_IMPARTIAL) || game->flags & GS_GAME_SCORED) {
        return gs_run_fail(run, GS_ERROR_UNSUPPORTED,
                           "%s is not impartial: Sprague-Grundy theory needs both players to have "
                           "the same moves, and the last move to decide (GS_GAME_IMPARTIAL); use "
                           "another solver",
                           game->name);
    }
    if (game->flags & GS_GAME_MISERE && !misere) {
        return gs_run_fail(run, GS_ERROR_UNSUPPORTED,
                           "%s is a misere game: whoever moves last loses, and nim-values hold "
                           "only under normal play; use another solver, or a misere sum",
                           game->name);
    }
    return true;
}

static bool refuse(GsCaller *caller, const uint64_t *position, const char *reason)
{
    char *text = gs_call_format(caller, position);
    if (text) {
        gs_run_fail(caller->run, GS_ERROR_UNSUPPORTED,
                    "%s is outside Sprague-Grundy theory: at '%.200s' %s; use another solver",
                    caller->game->name, text, reason);
    }
    free(text);
    return false;
}

static void vet_ending(GsCaller *caller, const uint64_t *position, GsOutcome outcome)
{
    bool misere = caller->game->flags & GS_GAME_MISERE;
    if (outcome == GS_CHANCE) {
        refuse(caller, position, "luck moves");
    } else if (outcome == GS_TIE) {
        refuse(caller, position, "it ends in a tie, which is not normal play");
    } else if (outcome == GS_WIN && !misere) {
        refuse(caller, position, "whoever moved last has lost, which is not normal play");
    } else if (outcome == GS_LOSS && misere) {
        refuse(caller, position, "whoever moved last has won, which is not misere play");
    }
}

bool gs_theory_playing(GsCaller *caller, const uint64_t *position)
{
    GsOutcome outcome = gs_call_status(caller, position);
    if (outcome != GS_PLAYING) {
        vet_ending(caller, position, outcome);
    }
    return outcome == GS_PLAYING && gs_run_ok(caller->run);
}

void gs_theory_open(GsCursor *cursor, GsCaller *caller, const uint64_t *position)
{
    gs_cursor_open(cursor, caller, position);
    if (cursor->outcome != GS_PLAYING && gs_run_ok(caller->run)) {
        vet_ending(caller, position, cursor->outcome);
    }
    cursor->count = gs_run_ok(caller->run) ? cursor->count : 0;
}

uint32_t gs_theory_moves(GsCaller *caller, const uint64_t *position)
{
    GsCursor cursor;
    gs_theory_open(&cursor, caller, position);
    return cursor.count;
}

static bool vet_turn(GsCaller *caller, const uint64_t *position, GsTurn turn)
{
    if (turn == GS_TURN_AGAIN) {
        return refuse(caller, position, "a player moves twice, so it is not impartial");
    }
    return gs_run_ok(caller->run);
}

bool gs_theory_next(GsCursor *cursor, uint64_t *child)
{
    return gs_cursor_next(cursor, child) &&
           vet_turn(cursor->caller, cursor->position, cursor->step.turn);
}

bool gs_theory_play(GsCaller *caller, const uint64_t *position, GsMove move, uint64_t *child)
{
    return vet_turn(caller, position, gs_call_play(caller, position, move, child));
}

bool gs_theory_push_move(GsCaller *caller, const uint64_t *position, uint64_t index, GsMoves *moves)
{
    GsMove move = 0;
    if (gs_call_page(caller, position, index, &move, 1) <= index) {
        return gs_caller_blame(caller, position, "moves lists fewer than the heap rule allows");
    }
    return gs_moves_push(moves, caller->run, move) &&
           (moves->count % 64 != 0 || gs_run_advance(caller->run, 0));
}

bool gs_theory_push_all(GsCaller *caller, const uint64_t *position, uint64_t most, GsMoves *moves)
{
    uint64_t count =
        gs_theory_playing(caller, position) ? gs_call_page(caller, position, 0, NULL, 0) : 0;
    count = count < most ? count : most;
    if (count > 0 && gs_run_reserve(caller->run, &moves->items, &moves->capacity,
                                    moves->count + count, sizeof(GsMove))) {
        gs_call_page(caller, position, 0, moves->items + moves->count, count);
        moves->count += count;
    }
    return gs_run_ok(caller->run);
}

GsResult gs_nim_result(const GsNimValue *value)
{
    if (value->infinite) {
        bool wins = value->exit_count > 0 && value->exits[0] == 0;
        return gs_result_exact(wins ? GS_VALUE_WIN : GS_VALUE_DRAW, GS_NO_DISTANCE);
    }
    GsResult result = gs_result_exact(value->value ? GS_VALUE_WIN : GS_VALUE_LOSS, GS_NO_DISTANCE);
    result.has |= GS_HAS_NIM_VALUE;
    result.nim_value = value->value;
    return result;
}
