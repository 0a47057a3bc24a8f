/* Writes out a solver's win, breadth first: the list of steps is also the queue. */
#include "present/playbook/playbook.h"

#include "solvers/front/solver.h"

typedef struct Composer {
    GsSolver *solver;
    GsPlaybook *book;
    GsPlaybookWorkspace workspace;
    GsMoves best, replies;
} Composer;

static bool find_answer(Composer *composer, const uint64_t *position, GsMove *answer)
{
    GsSolver *solver = composer->solver;
    GsResult result;
    composer->best.count = 0;
    if (!gs_solver_ask_again(solver, position, &result)) {
        return false;
    }
    if (result.value == GS_VALUE_WIN &&
        !gs_solver_find_best(solver, position, &result, 1, &composer->best)) {
        return false;
    }
    if (composer->best.count == 0) {
        return gs_caller_blame(solver->caller, position,
                               "the optional hooks promised a win here, and there is none");
    }
    *answer = composer->best.items[0];
    return true;
}

/* Adds a step for the workspace's state, unless it needs none or has one. */
static bool cover(Composer *composer, GsPlaybookStep *step)
{
    GsPlaybookWorkspace *workspace = &composer->workspace;
    step->has_answer = workspace->state[workspace->caller->words];
    if (gs_outcome_is_over(gs_call_outcome(workspace->caller, workspace->state)) ||
        (step->has_answer &&
         gs_workspace_winning_move(workspace, workspace->state, &step->answer)) ||
        gs_workspace_find(workspace, workspace->state)) {
        return gs_run_ok(workspace->caller->run);
    }
    return (!step->has_answer || find_answer(composer, workspace->state, &step->answer)) &&
           gs_workspace_add(workspace, composer->book, step, workspace->state);
}

/* Adds the steps that follow one. */
static bool continue_from(Composer *composer, uint32_t number)
{
    GsPlaybookWorkspace *workspace = &composer->workspace;
    GsRun *run = workspace->caller->run;
    const uint64_t *end = gs_step_at(composer->book, number)->end;
    if (gs_outcome_is_over(gs_call_outcome(workspace->caller, end))) {
        return gs_run_ok(run);
    }
    if (end[workspace->caller->words]) {
        memcpy(workspace->state, end, gs_state_bytes(composer->book->rules));
        return cover(composer, &(GsPlaybookStep){.after = number});
    }
    composer->replies.count = 0;
    for (uint32_t i = 0, count = gs_call_moves(workspace->caller, end); i < count; i++) {
        gs_moves_push(&composer->replies, run, workspace->caller->moves[i]);
    }
    for (uint64_t i = 0; i < composer->replies.count && gs_run_advance(run, 0); i++) {
        GsMove reply = composer->replies.items[i];
        gs_workspace_play(workspace, gs_step_at(composer->book, number)->end, reply,
                          workspace->state);
        cover(composer, &(GsPlaybookStep){.after = number, .reply = reply, .has_reply = true});
    }
    return gs_run_ok(run);
}

static void compose(Composer *composer)
{
    GsSolver *solver = composer->solver;
    GsRun *run = &solver->run;
    GsResult result;
    if (!gs_playbook_suits(solver->rules, run) ||
        !gs_solver_ask(solver, solver->position, &result)) {
        return;
    }
    if (result.value != GS_VALUE_WIN && result.value != GS_VALUE_LOSS) {
        gs_run_fail(run, GS_ERROR_INPUT,
                    "there is no win to write out: neither player can force one from here");
        return;
    }
    composer->book =
        gs_playbook_begin(solver->caller, solver->position, result.value == GS_VALUE_LOSS,
                          !(run->options.flags & GS_OPTION_NO_SYMMETRY));
    if (!composer->book ||
        !gs_workspace_init(&composer->workspace, composer->book, solver->caller)) {
        return;
    }
    uint32_t number = 0;
    while (number <= composer->book->turns.count && continue_from(composer, number)) {
        number++;
    }
}

GsStatus gs_playbook_new(GsSolver *solver, const void *position, GsPlaybook **playbook,
                         GsError *error)
{
    Composer composer = {.solver = solver};
    if (gs_solver_begin(solver, position)) {
        compose(&composer);
    }
    gs_workspace_clear(&composer.workspace);
    gs_block_free(composer.best.items);
    gs_block_free(composer.replies.items);
    GsStatus status = gs_solver_end(solver, error);
    if (status != GS_OK) {
        gs_playbook_free(composer.book);
    }
    *playbook = status == GS_OK ? composer.book : NULL;
    return status;
}
