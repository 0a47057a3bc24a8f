/* Where best play cannot win, the move that gives a fallible opponent most ways to go wrong. */
#include "solvers/front/tricky.h"

/* How many of a position's replies are mistakes, and how many are not. */
typedef struct Traps {
    uint64_t wrong, right;
} Traps;

/* What a player must not give away: the margin, or else the value. A slower end is no mistake. */
static int64_t stake_of(const GsResult *result)
{
    if (result->has & GS_HAS_SCORE) {
        return result->score;
    }
    return (result->value == GS_VALUE_WIN) - (result->value == GS_VALUE_LOSS);
}

static bool count_traps(GsSolver *solver, GsMove move, uint64_t *child, Traps *traps)
{
    GsCaller *caller = solver->caller;
    if (gs_call_play(caller, solver->position, move, child) == GS_TURN_AGAIN) {
        return gs_run_ok(&solver->run);
    }
    GsResult theirs;
    if (!gs_solver_ask_again(solver, child, &theirs)) {
        return false;
    }
    GsCursor cursor;
    gs_cursor_open(&cursor, caller, child);
    while (cursor.outcome == GS_PLAYING && gs_cursor_next(&cursor, caller->spare)) {
        GsResult reply;
        if (!gs_solver_ask_step(solver, &cursor.step, caller->spare, &reply)) {
            return false;
        }
        ++*(stake_of(&reply) < stake_of(&theirs) ? &traps->wrong : &traps->right);
    }
    return gs_run_ok(&solver->run);
}

/* More ways to go wrong, and then fewer ways to go right. */
static int compare_traps(const Traps *a, const Traps *b)
{
    if (a->wrong != b->wrong) {
        return a->wrong > b->wrong ? 1 : -1;
    }
    return a->wrong ? (a->right < b->right) - (a->right > b->right) : 0;
}

/* Where play can go round, only its best moves keep a tie from becoming endless. */
static bool list_candidates(GsSolver *solver, const GsResult *result, GsMoves *moves)
{
    if (result->value == GS_VALUE_TIE && !(solver->rules->game.flags & GS_GAME_ACYCLIC)) {
        return gs_solver_find_best(solver, solver->position, result, GS_MAX_LISTED, moves);
    }
    uint64_t total = gs_call_page(solver->caller, solver->position, 0, NULL, 0);
    total = total < GS_MAX_LISTED ? total : GS_MAX_LISTED;
    if (gs_run_reserve(&solver->run, &moves->items, &moves->capacity, total, sizeof(GsMove))) {
        gs_call_page(solver->caller, solver->position, 0, moves->items, total);
        moves->count = total;
    }
    return gs_run_ok(&solver->run);
}

static bool find(GsSolver *solver, const GsResult *result, const GsMoves *candidates,
                 uint64_t *child, GsMoves *moves)
{
    Traps most = {0};
    GsResult best = *result;
    for (uint64_t i = 0; i < candidates->count; i++) {
        GsMove move = candidates->items[i];
        GsResult worth;
        if (!gs_solver_ask_move(solver, solver->position, move, &worth)) {
            return false;
        }
        if (stake_of(&worth) != stake_of(result)) {
            continue;
        }
        Traps traps = {0};
        if (!count_traps(solver, move, child, &traps)) {
            return false;
        }
        int order = moves->count ? compare_traps(&traps, &most) : 1;
        order = order ? order : gs_result_compare(&worth, &best);
        if (order > 0) {
            moves->count = 0;
            most = traps;
            best = worth;
        }
        if (order >= 0 && !gs_moves_push(moves, &solver->run, move)) {
            return false;
        }
    }
    return gs_run_ok(&solver->run);
}

bool gs_solver_find_tricky(GsSolver *solver, const GsResult *result, GsMoves *moves)
{
    uint64_t *child = gs_run_alloc(&solver->run, solver->rules->words, sizeof *child);
    GsMoves candidates = {0};
    bool found = child && list_candidates(solver, result, &candidates) &&
                 find(solver, result, &candidates, child, moves);
    gs_block_free(candidates.items);
    gs_block_free(child);
    return found;
}
