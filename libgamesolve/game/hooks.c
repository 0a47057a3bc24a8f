/* Calling the hooks that give a game's moves, and vetting what they return. */
#include "game/caller.h"

#include <gamesolve/codes.h>

#include <inttypes.h>

enum { FIRST_MOVES = 64, CHILDREN_GUESSED = 4 };

void gs_call_load(GsCaller *caller, const void *given, uint64_t *position)
{
    if (given) {
        size_t size = caller->game->position_size;
        memmove(position, given, size);
        memset((char *)position + size, 0, caller->words * sizeof *position - size);
    } else {
        memset(position, 0, caller->words * sizeof *position);
        caller->game->start(&caller->context, position);
    }
}

static const char *outcome_fault(const GsGame *game, GsOutcome outcome)
{
    if (outcome < GS_PLAYING || outcome > GS_CHANCE) {
        return "none of GS_PLAYING, GS_WIN, GS_LOSS, GS_TIE and GS_CHANCE";
    }
    if (outcome == GS_TIE && game->flags & GS_GAME_NO_TIES) {
        return game->flags & GS_GAME_ONE_PLAYER ? "GS_TIE in a one-player puzzle"
                                                : "GS_TIE in a game flagged GS_GAME_NO_TIES";
    }
    return outcome == GS_CHANCE && !game->weight ? "GS_CHANCE in a game with no weight hook" : NULL;
}

GsOutcome gs_caller_vet(GsCaller *caller, const void *position, GsOutcome outcome)
{
    const char *fault = outcome_fault(caller->game, outcome);
    int64_t margin = caller->context.points;
    if (!fault && caller->game->flags & GS_GAME_SCORED && gs_outcome_is_over(outcome) &&
        (outcome == GS_WIN) - (outcome == GS_LOSS) != (margin > 0) - (margin < 0)) {
        fault = "an ending that did not come from gs_final_score(), in a scored game";
    }
    if (fault) {
        gs_caller_blame(caller, position, "status returned %s", fault);
        return GS_LOSS;
    }
    return outcome;
}

GsTurn gs_caller_bad_turn(GsCaller *caller, GsTurn turn)
{
    if (caller->usual_turn == GS_TURN_AGAIN) {
        gs_caller_blame(caller, NULL, "play must return GS_TURN_AGAIN in a one-player puzzle");
    } else {
        gs_caller_blame(caller, NULL, "play returned %d, not GS_TURN_PASSES or GS_TURN_AGAIN",
                        turn);
    }
    return caller->usual_turn;
}

uint64_t gs_call_page(GsCaller *caller, const void *position, uint64_t first, GsMove *page,
                      uint64_t capacity)
{
    /* gs_add_move() finds its slot by a subtraction that must wrap for moves before the page. */
    capacity = capacity < UINT64_MAX - first ? capacity : UINT64_MAX - first;
    GsMoveList list = {.page = page, .first = first, .capacity = capacity};
    caller->game->moves(&caller->context, position, &list);
    if (list.total == 0 && caller->game->flags & GS_GAME_SCORED) {
        gs_caller_blame(caller, position,
                        "there is no move, but a scored game must end through gs_final_score()");
    }
    return gs_run_ok(caller->run) ? list.total : 0;
}

/* Fills `caller->moves` with what `first_page` lists. */
static inline __attribute__((always_inline)) uint32_t
list_all(GsCaller *caller, const void *position, const char *hook,
         uint64_t (*first_page)(GsCaller *caller, const void *position, uint64_t capacity))
{
    uint64_t total = first_page(caller, position, caller->move_capacity);
    if (total <= caller->move_capacity) {
        return (uint32_t)total;
    }
    if (total > GS_MAX_MOVES) {
        return gs_run_fail(caller->run, GS_ERROR_LIMIT,
                           "a position of %s has %" PRIu64 " %s, and at most %d can be listed",
                           caller->game->name, total, hook, GS_MAX_MOVES);
    }
    if (!gs_run_reserve(caller->run, &caller->moves, &caller->move_capacity, total + FIRST_MOVES,
                        sizeof *caller->moves)) {
        return 0;
    }
    if (first_page(caller, position, total) != total) {
        return gs_caller_blame(caller, position, "%s gave two different lists", hook);
    }
    return (uint32_t)total;
}

static uint64_t page_of_moves(GsCaller *caller, const void *position, uint64_t capacity)
{
    return gs_call_page(caller, position, 0, caller->moves, capacity);
}

uint32_t gs_call_moves(GsCaller *caller, const void *position)
{
    return list_all(caller, position, "moves", page_of_moves);
}

static uint64_t page_of_unmoves(GsCaller *caller, const void *position, uint64_t capacity)
{
    GsMoveList list = {.page = caller->moves, .capacity = capacity};
    caller->game->unmoves(&caller->context, position, &list);
    return gs_run_ok(caller->run) ? list.total : 0;
}

uint32_t gs_call_unmoves(GsCaller *caller, const void *position)
{
    return list_all(caller, position, "unmoves", page_of_unmoves);
}

/* The outcome of a position that `status` calls unfinished, but that has no move. */
static GsOutcome stuck(GsCaller *caller, const void *position, GsOutcome outcome)
{
    if (outcome == GS_CHANCE) {
        gs_caller_blame(caller, position, "luck is to move, but has no move");
    }
    return GS_LOSS;
}

GsOutcome gs_call_outcome(GsCaller *caller, const void *position)
{
    GsOutcome outcome = gs_call_status(caller, position);
    if (!gs_outcome_is_over(outcome) && gs_call_page(caller, position, 0, NULL, 0) == 0) {
        return stuck(caller, position, outcome);
    }
    return outcome;
}

void gs_call_key(GsCaller *caller, const uint64_t *position, uint64_t *key)
{
    if (caller->game->key) {
        memset(key, 0, caller->rules->key_words * sizeof *key);
        caller->game->key(&caller->context, position, key);
    } else {
        memmove(key, position, caller->words * sizeof *key);
        gs_call_canonical(caller, key);
    }
}

uint64_t gs_call_tier_size(GsCaller *caller, uint32_t tier, bool symmetry)
{
    const GsGame *game = caller->game;
    uint64_t size = game->tier_size ? game->tier_size(&caller->context, tier) : game->code_count;
    if (size > GS_MAX_TIER_SIZE) {
        return gs_caller_blame(caller, NULL, "tier %u has more than 2^%d indices", tier,
                               GS_INDEX_BITS);
    }
    uint64_t needed =
        symmetry && game->canonical_size ? game->canonical_size(&caller->context, tier) : size;
    if (needed > size) {
        return gs_caller_blame(caller, NULL, "canonical_size of tier %u is above its size", tier);
    }
    return needed;
}

uint32_t gs_call_child_tiers(GsCaller *caller, uint32_t tier, uint32_t *tiers)
{
    const GsGame *game = caller->game;
    if (!game->child_tiers) {
        tiers[0] = tier + 1;
        return tier + 1 < game->tier_count;
    }
    uint32_t count = game->child_tiers(&caller->context, tier, tiers);
    for (uint32_t i = 0; i < count; i++) {
        if (count > game->tier_count || tiers[i] >= game->tier_count || tiers[i] == tier) {
            return gs_caller_blame(caller, NULL,
                                   "child_tiers of tier %u must list other tiers, below tier_count",
                                   tier);
        }
    }
    return count;
}

static bool reserve_children(GsCaller *caller, uint64_t count)
{
    GsBatch *batch = &caller->batch;
    return gs_run_reserve(caller->run, &batch->turns, &caller->turn_capacity, count, 1) &&
           gs_run_reserve(caller->run, &batch->children, &caller->child_capacity, count,
                          batch->stride);
}

static bool expand_plainly(GsCaller *caller)
{
    GsBatch *batch = &caller->batch;
    for (uint64_t i = 0; i < batch->count; i++) {
        const uint64_t *position = gs_batch_position(batch, i);
        GsOutcome outcome = gs_call_status(caller, position);
        uint32_t count = gs_outcome_is_over(outcome) ? 0 : gs_call_moves(caller, position);
        if (!gs_run_ok(caller->run) || !reserve_children(caller, batch->total + count)) {
            return false;
        }
        uint64_t *child = (uint64_t *)batch->children + batch->total * caller->words;
        for (uint32_t j = 0; j < count; j++, child += caller->words) {
            batch->turns[batch->total++] = gs_call_play(caller, position, caller->moves[j], child);
        }
        bool is_stuck = count == 0 && !gs_outcome_is_over(outcome);
        gs_end_position(batch, i, is_stuck ? stuck(caller, position, outcome) : outcome);
    }
    return gs_run_ok(caller->run);
}

/* Written without early exits, which cost more here than the hook does in a fast game. */
static bool vet_batch(GsCaller *caller)
{
    uint8_t *outcomes = caller->batch.outcomes;
    const uint64_t *ends = caller->batch.ends;
    const uint8_t *turns = caller->batch.turns;
    uint64_t count = caller->batch.count;
    uint64_t total = caller->batch.total;
    unsigned kinds = caller->game->flags & GS_GAME_NO_TIES ? GS_LOSS : GS_TIE;
    unsigned broken = 0;
    uint64_t begin = 0;
    for (uint64_t i = 0; i < count; i++) {
        unsigned playing = outcomes[i] == GS_PLAYING;
        unsigned childless = ends[i] == begin;
        broken |= (outcomes[i] - 1U >= kinds) | (ends[i] < begin) | !(playing | childless);
        outcomes[i] += (playing & childless) * (GS_LOSS - GS_PLAYING);
        begin = ends[i];
    }
    uint8_t bad_turns = 0;
    uint8_t usual = (uint8_t)caller->usual_turn;
    for (uint64_t i = 0; i < total; i++) {
        bad_turns |= (uint8_t)(turns[i] - usual);
    }
    if (broken || begin != total || bad_turns > GS_TURN_AGAIN - usual) {
        return gs_caller_blame(caller, NULL,
                               "expand gave an outcome, a turn or an end that is not allowed, or "
                               "children of a position that is over");
    }
    return true;
}

static bool expand_by_hook(GsCaller *caller)
{
    GsBatch *batch = &caller->batch;
    uint64_t needed = batch->count * CHILDREN_GUESSED;
    for (int attempt = 0; attempt < 2 && reserve_children(caller, needed); attempt++) {
        batch->capacity = caller->child_capacity < caller->turn_capacity ? caller->child_capacity
                                                                         : caller->turn_capacity;
        batch->total = 0;
        memset(batch->outcomes, 0, batch->count);
        caller->game->expand(&caller->context, batch);
        if (!gs_run_ok(caller->run) || batch->total <= batch->capacity) {
            return gs_run_ok(caller->run) && vet_batch(caller);
        }
        needed = batch->total;
    }
    return gs_caller_blame(caller, NULL, "expand gave two different lists of children");
}

bool gs_call_expand(GsCaller *caller, const uint64_t *positions, uint64_t count)
{
    GsBatch *batch = &caller->batch;
    batch->struct_size = sizeof *batch;
    batch->stride = caller->words * sizeof *positions;
    batch->positions = positions;
    batch->count = count;
    batch->total = 0;
    if (!gs_run_reserve(caller->run, &batch->outcomes, &caller->parent_capacity, count, 1) ||
        !gs_run_reserve(caller->run, &batch->ends, &caller->end_capacity, count,
                        sizeof *batch->ends)) {
        return false;
    }
    const GsGame *game = caller->game;
    bool hooked = count && game->expand && !game->weight && !(game->flags & GS_GAME_SCORED);
    return hooked ? expand_by_hook(caller) : expand_plainly(caller);
}
