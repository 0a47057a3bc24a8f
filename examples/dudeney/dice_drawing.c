/* The dice game as a strip of totals, with each player's own marked. The odds explain it. */
#include "dudeney/dice.h"
#include <gamesolve/kit/sketch.h>

#include <inttypes.h>

enum { MOST_NAMED = 24 };

static const double strip = 10.4, tallest = 2.2;

static int total_count(GsContext *ctx)
{
    return (int)(ctx->params[DICE] * (ctx->params[SIDES] - 1) + 1);
}

static double total_x(GsContext *ctx, int64_t total)
{
    return ((double)(total - ctx->params[DICE]) + 0.5) * strip / total_count(ctx);
}

static GsStyle style_of(GsContext *ctx, int64_t total)
{
    for (int i = 0; i < 4; i++) {
        if (gs_param_list(ctx, FIRST + i / 2)[i % 2] == total) {
            return i < 2 ? GS_STYLE_FIRST : GS_STYLE_SECOND;
        }
    }
    return GS_STYLE_PLAIN;
}

/* Returns the number of all throws. */
static uint64_t draw_totals(GsContext *ctx, GsCanvas *canvas)
{
    const uint64_t *ways = ctx->rules;
    int count = total_count(ctx);
    double width = 0.84 * strip / count;
    uint64_t likeliest = ways[ctx->params[DICE] + count / 2];
    uint64_t throws = 0;
    for (int64_t total = ctx->params[DICE]; total < ctx->params[DICE] + count; total++) {
        char name[24];
        double x = total_x(ctx, total);
        (void)snprintf(name, sizeof name, "%" PRId64, total);
        gs_sketch_tile(canvas, x, 0, width, 0.6, style_of(ctx, total),
                       count <= MOST_NAMED ? name : NULL);
        throws += ways[total];
        if (canvas->flags & GS_DRAW_EXPLAIN) {
            double height = tallest * (double)ways[total] / (double)likeliest;
            gs_draw_box(canvas, x, -0.45 - height / 2, width, height, style_of(ctx, total));
            if (count <= MOST_NAMED) {
                gs_draw_label(canvas, x, -0.66 - height, 0.22, GS_STYLE_FAINT, "%" PRIu64,
                              ways[total]);
            }
        }
    }
    return throws;
}

void dice_draw(GsContext *ctx, const void *position, GsCanvas *canvas)
{
    static const char *const stages[STAGES] = {
        "The first player throws", "The first has failed, and the second throws",
        "The first has succeeded, and the second throws", "The first player has won",
        "The second player has won"};
    const uint64_t *ways = ctx->rules;
    uint64_t throws = draw_totals(ctx, canvas);
    for (int player = 0; player < 2; player++) {
        const int64_t *totals = gs_param_list(ctx, FIRST + player);
        double y = 0.85 + 0.5 * player;
        gs_sketch_tile(canvas, 0.2, y, 0.28, 0.28, gs_player_style(player), NULL);
        gs_sketch_caption(canvas, 0.55, y, "The %s player needs %" PRId64 " or %" PRId64,
                          player ? "second" : "first", totals[0], totals[1]);
        if (canvas->flags & GS_DRAW_EXPLAIN) {
            gs_sketch_caption(canvas, 6.6, y, "%" PRIu64 " of %" PRIu64 " throws",
                              ways[totals[0]] + ways[totals[1]], throws);
        }
    }
    int dice = (int)ctx->params[DICE];
    for (int die = 0; die < dice; die++) {
        int faces = ctx->params[SIDES] < 6 ? (int)ctx->params[SIDES] : 6;
        gs_sketch_die(canvas, 0.35 + 0.72 * die, 2.15, 0.6, (2 * die) % faces + 1);
    }
    gs_sketch_caption(canvas, 0.72 * dice + 0.2, 2.15, "%s", stages[*(const uint8_t *)position]);
}

void dice_draw_move(GsContext *ctx, const void *position, GsMove move, GsCanvas *canvas)
{
    gs_draw_box(canvas, total_x(ctx, (int64_t)move), 0, strip / total_count(ctx), 0.76,
                GS_STYLE_SPOT);
}
