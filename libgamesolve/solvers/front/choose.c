/* Choosing an engine.
 *
 * Backward induction says the most (ties against draws, every distance, counts), so `auto` uses it
 * wherever it is cheap. Codes tell a game's size beforehand. Without them, the only way to learn it
 * is a trial, which is given up after a fixed amount of work. */
#include "solvers/front/solver.h"

#include "game/cycle.h"
#include "solvers/chance/chance.h"
#include "solvers/grundy/engine.h"
#include "solvers/path/path.h"
#include "solvers/proof/proof.h"
#include "solvers/retro/retro.h"
#include "solvers/search/search.h"
#include "store/table.h"

#include <gamesolve/impartial.h>

#include <glib.h>

/* A trial's work, in words of children: short where the game has a much faster way. */
enum { SHORT_TRIAL = 1 << 22, IMPARTIAL_TRIAL = 1 << 25, LONG_TRIAL = 1 << 28 };
/* A serial game is most likely written in a slower language. */
enum { INTERPRETED_COST = 32 };
/* The most codes that count as small, with and without search hooks. */
enum { FEW_CODES = 1 << 25, MANY_CODES = 1 << 30 };
/* On a game with cycles a search may never settle a draw, so it gets only this many nodes. */
enum { LAST_RESORT_NODES = 1 << 21 };
/* What a distance may cost once the value is known. */
enum { DISTANCE_NODES = 1 << 22, DISTANCE_SECONDS = 3 };

bool gs_solver_use(GsSolver *solver, int kind, const char *reason)
{
    GsEngine *(*const makers[GS_ENGINE_KINDS])(GsRules *, GsRun *) = {
        [GS_METHOD_RETRO] = gs_retro_new,   [GS_METHOD_SEARCH] = gs_search_new,
        [GS_METHOD_GRUNDY] = gs_grundy_new, [GS_METHOD_CHANCE] = gs_chance_new,
        [GS_METHOD_PROOF] = gs_proof_new,   [GS_ENGINE_MISERE] = gs_misere_new,
        [GS_METHOD_PATH] = gs_path_new,
    };
    solver->run.method = kind == GS_ENGINE_MISERE ? GS_METHOD_SEARCH : kind;
    solver->reason = reason;
    const GsGame *game = &solver->rules->game;
    if (game->flags & GS_GAME_ONE_PLAYER && kind != GS_METHOD_PATH && kind != GS_METHOD_RETRO) {
        return gs_run_fail(&solver->run, GS_ERROR_UNSUPPORTED,
                           "cannot use the %s solver on '%s': it is a one-player puzzle; use the "
                           "path or retro solver",
                           gs_method_name(solver->run.method), game->name);
    }
    if (!solver->engines[kind]) {
        solver->engines[kind] = makers[kind](solver->rules, &solver->run);
    }
    solver->engine = solver->engines[kind];
    return solver->engine != NULL;
}

static bool look_up(GsSolver *solver, const uint64_t *position, GsResult *result)
{
    GsTable *table = solver->run.options.table;
    if (!table || !gs_table_probe(table, solver->caller, position, result)) {
        return false;
    }
    result->method = GS_METHOD_TABLE;
    return true;
}

bool gs_solver_ask_again(GsSolver *solver, const uint64_t *position, GsResult *result)
{
    *result = gs_result_unknown();
    if (!solver->engine) {
        return look_up(solver, position, result) ||
               gs_table_fail_absent(solver->run.options.table, solver->caller, position);
    }
    bool solved = solver->engine->solve(solver->engine, position, result);
    result->method = solver->run.method;
    if (result->value == GS_VALUE_DRAW && solver->rules->game.flags & GS_GAME_ACYCLIC) {
        *result = gs_result_unknown();
        return gs_cycle_seek(solver->caller, position, UINT64_MAX);
    }
    return solved;
}

static bool ask_engine(GsSolver *solver, int kind, const char *reason, const uint64_t *position,
                       GsResult *result)
{
    return gs_solver_use(solver, kind, reason) && gs_solver_ask_again(solver, position, result);
}

/* Gives an engine at most so many more nodes and seconds (0: any), and half of what the user's
 * limits leave. If that is not enough, the run has not failed. */
static bool try_engine(GsSolver *solver, int kind, const char *reason, const uint64_t *position,
                       uint64_t nodes, double seconds, GsResult *result)
{
    GsRun *run = &solver->run;
    double deadline = run->deadline;
    uint64_t node_limit = run->node_limit;
    uint64_t before = run->nodes;
    if (deadline > 0 || seconds > 0) {
        double now = gs_clock();
        double half = deadline > 0 ? (deadline - now) / 2 : seconds;
        run->deadline = now + (seconds > 0 ? MIN(seconds, half) : half);
    }
    if (node_limit > 0) {
        nodes = MIN(nodes, (node_limit - MIN(before, node_limit)) / 2);
    }
    run->node_limit = before + MAX(nodes, 1);
    bool solved = ask_engine(solver, kind, reason, position, result);
    run->deadline = deadline;
    run->node_limit = node_limit;
    if (!solved && (gs_run_forgive(run, GS_ERROR_LIMIT) || gs_run_forgive(run, GS_ERROR_MEMORY))) {
        run->nodes = before;
    }
    return solved;
}

/* About the fewest positions that heaps lead to. Each heap has its children, and the sizes that its
 * smallest take steps through; the heaps may be in any order. */
static double heap_positions(const GsGame *game, const uint64_t *heaps)
{
    double positions = 1;
    double most = 1;
    uint32_t counted = 0;
    for (size_t i = 0; i < game->position_size / sizeof *heaps; i++) {
        uint64_t moves = gs_heap_move_count(game->heap_rule, heaps[i]);
        if (moves > 0) {
            uint64_t taken = gs_heap_move(game->heap_rule, heaps[i], 0).taken;
            uint64_t steps = taken ? heaps[i] / taken : 0;
            positions *= (double)MAX(moves, steps) / ++counted;
            most = MAX(most, positions);
        }
    }
    return most;
}

static bool try_retro(GsSolver *solver, const uint64_t *position, uint64_t work, GsResult *result)
{
    GsCaller *caller = solver->caller;
    bool over = gs_outcome_is_over(gs_call_status(caller, position));
    uint64_t moves = over ? 0 : gs_call_page(caller, position, 0, NULL, 0);
    work /= caller->game->flags & GS_GAME_SERIAL ? INTERPRETED_COST : 1;
    uint64_t nodes = work / caller->words / MAX(moves, 4);
    bool hopeless = nodes < moves || (caller->game->heap_rule &&
                                      (double)nodes < heap_positions(caller->game, position));
    return !hopeless && gs_run_ok(&solver->run) &&
           try_engine(solver, GS_METHOD_RETRO, "the game is small", position, nodes, 0, result);
}

/* The work that backward induction is worth on a game without cycles. */
static uint64_t retro_allowance(GsCaller *caller)
{
    const GsGame *game = caller->game;
    uint64_t most = game->search_expand ? FEW_CODES : MANY_CODES;
    uint64_t codes = 0;
    for (uint32_t tier = 0; tier < game->tier_count && codes <= most; tier++) {
        codes +=
            gs_call_tier_size(caller, tier, !(caller->run->options.flags & GS_OPTION_NO_SYMMETRY));
    }
    if (codes > 0 && codes <= most) {
        return INT64_MAX;
    }
    if (game->search_expand) {
        return codes > 0 ? 0 : SHORT_TRIAL;
    }
    return LONG_TRIAL;
}

/* Proof-number search finds the value, and alpha-beta then gets a short while for the distance. */
static bool ask_deep(GsSolver *solver, const uint64_t *position, GsResult *result)
{
    GsRun *run = &solver->run;
    const char *reason = "the game's wins are deep and narrow";
    if (!ask_engine(solver, GS_METHOD_PROOF, reason, position, result)) {
        return false;
    }
    bool decided = result->value == GS_VALUE_WIN || result->value == GS_VALUE_LOSS;
    GsResult fuller;
    if (decided && !(run->options.flags & GS_OPTION_WEAK) &&
        try_engine(solver, GS_METHOD_SEARCH, "the game is too large to list, and has no cycles",
                   position, DISTANCE_NODES, DISTANCE_SECONDS, &fuller)) {
        *result = fuller;
        return true;
    }
    return gs_solver_use(solver, GS_METHOD_PROOF, reason) && gs_run_ok(run);
}

static bool ask_acyclic(GsSolver *solver, const uint64_t *position, GsResult *result)
{
    GsRun *run = &solver->run;
    if (!solver->too_large) {
        solver->allowance = solver->allowance ? solver->allowance : retro_allowance(solver->caller);
        if (solver->allowance > 0 && try_retro(solver, position, solver->allowance, result)) {
            return true;
        }
        solver->too_large = gs_run_ok(run);
    }
    if (gs_run_ok(run) && gs_proof_is_better(solver->rules, run, position)) {
        return ask_deep(solver, position, result);
    }
    return gs_run_ok(run) &&
           ask_engine(solver, GS_METHOD_SEARCH, "the game is too large to list, and has no cycles",
                      position, result);
}

static bool ask_cyclic(GsSolver *solver, const uint64_t *position, GsResult *result)
{
    GsRun *run = &solver->run;
    const char *reason = "the game may have cycles";
    if (ask_engine(solver, GS_METHOD_RETRO, reason, position, result)) {
        return true;
    }
    GsError shortage;
    if (gs_run_end(run, &shortage) != GS_ERROR_MEMORY) {
        return false;
    }
    gs_run_recover(run);
    if (try_engine(solver, GS_METHOD_SEARCH, "the game's positions do not fit in memory", position,
                   LAST_RESORT_NODES, 0, result)) {
        return true;
    }
    gs_solver_use(solver, GS_METHOD_RETRO, reason);
    return gs_run_fail_with(run, &shortage);
}

/* Returns false, with the run unharmed, where the theory of sums does not apply. */
static bool try_impartial(GsSolver *solver, const uint64_t *position, GsResult *result)
{
    GsRun *run = &solver->run;
    const GsGame *game = &solver->rules->game;
    bool misere = game->flags & GS_GAME_MISERE;
    bool has_parts =
        game->heap_rule || (game->split && (!misere || game->flags & GS_GAME_DISJOINT));
    bool ends = game->flags & GS_GAME_ACYCLIC;
    if (!has_parts && (misere || !ends || game->search_expand)) {
        return false;
    }
    if (!(run->options.flags & GS_OPTION_WEAK) &&
        try_retro(solver, position, has_parts ? IMPARTIAL_TRIAL : LONG_TRIAL, result)) {
        return true;
    }
    int kind = misere ? GS_ENGINE_MISERE : GS_METHOD_GRUNDY;
    const char *reason = has_parts ? "the game is impartial, and falls into independent parts"
                                   : "the game is impartial";
    if (gs_run_ok(run) && ask_engine(solver, kind, reason, position, result)) {
        return true;
    }
    gs_run_forgive(run, GS_ERROR_UNSUPPORTED);
    return false;
}

static bool ask_auto(GsSolver *solver, const uint64_t *position, GsResult *result)
{
    const GsGame *game = &solver->rules->game;
    const GsOptions *options = &solver->run.options;
    if (options->save_path || options->transport ||
        options->flags & (GS_OPTION_ALL | GS_OPTION_EXPLORE)) {
        return ask_engine(solver, GS_METHOD_RETRO, "the options call for it", position, result);
    }
    if (game->flags & GS_GAME_ONE_PLAYER) {
        return ask_engine(solver, GS_METHOD_PATH, "it is a one-player puzzle", position, result);
    }
    if (game->weight) {
        return ask_engine(solver, GS_METHOD_CHANCE, "the game has dice", position, result);
    }
    if (game->flags & GS_GAME_SCORED) {
        return ask_engine(solver, GS_METHOD_SEARCH, "the game is scored", position, result);
    }
    if (options->depth_plies) {
        return ask_engine(solver, GS_METHOD_SEARCH, "a depth was given", position, result);
    }
    if (game->flags & GS_GAME_IMPARTIAL) {
        bool solved = try_impartial(solver, position, result);
        if (solved || !gs_run_ok(&solver->run)) {
            return solved;
        }
    }
    return game->flags & GS_GAME_ACYCLIC ? ask_acyclic(solver, position, result)
                                         : ask_cyclic(solver, position, result);
}

bool gs_solver_ask(GsSolver *solver, const uint64_t *position, GsResult *result)
{
    GsMethod method = solver->run.options.method;
    bool stored = (method == GS_METHOD_AUTO) && look_up(solver, position, result);
    if (stored || method == GS_METHOD_TABLE) {
        solver->engine = NULL;
        solver->run.method = GS_METHOD_TABLE;
        solver->reason = stored ? "the table has the position" : "it was asked for";
        return stored || gs_solver_ask_again(solver, position, result);
    }
    *result = gs_result_unknown();
    if (!gs_run_ok(&solver->run)) {
        return false;
    }
    return method == GS_METHOD_AUTO
               ? ask_auto(solver, position, result)
               : ask_engine(solver, method, "it was asked for", position, result);
}
