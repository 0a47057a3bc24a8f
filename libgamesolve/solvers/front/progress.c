/* Finds distances from values. It explores the moves that keep the value, breadth first, and labels
 * that graph by retrograde analysis each time that it has doubled.
 *
 * No cycle leaves a tier, so a move into another tier counts as the end, and a large table is
 * explored only near the position. A position's "steps" are its distance to such an end.
 *
 * Invariant: a label of d steps at depth k is exact once every position down to depth k + d has
 * been visited. Only exact labels are kept, so they do not depend on where the exploring began. */
#include "solvers/front/progress.h"

#include "game/retrograde.h"

#include <gamesolve/codes.h>

/* The moves that are tried before giving up, where that is allowed. A serial game is most likely
 * written in a slower language. */
enum { MOST_MOVES = 1 << 22, MOST_SERIAL_MOVES = 1 << 18, MOVES_PER_TICK = 1 << 10 };

typedef struct Survey {
    GsSolver *solver;
    GsCaller *caller;
    GsExplorer explorer;
    GsLabels labels;
    uint64_t *layer_ends; /* how many positions lie at each depth or less */
    uint64_t layers, layer_capacity;
    uint64_t tried, most_tried; /* moves */
    uint32_t tier;              /* of the first position */
    /* Whether the solver is asked for values. Proof-number search is not: it is slow, and fails
     * where it meets a cycle. Every move is then explored, and a tie is sure only at the end. */
    bool asks;
} Survey;

static bool in_other_tier(const Survey *survey, const uint64_t *canonical)
{
    GsCaller *caller = survey->caller;
    return survey->asks && caller->game->tier_count > 1 &&
           gs_code_tier(caller->game->encode(&caller->context, canonical)) != survey->tier;
}

/* The value and steps of a canonical position, if they need no exploring. */
static bool recall(const Survey *survey, const uint64_t *canonical, GsResult *result)
{
    GsSolver *solver = survey->solver;
    if (in_other_tier(survey, canonical)) {
        GsResult found;
        gs_solver_ask_again(solver, canonical, &found);
        *result = gs_result_exact(found.value == GS_VALUE_LEVEL ? GS_VALUE_TIE : found.value, 0);
        return true;
    }
    uint32_t number = gs_set_find(&solver->surveyed, canonical);
    if (number != GS_SET_NONE) {
        *result = gs_result_exact(solver->steps.values[number], solver->steps.distances[number]);
    }
    return number != GS_SET_NONE;
}

static bool keeps_value(Survey *survey, const GsCursor *cursor, const GsResult *result)
{
    GsResult child;
    if (!gs_solver_ask_again(survey->solver, survey->explorer.child, &child)) {
        return false;
    }
    GsResult worth = gs_result_before(&child, cursor->step.turn, 0);
    worth.has &= ~(uint32_t)GS_HAS_DISTANCE;
    return gs_result_compare(&worth, result) == 0;
}

static bool visit(Survey *survey, uint32_t number)
{
    GsExplorer *explorer = &survey->explorer;
    GsRun *run = survey->caller->run;
    const uint64_t *position = gs_explorer_begin(explorer, number);
    GsResult result = gs_result_unknown();
    if (recall(survey, position, &result)) {
        return gs_run_ok(run) &&
               gs_labels_set(&survey->labels, run, number, result.value, result.distance);
    }
    if (survey->asks && !gs_solver_ask_again(survey->solver, position, &result)) {
        return false;
    }
    GsCursor cursor;
    gs_cursor_open(&cursor, survey->caller, position);
    while (gs_run_ok(run) && gs_cursor_next(&cursor, explorer->child)) {
        if (!survey->asks || result.value == GS_VALUE_LOSS ||
            keeps_value(survey, &cursor, &result)) {
            gs_explorer_link(explorer, cursor.step.turn);
        }
        if (++survey->tried % MOVES_PER_TICK == 0) {
            gs_run_advance(run, 0);
        }
    }
    return gs_explorer_end(explorer, number, cursor.outcome);
}

static bool is_exact(const Survey *survey, uint32_t number, uint64_t depth)
{
    GsValue value = survey->labels.values[number];
    bool complete = survey->layer_ends[survey->layers - 1] == survey->explorer.keys.count;
    bool is_near = depth + survey->labels.distances[number] < survey->layers;
    return value != GS_VALUE_UNKNOWN &&
           (complete || (is_near && (survey->asks || value != GS_VALUE_TIE)));
}

static bool keep_exact_labels(Survey *survey)
{
    GsSolver *solver = survey->solver;
    uint32_t number = 0;
    for (uint64_t depth = 0; depth < survey->layers; depth++) {
        for (; number < survey->layer_ends[depth] && gs_run_ok(&solver->run); number++) {
            if (survey->explorer.vertices[number].outcome && is_exact(survey, number, depth) &&
                gs_labels_set(&solver->steps, &solver->run, solver->surveyed.count,
                              survey->labels.values[number], survey->labels.distances[number])) {
                gs_set_add(&solver->surveyed, &solver->run,
                           gs_explorer_position(&survey->explorer, number));
            }
        }
    }
    return gs_run_ok(&solver->run);
}

/* Explores until the first position has an exact label. False if it gives up, or on failure. */
static bool explore(Survey *survey)
{
    GsRun *run = survey->caller->run;
    const GsSet *positions = &survey->explorer.keys;
    uint32_t number = 0;
    for (uint64_t labelled = 0; number < positions->count;) {
        for (uint32_t end = positions->count; number < end; number++) {
            if (survey->tried > survey->most_tried || !visit(survey, number)) {
                return false;
            }
        }
        if (!gs_run_reserve(run, &survey->layer_ends, &survey->layer_capacity, survey->layers + 1,
                            sizeof *survey->layer_ends)) {
            return false;
        }
        survey->layer_ends[survey->layers++] = number;
        if (number >= 2 * labelled || number == positions->count) {
            labelled = number;
            if (!gs_labels_spread(&survey->labels, &survey->explorer)) {
                return false;
            }
            if (is_exact(survey, 0, 0)) {
                return keep_exact_labels(survey);
            }
        }
    }
    return gs_caller_blame(survey->caller, gs_explorer_position(&survey->explorer, 0),
                           "no line of play bears out the value that was given");
}

static void list_progress(Survey *survey, const uint64_t *position, uint64_t most, GsMoves *moves)
{
    GsRun *run = survey->caller->run;
    uint64_t *child = survey->explorer.child;
    GsResult own = gs_result_exact(survey->labels.values[0], survey->labels.distances[0]);
    GsCursor cursor;
    gs_cursor_open(&cursor, survey->caller, position);
    for (uint64_t enough = moves->count + most;
         moves->count < enough && gs_run_ok(run) && gs_cursor_next(&cursor, child);) {
        gs_call_canonical(survey->caller, child);
        GsResult after;
        if (recall(survey, child, &after)) {
            GsResult worth = gs_result_before(&after, cursor.step.turn, 0);
            if (gs_result_compare(&worth, &own) == 0) {
                gs_moves_push(moves, run, cursor.step.move);
            }
        }
    }
}

bool gs_solver_find_progress(GsSolver *solver, const uint64_t *position, uint64_t most,
                             GsMoves *moves)
{
    GsRun *run = &solver->run;
    Survey survey = {.solver = solver,
                     .caller = gs_caller_new(solver->rules, run),
                     .most_tried = UINT64_MAX,
                     .asks = run->method != GS_METHOD_PROOF};
    if (solver->may_give_up || !survey.asks) {
        survey.most_tried =
            solver->rules->game.flags & GS_GAME_SERIAL ? MOST_SERIAL_MOVES : MOST_MOVES;
    }
    solver->surveyed.words = solver->rules->words;
    GsCaller *caller = survey.caller;
    if (caller && gs_explorer_init(&survey.explorer, caller, GS_MERGE_SYMMETRIC, 0) &&
        gs_explorer_add(&survey.explorer, position) != GS_SET_NONE) {
        if (caller->game->tier_count > 1) {
            survey.tier = gs_code_tier(
                caller->game->encode(&caller->context, gs_explorer_position(&survey.explorer, 0)));
        }
        if (explore(&survey)) {
            list_progress(&survey, position, most, moves);
        } else {
            moves->partial = true;
        }
    }
    gs_block_free(survey.layer_ends);
    gs_labels_clear(&survey.labels);
    gs_explorer_clear(&survey.explorer);
    gs_caller_free(caller);
    return gs_run_ok(run);
}
