/* Place your counters and then slide them, until they stand in a line. */
#include <gamesolve/kit/patterns.h>

enum { SIZE, COUNTERS, DIAGONAL, CENTRE };

static const GsParam params[] = {
    {"size", "3", "cells along the board", .min = 2, .max = GS_PATTERNS_MOST_SIZE},
    {"counters", "3", "for each player, up to the size", .min = 2, .max = GS_PATTERNS_MOST_SIZE},
    {"diagonal", "0", "1 if counters also slide diagonally", .max = 1},
    {"centre", "0", "1 if the first move may take the centre", .max = 1},
};

static void setup(GsContext *ctx, GsGame *game)
{
    int size = (int)ctx->params[SIZE];
    GsSliding sliding = {.size = size,
                         .counters = (int)ctx->params[COUNTERS],
                         .diagonal = ctx->params[DIAGONAL],
                         .barred = size % 2 && !ctx->params[CENTRE] ? gs_bit(size * size / 2) : 0,
                         .refusal = "the first move cannot take the centre unless centre=1"};
    gs_patterns_setup_sliding(ctx, game, &sliding);
}

static const GsGame slide = {
    .struct_size = sizeof(GsGame),
    .name = "slide",
    .summary = "Place counters, then slide them into a line",
    .help = "X and O place their counters in turn, and then slide one to an empty cell next to "
            "it. Whoever gets all his counters together in a row, a column or any diagonal wins, "
            "and whoever cannot slide loses. A move is a cell (b2), or a slide "
            "(b2-b3). " GS_PATTERNS_NOTATION,
    GS_PARAMS(params),
    .players = {"X", "O"},
    .flags = GS_GAME_NO_TIES,
    .setup = setup,
};

GS_PLUGIN(&slide)
