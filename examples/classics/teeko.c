/* Teeko: place four counters and then slide them, until they form a line or a square. */
#include <gamesolve/kit/patterns.h>

enum { SIZE = 5, BLOCKS = (SIZE - 1) * (SIZE - 1) };

static void setup(GsContext *ctx, GsGame *game)
{
    uint64_t blocks[BLOCKS];
    for (int i = 0; i < BLOCKS; i++) {
        blocks[i] = (uint64_t)(3 | 3 << SIZE) << (i / (SIZE - 1) * SIZE + i % (SIZE - 1));
    }
    GsSliding sliding = {
        .size = SIZE, .counters = 4, .diagonal = true, .wins = blocks, .win_count = BLOCKS};
    gs_patterns_setup_sliding(ctx, game, &sliding);
}

static const GsGame teeko = {
    .struct_size = sizeof(GsGame),
    .name = "teeko",
    .summary = "Teeko: four counters in a line or a square",
    .help = "On a 5x5 board X and O place four counters each in turn, and then slide one to any "
            "empty cell that touches it. Whoever gets his four together in a row, a column, a "
            "diagonal or a 2x2 block wins. A move is a cell (b2), or a slide "
            "(b2-b3). " GS_PATTERNS_NOTATION,
    .players = {"X", "O"},
    .flags = GS_GAME_NO_TIES,
    .setup = setup,
};

GS_PLUGIN(&teeko)
