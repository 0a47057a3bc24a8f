/* A playbook in memory: adding steps to it, and following it. */
#include "present/playbook/playbook.h"

#include "base/error.h"
#include "game/parse.h"

bool gs_playbook_suits(const GsRules *rules, GsRun *run)
{
    if (rules->game.flags & GS_GAME_ONE_PLAYER) {
        return gs_run_fail(run, GS_ERROR_UNSUPPORTED,
                           "a written strategy answers an opponent, and '%s' is a one-player "
                           "puzzle; solve it to get its moves",
                           rules->game.name);
    }
    return (!rules->game.weight && !(rules->game.flags & GS_GAME_SCORED)) ||
           gs_run_fail(run, GS_ERROR_UNSUPPORTED,
                       "a written strategy is for a game without luck or points, and '%s' has %s",
                       rules->game.name, rules->game.weight ? "luck" : "points");
}

static bool reserve_steps(GsPlaybook *book, GsRun *run, uint64_t count)
{
    return gs_run_reserve(run, &book->steps, &book->capacity, count,
                          sizeof(GsPlaybookStep) + gs_state_bytes(book->rules));
}

GsPlaybook *gs_playbook_begin(GsCaller *caller, const uint64_t *position, bool second,
                              bool symmetric)
{
    GsPlaybook *book = gs_run_alloc(caller->run, 1, sizeof *book);
    if (!book) {
        return NULL;
    }
    book->rules = gs_rules_ref(caller->rules);
    book->symmetric = symmetric && caller->game->canonical;
    book->turns.words = caller->words + 1;
    if (!reserve_steps(book, caller->run, 1)) {
        gs_playbook_free(book);
        return NULL;
    }
    uint64_t *state = gs_step_at(book, 0)->end;
    memcpy(state, position, caller->words * sizeof *state);
    state[caller->words] = !second;
    return book;
}

void gs_playbook_free(GsPlaybook *playbook)
{
    if (playbook) {
        gs_set_clear(&playbook->turns);
        gs_block_free(playbook->steps);
        gs_rules_free(playbook->rules);
        gs_block_free(playbook);
    }
}

const void *gs_playbook_position(const GsPlaybook *playbook)
{
    return gs_step_at(playbook, 0)->end;
}

bool gs_playbook_second(const GsPlaybook *playbook)
{
    return !gs_step_at(playbook, 0)->end[playbook->rules->words];
}

uint64_t gs_playbook_steps(const GsPlaybook *playbook)
{
    return playbook->turns.count;
}

bool gs_desk_init(GsDesk *desk, const GsPlaybook *book, GsCaller *caller)
{
    *desk = (GsDesk){.book = book, .caller = caller};
    desk->state = gs_run_alloc(caller->run, 3, gs_state_bytes(caller->rules));
    if (desk->state) {
        desk->key = desk->state + caller->words + 1;
        desk->child = desk->key + caller->words + 1;
    }
    return desk->state != NULL;
}

void gs_desk_clear(GsDesk *desk)
{
    gs_block_free(desk->state);
}

void gs_desk_play(GsDesk *desk, const uint64_t *state, GsMove move, uint64_t *child)
{
    uint32_t words = desk->caller->words;
    child[words] =
        state[words] ^ (gs_call_play(desk->caller, state, move, child) == GS_TURN_PASSES);
}

void gs_desk_reduce(GsDesk *desk, uint64_t *state)
{
    if (desk->book->symmetric) {
        desk->caller->game->canonical(&desk->caller->context, state);
    }
}

static bool wins_at_once(GsDesk *desk, const uint64_t *position, GsMove move)
{
    GsTurn turn = gs_call_play(desk->caller, position, move, desk->child);
    return gs_call_outcome(desk->caller, desk->child) == (turn == GS_TURN_AGAIN ? GS_WIN : GS_LOSS);
}

bool gs_desk_finish(GsDesk *desk, const uint64_t *position, GsMove *move)
{
    enum { MOVES_PER_TICK = 1024 };
    GsCaller *caller = desk->caller;
    uint32_t count = gs_call_moves(caller, position);
    uint32_t first = 0;
    while (first < count && caller->moves[first] != desk->last_finish) {
        first++;
    }
    for (uint32_t i = 0; i < count; i++) {
        if ((i + 1) % MOVES_PER_TICK == 0 && !gs_run_advance(caller->run, 0)) {
            break;
        }
        GsMove tried = caller->moves[(first + i) % count];
        if (wins_at_once(desk, position, tried)) {
            *move = desk->last_finish = tried;
            return true;
        }
    }
    return false;
}

static void load_key(GsDesk *desk, const uint64_t *state)
{
    memcpy(desk->key, state, gs_state_bytes(desk->book->rules));
    gs_desk_reduce(desk, desk->key);
}

uint32_t gs_desk_find(GsDesk *desk, const uint64_t *state)
{
    load_key(desk, state);
    uint32_t index = gs_set_find(&desk->book->turns, desk->key);
    return index == GS_SET_NONE ? 0 : index + 1;
}

bool gs_desk_add(GsDesk *desk, GsPlaybook *book, const GsPlaybookStep *step, const uint64_t *state)
{
    GsRun *run = desk->caller->run;
    load_key(desk, state);
    if (!reserve_steps(book, run, book->turns.count + UINT64_C(2)) ||
        gs_set_add(&book->turns, run, desk->key) == GS_SET_NONE) {
        return false;
    }
    GsPlaybookStep *added = gs_step_at(book, book->turns.count);
    *added = *step;
    memcpy(added->end, state, gs_state_bytes(book->rules));
    if (step->has_answer) {
        gs_desk_play(desk, added->end, step->answer, added->end);
    }
    return gs_run_ok(run);
}

static bool reaches_key(GsDesk *desk, const uint64_t *state, GsMove move)
{
    gs_desk_play(desk, state, move, desk->child);
    gs_desk_reduce(desk, desk->child);
    return memcmp(desk->child, desk->key, gs_state_bytes(desk->book->rules)) == 0;
}

bool gs_desk_choose(GsDesk *desk, const uint64_t *state, GsMove *move)
{
    GsCaller *caller = desk->caller;
    if (gs_desk_finish(desk, state, move)) {
        return true;
    }
    uint32_t number = gs_desk_find(desk, state);
    if (number == 0) {
        return false;
    }
    /* The step may be for a mirror image, so look for the move that ends in the same class. */
    const GsPlaybookStep *step = gs_step_at(desk->book, number);
    load_key(desk, step->end);
    if (gs_call_is_legal(caller, state, step->answer) && reaches_key(desk, state, step->answer)) {
        *move = step->answer;
        return true;
    }
    for (uint32_t i = 0, count = gs_call_moves(caller, state); i < count; i++) {
        if (reaches_key(desk, state, caller->moves[i])) {
            *move = caller->moves[i];
            return true;
        }
    }
    return false;
}

GsStatus gs_playbook_move(const GsPlaybook *playbook, const void *position, GsMove *move,
                          GsError *error)
{
    if (playbook->unsound) {
        return gs_error_set(error, GS_ERROR_INPUT,
                            "the strategy does not win under these rules of '%s'; check it to see "
                            "where it fails, or open it on trust to follow it anyway",
                            playbook->rules->game.name);
    }
    GsCaller *caller = gs_caller_borrow(playbook->rules, error);
    if (!caller) {
        return GS_ERROR_MEMORY;
    }
    GsDesk desk;
    if (gs_desk_init(&desk, playbook, caller)) {
        gs_call_load(caller, position, desk.state);
        desk.state[caller->words] = 1;
        if (gs_call_outcome(caller, desk.state) != GS_PLAYING ||
            !gs_desk_choose(&desk, desk.state, move)) {
            gs_run_fail(caller->run, GS_ERROR_NOT_STORED, "the strategy has no move here");
        }
    }
    gs_desk_clear(&desk);
    return gs_caller_return(caller, error);
}
