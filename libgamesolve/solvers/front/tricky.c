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
    GsTurn turn = gs_call_play(caller, solver->position, move, child);
    if (turn == GS_TURN_AGAIN || gs_call_outcome(caller, child) != GS_PLAYING) {
        return gs_run_ok(&solver->run);
    }
    GsResult theirs;
    if (!gs_solver_ask_again(solver, child, &theirs)) {
        return false;
    }
    uint32_t count = gs_call_moves(caller, child);
    for (uint32_t i = 0; i < count; i++) {
        GsResult reply;
        if (!gs_solver_ask_move(solver, child, caller->moves[i], &reply)) {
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

static bool find(GsSolver *solver, const GsResult *result, uint64_t *child, GsMoves *moves)
{
    Traps most = {0};
    GsResult best = *result;
    uint64_t total = gs_call_page(solver->caller, solver->position, 0, NULL, 0);
    for (uint64_t i = 0; i < total && i < GS_MAX_LISTED; i++) {
        GsMove move = 0;
        gs_call_page(solver->caller, solver->position, i, &move, 1);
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
    bool found = child && find(solver, result, child, moves);
    gs_block_free(child);
    return found;
}
