/* Hands a playbook to the strategy checker.
 *
 * The checker keeps every position that it meets, and nearly all of them would be mirror images or
 * replies that ignore a threat. So it is given a folded game, with the real moves and endings, in
 * which a class of positions is one position, and so are all that the player can win at once. */
#include "present/playbook/playbook.h"

/* The last word of a folded position: whose turn it is in a real one, or that it stands for many.
 */
enum { THEIR_TURN, OUR_TURN, ABOUT_TO_WIN, WON };

typedef struct Folding {
    GsPlaybookWorkspace workspace;
    uint32_t words;
    bool uses_symmetry;
} Folding;

static void fold(Folding *folding, uint64_t *state)
{
    GsPlaybookWorkspace *workspace = &folding->workspace;
    GsMove finish;
    bool playing = !gs_outcome_is_over(gs_call_status(workspace->caller, state));
    if (playing && state[folding->words] == OUR_TURN &&
        gs_workspace_winning_move(workspace, state, &finish)) {
        memset(state, 0, folding->words * sizeof *state);
        state[folding->words] = ABOUT_TO_WIN;
    } else if (folding->uses_symmetry) {
        gs_workspace_reduce(workspace, state);
    }
}

/* Stops the checker if the real game has failed; its own message is reported in the end. */
static void pass_on_failure(GsContext *ctx, const Folding *folding)
{
    if (!gs_run_ok(folding->workspace.caller->run)) {
        gs_fail(ctx, "stopped");
    }
}

static void start(GsContext *ctx, void *position)
{
    Folding *folding = ctx->user_data;
    memcpy(position, gs_playbook_position(folding->workspace.book), ctx->position_size);
    fold(folding, position);
}

static GsOutcome status(GsContext *ctx, const void *position)
{
    Folding *folding = ctx->user_data;
    uint64_t kind = ((const uint64_t *)position)[folding->words];
    if (kind > OUR_TURN) {
        return kind == WON ? GS_LOSS : GS_PLAYING;
    }
    return gs_call_status(folding->workspace.caller, position);
}

static void moves(GsContext *ctx, const void *position, GsMoveList *list)
{
    Folding *folding = ctx->user_data;
    if (((const uint64_t *)position)[folding->words] == ABOUT_TO_WIN) {
        gs_add_move(list, 0);
    } else {
        list->total = gs_call_page(folding->workspace.caller, position, list->first, list->page,
                                   list->capacity);
    }
}

static GsTurn play(GsContext *ctx, void *position, GsMove move)
{
    Folding *folding = ctx->user_data;
    uint64_t *state = position;
    uint64_t before = state[folding->words];
    if (before == ABOUT_TO_WIN) {
        state[folding->words] = WON;
        return GS_TURN_PASSES;
    }
    gs_workspace_play(&folding->workspace, state, move, state);
    GsTurn turn = state[folding->words] == before ? GS_TURN_AGAIN : GS_TURN_PASSES;
    fold(folding, state);
    pass_on_failure(ctx, folding);
    return turn;
}

static bool choose(const GsStrategyTurn *turn, GsMove *move, void *data)
{
    Folding *folding = data;
    const uint64_t *state = turn->position;
    *move = 0;
    return state[folding->words] == ABOUT_TO_WIN ||
           gs_workspace_choose(&folding->workspace, state, move);
}

/* The reply in the real `state` that leads to the class of `folded`. `spare` is room for a state.
 */
static GsMove matching_reply(Folding *folding, const uint64_t *state, const uint64_t *folded,
                             uint64_t *spare)
{
    GsPlaybookWorkspace *workspace = &folding->workspace;
    size_t bytes = gs_state_bytes(workspace->book->rules);
    GsMove reply = 0;
    for (uint64_t i = 0; i < gs_call_page(workspace->caller, state, i, &reply, 1); i++) {
        gs_workspace_play(workspace, state, reply, spare);
        fold(folding, spare);
        if (memcmp(spare, folded, bytes) == 0) {
            return reply;
        }
    }
    gs_caller_blame(workspace->caller, state, "canonical gives a position with other moves");
    return reply;
}

/* Turns a line of the folded game into the line of the real one that it stands for. */
static void unfold(Folding *folding, GsMove *line, uint64_t count)
{
    GsPlaybookWorkspace *workspace = &folding->workspace;
    GsRun *run = workspace->caller->run;
    size_t bytes = gs_state_bytes(workspace->book->rules);
    uint64_t *folded = gs_run_alloc(run, 2, bytes);
    if (!folded) {
        return;
    }
    memcpy(workspace->state, gs_playbook_position(workspace->book), bytes);
    memcpy(folded, workspace->state, bytes);
    fold(folding, folded);
    for (uint64_t i = 0; i < count && gs_run_advance(run, 0); i++) {
        if (folded[folding->words] != ABOUT_TO_WIN) {
            gs_workspace_play(workspace, folded, line[i], folded);
            fold(folding, folded);
        }
        if (workspace->state[folding->words] == THEIR_TURN) {
            line[i] =
                matching_reply(folding, workspace->state, folded, folded + folding->words + 1);
        } else if (!gs_workspace_choose(workspace, workspace->state, &line[i])) {
            gs_caller_blame(workspace->caller, workspace->state,
                            "canonical gives a position with other moves");
        }
        if (gs_run_ok(run)) {
            gs_workspace_play(workspace, workspace->state, line[i], workspace->state);
        }
    }
    gs_block_free(folded);
}

static GsStatus check_folded(Folding *folding, const GsOptions *options, GsStrategyReport **report,
                             GsError *error)
{
    const GsPlaybook *book = folding->workspace.book;
    GsGame game = {
        .struct_size = sizeof game,
        .position_size = (uint32_t)gs_state_bytes(book->rules),
        .name = book->rules->game.name,
        .flags = GS_GAME_SERIAL,
        .start = start,
        .status = status,
        .moves = moves,
        .play = play,
    };
    GsStrategy strategy = {
        .struct_size = sizeof strategy,
        .choose = choose,
        .data = folding,
        .second = gs_playbook_second(book),
    };
    GsRules *rules = NULL;
    GsStatus outcome = gs_rules_new(&game, NULL, folding, &rules, error);
    if (outcome == GS_OK) {
        outcome = gs_strategy_check(rules, NULL, &strategy, options, report, error);
    }
    gs_rules_free(rules);
    if (outcome == GS_OK) {
        uint64_t count = 0;
        /* The report is ours until it is returned, and the real line is as long. */
        GsMove *line = (GsMove *)gs_strategy_report_line(*report, &count);
        unfold(folding, line, count);
    }
    return outcome;
}

GsStatus gs_playbook_check(const GsPlaybook *playbook, const GsOptions *options,
                           GsStrategyReport **report, GsError *error)
{
    *report = NULL;
    GsRun run;
    GsStatus outcome = gs_run_init(&run, options, error);
    if (outcome != GS_OK) {
        return outcome;
    }
    run.options.progress = NULL; /* the checker reports it */
    Folding folding = {
        .words = playbook->rules->words,
        .uses_symmetry = !(run.options.flags & GS_OPTION_NO_SYMMETRY),
    };
    GsCaller *caller = gs_caller_new(playbook->rules, &run);
    if (caller && gs_workspace_init(&folding.workspace, playbook, caller)) {
        outcome = check_folded(&folding, options, report, error);
    }
    if (!gs_run_ok(&run)) {
        outcome = gs_run_end(&run, error);
        gs_strategy_report_free(*report);
        *report = NULL;
    }
    gs_workspace_clear(&folding.workspace);
    gs_caller_free(caller);
    gs_run_clear(&run);
    return outcome;
}
