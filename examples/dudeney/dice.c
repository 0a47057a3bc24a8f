/* The Montenegrin Dice Game (Dudeney, Amusements in Mathematics, no. 397). Only luck moves. */
#include "dudeney/dice.h"

#include <gamesolve/kit/words.h>

enum { MOST_DICE = 9, MOST_SIDES = 100 }; /* so that the throws can be counted in 64 bits */

static const GsParam params[] = {
    {"first", "5,9", "the first player's two odd totals", .type = GS_PARAM_LIST, .max_items = 2},
    {"second", "13,15", "the second player's", .type = GS_PARAM_LIST, .max_items = 2},
    {"dice", "3", "dice in a throw", .min = 1, .max = MOST_DICE},
    {"sides", "6", "faces of a die", .min = 2, .max = MOST_SIDES},
    {"rounds", "1", "0 if the first success ends the game at once", .min = 0, .max = 1},
};

static const char *const stage_names[STAGES] = {"new-round", "first-failed", "first-succeeded",
                                                "first-won", "second-won"};

static bool check_totals(GsContext *ctx)
{
    if (ctx->params[FIRST] != 2 || ctx->params[SECOND] != 2) {
        return gs_fail(ctx, "each player needs two totals, as in first=5,9");
    }
    int64_t totals[4];
    for (int i = 0; i < 4; i++) {
        long long total = totals[i] = gs_param_list(ctx, FIRST + i / 2)[i % 2];
        if (total % 2 == 0 || total <= 3) {
            return gs_fail(ctx, "a total must be odd and above 3, which %lld is not", total);
        }
        if (total < ctx->params[DICE] || total > ctx->params[DICE] * ctx->params[SIDES]) {
            return gs_fail(ctx, "these dice cannot throw %lld", total);
        }
        for (int earlier = 0; earlier < i; earlier++) {
            if (totals[earlier] == total) {
                return gs_fail(ctx, "the four totals must differ, but %lld comes twice", total);
            }
        }
    }
    return true;
}

/* Counts the ways to throw each total, adding a die at a time. */
static void setup(GsContext *ctx, GsGame *game)
{
    int64_t highest = ctx->params[DICE] * ctx->params[SIDES];
    uint64_t *ways = check_totals(ctx) ? gs_alloc(ctx, (highest + 1) * sizeof *ways) : NULL;
    if (!ways) {
        return;
    }
    ways[0] = 1;
    for (int die = 0; die < ctx->params[DICE]; die++) {
        for (int64_t total = highest; total >= 0; total--) {
            ways[total] = 0;
            for (int face = 1; face <= ctx->params[SIDES] && face <= total; face++) {
                ways[total] += ways[total - face];
            }
        }
    }
    ctx->rules = ways;
}

static void start(GsContext *ctx, void *position)
{
    *(uint8_t *)position = NEW_ROUND;
}

static GsOutcome status(GsContext *ctx, const void *position)
{
    return *(const uint8_t *)position >= FIRST_WON ? GS_LOSS : GS_CHANCE;
}

static void moves(GsContext *ctx, const void *position, GsMoveList *list)
{
    gs_add_moves(list, ctx->params[DICE], ctx->params[DICE] * (ctx->params[SIDES] - 1) + 1);
}

static uint64_t weight(GsContext *ctx, const void *position, GsMove move)
{
    return ((const uint64_t *)ctx->rules)[move];
}

static int32_t to_move(GsContext *ctx, const void *position)
{
    uint8_t stage = *(const uint8_t *)position;
    return stage != NEW_ROUND && stage != SECOND_WON;
}

static GsTurn play(GsContext *ctx, void *position, GsMove move)
{
    uint8_t *stage = position;
    const int64_t *totals = gs_param_list(ctx, FIRST + to_move(ctx, position));
    bool success = (int64_t)move == totals[0] || (int64_t)move == totals[1];
    if (*stage == NEW_ROUND) {
        *stage = !success ? FIRST_FAILED : ctx->params[ROUNDS] ? FIRST_SUCCEEDED : FIRST_WON;
    } else if (*stage == FIRST_FAILED) {
        *stage = success ? SECOND_WON : NEW_ROUND;
    } else {
        *stage = success ? NEW_ROUND : FIRST_WON;
        return success ? GS_TURN_PASSES : GS_TURN_AGAIN;
    }
    return GS_TURN_PASSES;
}

static void format(GsContext *ctx, const void *position, GsText *text)
{
    gs_print(text, "%s", stage_names[*(const uint8_t *)position]);
}

static bool parse(GsContext *ctx, const char *text, void *position)
{
    for (int stage = 0; stage < STAGES; stage++) {
        if (gs_word_equal(text, stage_names[stage]) &&
            (stage != FIRST_SUCCEEDED || ctx->params[ROUNDS])) {
            *(uint8_t *)position = stage;
            return true;
        }
    }
    return gs_fail(ctx, "a position is new-round, first-failed, %sfirst-won or second-won",
                   ctx->params[ROUNDS] ? "first-succeeded, " : "");
}

static void fields(GsContext *ctx, const void *position, int64_t *values)
{
    values[0] = *(const uint8_t *)position;
}

static const GsGame dice = {
    .struct_size = sizeof(GsGame),
    .name = "dice",
    .summary = "Dudeney's Montenegrin Dice Game: which totals make it fair?",
    .help = "Each player has two odd totals above 3, and succeeds by throwing one. A round is one "
            "throw each. If just one succeeds he wins; otherwise they play another round. A move "
            "is the total thrown. A position is new-round, first-failed, first-succeeded, "
            "first-won or second-won.",
    .position_size = 1,
    .flags = GS_GAME_NO_TIES,
    GS_PARAMS(params),
    .setup = setup,
    .start = start,
    .status = status,
    .moves = moves,
    .weight = weight,
    .play = play,
    .format = format,
    .parse = parse,
    .to_move = to_move,
    .field_names = (const char *const[]){"stage", NULL},
    .fields = fields,
    .draw = dice_draw,
    .draw_move = dice_draw_move,
};

GS_PLUGIN(&dice)
