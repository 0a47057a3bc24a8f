/* The Sprague-Grundy engine for games under normal play. */
#include "solvers/grundy/engine.h"

#include "solvers/grundy/nimbers.h"

typedef struct Grundy {
    GsEngine engine;
    GsRun *run;
    GsCaller *caller;
    GsHeaps *heaps;
    GsNimbers *nimbers;
} Grundy;

static bool solve(GsEngine *engine, const uint64_t *position, GsResult *result)
{
    Grundy *grundy = (Grundy *)engine;
    gs_run_phase(grundy->run, "nim-values", 0);
    if (!grundy->heaps && grundy->caller->game->flags & GS_GAME_ACYCLIC) {
        bool zero = false;
        if (!gs_nimbers_is_zero(grundy->nimbers, position, &zero)) {
            return false;
        }
        /* The win stands, even if a limit keeps back its nim-value. */
        if (!zero) {
            *result = gs_result_exact(GS_VALUE_WIN, GS_NO_DISTANCE);
        }
        if (!zero && grundy->run->options.flags & GS_OPTION_WEAK) {
            return true;
        }
    }
    GsNimValue value;
    if (!gs_nimbers_value(grundy->nimbers, position, &value)) {
        return false;
    }
    *result = gs_nim_result(&value);
    return true;
}

static bool best_moves(GsEngine *engine, const uint64_t *position, const GsResult *result,
                       uint64_t most, GsMoves *moves)
{
    Grundy *grundy = (Grundy *)engine;
    if (result->value == GS_VALUE_LOSS) {
        return gs_theory_push_all(grundy->caller, position, most, moves);
    }
    if (result->value == GS_VALUE_DRAW) {
        return gs_nimbers_drawing_moves(grundy->nimbers, position, most, moves);
    }
    GsChange change;
    return gs_nimbers_is_loopy(grundy->nimbers)
               ? gs_nimbers_least_change(grundy->nimbers, position, 0, most, moves, &change)
               : gs_nimbers_moves_to(grundy->nimbers, position, 0, most, moves);
}

static void grundy_free(GsEngine *engine)
{
    Grundy *grundy = (Grundy *)engine;
    gs_nimbers_free(grundy->nimbers);
    gs_heaps_free(grundy->heaps);
    gs_caller_free(grundy->caller);
    gs_block_free(grundy);
}

GsEngine *gs_grundy_new(GsRules *rules, GsRun *run)
{
    Grundy *grundy =
        gs_theory_admits(rules, run, false) ? gs_run_alloc(run, 1, sizeof *grundy) : NULL;
    if (!grundy) {
        return NULL;
    }
    grundy->engine = (GsEngine){.solve = solve, .best_moves = best_moves, .free = grundy_free};
    grundy->run = run;
    grundy->caller = gs_caller_new(rules, run);
    if (grundy->caller && rules->game.heap_rule && gs_heap_rule_check_game(rules, run)) {
        grundy->heaps = gs_heaps_new(rules->game.heap_rule, run);
    }
    grundy->nimbers = gs_run_ok(run) ? gs_nimbers_new(rules, run, grundy->heaps) : NULL;
    if (!grundy->nimbers) {
        grundy_free(&grundy->engine);
        return NULL;
    }
    return &grundy->engine;
}
