/* Reversal: turn a row of numbered counters round, by steps and jumps into one gap. */
#include <gamesolve/kit/tiles.h>

#include <gamesolve/bits.h>
#include <gamesolve/draw.h>

static const GsParam params[] = {
    {.name = "n", .fallback = "8", .help = "counters", .min = 1, .max = 63},
};

static void setup(GsContext *ctx, GsGame *game)
{
    game->position_size = (uint32_t)ctx->params[0] + 1;
}

static void start(GsContext *ctx, void *position)
{
    uint8_t *row = position;
    for (uint32_t square = 0; square < ctx->position_size; square++) {
        row[square] = (uint8_t)square;
    }
}

static GsOutcome status(GsContext *ctx, const void *position)
{
    const uint8_t *row = position;
    for (uint32_t square = 1; square < ctx->position_size; square++) {
        if (row[square] != ctx->position_size - square) {
            return GS_PLAYING;
        }
    }
    return GS_WIN;
}

static void moves(GsContext *ctx, const void *position, GsMoveList *list)
{
    uint32_t gap = gs_tiles_gap(ctx, position);
    for (uint32_t from = gap < 2 ? 0 : gap - 2; from <= gap + 2; from++) {
        if (from != gap && from < ctx->position_size) {
            gs_add_move(list, gs_tiles_move(from, gap));
        }
    }
}

static bool goals(GsContext *ctx, uint64_t index, void *position)
{
    uint8_t *row = position;
    for (uint32_t square = 1; square < ctx->position_size; square++) {
        row[square] = (uint8_t)(ctx->position_size - square);
    }
    return index == 0;
}

/* Each pair in the wrong order needs a jump. A shortest solution never jumps straight back, so
 * between two steps the gap jumps one way only, along the even squares or along the odd ones; and
 * it ends on an even one. */
static uint64_t lower_bound(GsContext *ctx, const void *position)
{
    const uint8_t *row = position;
    uint32_t n = ctx->position_size - 1;
    uint64_t passed = 0, jumps = 0;
    for (uint32_t square = 0; square <= n; square++) {
        uint64_t counter = (uint64_t)1 << row[square];
        jumps += gs_bits_count(0, passed & (counter - 1));
        passed |= counter & ~(uint64_t)1;
    }
    uint32_t gap = gs_tiles_gap(ctx, position);
    uint64_t steps = 0;
    uint64_t possible = (gap > n - gap ? gap : n - gap) / 2;
    for (uint32_t odd = gap % 2; odd || possible < jumps; steps++) {
        odd ^= 1;
        possible += (n - odd) / 2;
    }
    return jumps + steps;
}

static void format(GsContext *ctx, const void *position, GsText *text)
{
    gs_tiles_print(ctx, position, ctx->position_size, 1, "", text);
}

static void draw(GsContext *ctx, const void *position, GsCanvas *canvas)
{
    const uint8_t *row = position;
    gs_draw_grid(canvas, (int)ctx->position_size, 1);
    for (uint32_t square = 0; square < ctx->position_size; square++) {
        char number[4];
        if (row[square] && snprintf(number, sizeof number, "%d", row[square]) > 0) {
            gs_draw_disc(canvas, square, 0, 0.76, GS_STYLE_NEUTRAL, number);
        }
    }
}

static void draw_move(GsContext *ctx, const void *position, GsMove move, GsCanvas *canvas)
{
    gs_draw_spot(canvas, gs_tiles_source(move), 0);
}

static const GsGame reversal = {
    .struct_size = sizeof(GsGame),
    GS_PARAMS(params),
    .name = "reversal",
    .summary = "Puzzle: reverse a row of numbered counters by steps and jumps",
    .help = "A counter steps into the gap, or jumps into it over one other, in either direction. "
            "The goal is the counters in the opposite order, with the gap back at the left. A move "
            "is the counter's number; a position is written as _ 1 2 3.",
    .position_size = 1,
    .flags = GS_GAME_ONE_PLAYER | GS_GAME_REVERSIBLE,
    .setup = setup,
    .start = start,
    .status = status,
    .moves = moves,
    .play = gs_tiles_play,
    .format = format,
    .parse = gs_tiles_parse,
    .move_name = gs_tiles_move_name,
    .goals = goals,
    .lower_bound = lower_bound,
    .draw = draw,
    .draw_move = draw_move,
};

GS_PLUGIN(&reversal)
