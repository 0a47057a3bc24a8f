/* The engine for impartial games that whoever moves last loses: a misere sum of one term. */
#include "solvers/grundy/engine.h"
#include "solvers/grundy/heap_rule.h"
#include "solvers/grundy/misere.h"
#include "solvers/grundy/theory.h"

typedef struct Misere {
    GsEngine engine;
    GsCaller *caller;
    GsMisere *search;
} Misere;

static bool solve(GsEngine *engine, const uint64_t *position, GsResult *result)
{
    Misere *misere = (Misere *)engine;
    GsTerm term = {misere->caller->rules, (uint64_t *)position};
    bool wins = false;
    gs_run_phase(misere->caller->run, "searching", 0);
    if (!gs_misere_wins(misere->search, &term, 1, &wins)) {
        return false;
    }
    *result = gs_result_exact(wins ? GS_VALUE_WIN : GS_VALUE_LOSS, GS_NO_DISTANCE);
    return true;
}

static bool best_moves(GsEngine *engine, const uint64_t *position, const GsResult *result,
                       uint64_t most, GsMoves *moves)
{
    Misere *misere = (Misere *)engine;
    GsTerm term = {misere->caller->rules, (uint64_t *)position};
    return result->value == GS_VALUE_WIN
               ? gs_misere_moves(misere->search, &term, 1, 0, most, moves)
               : gs_theory_push_all(misere->caller, position, most, moves);
}

static void misere_free(GsEngine *engine)
{
    Misere *misere = (Misere *)engine;
    gs_misere_search_free(misere->search);
    gs_caller_free(misere->caller);
    gs_block_free(misere);
}

static bool admits(GsRules *rules, GsRun *run)
{
    uint32_t needed = GS_GAME_MISERE | GS_GAME_ACYCLIC;
    return gs_theory_admits(rules, run, true) &&
           ((rules->game.flags & needed) == needed ||
            gs_run_fail(run, GS_ERROR_UNSUPPORTED, "%s is not a misere game without cycles",
                        rules->game.name)) &&
           (!rules->game.heap_rule || gs_heap_rule_check_game(rules, run));
}

GsEngine *gs_misere_new(GsRules *rules, GsRun *run)
{
    Misere *misere = admits(rules, run) ? gs_run_alloc(run, 1, sizeof *misere) : NULL;
    if (!misere) {
        return NULL;
    }
    misere->engine = (GsEngine){.solve = solve, .best_moves = best_moves, .free = misere_free};
    misere->caller = gs_caller_new(rules, run);
    misere->search = gs_misere_search_new(run);
    if (!misere->caller || !misere->search) {
        misere_free(&misere->engine);
        return NULL;
    }
    return &misere->engine;
}
