/* The m,n,k game: k in a row on any rectangle. */
#include <gamesolve/kit/in_a_row.h>

enum { ROWS, COLS, K };

static const GsParam params[] = {
    [ROWS] = {.name = "rows", .fallback = "3", .help = "rows", .min = 1, .max = 512},
    [COLS] = {.name = "cols", .fallback = "3", .help = "columns", .min = 1, .max = 512},
    [K] = {.name = "k", .fallback = "3", .help = "marks in a line", .min = 1, .max = 512},
};

static void setup(GsContext *ctx, GsGame *game)
{
    GsBoardSpec spec = {.rows = (int)ctx->params[ROWS],
                        .cols = (int)ctx->params[COLS],
                        .symmetries = GS_ALL_SYMMETRIES};
    gs_in_a_row_setup(ctx, game, &spec, (int)ctx->params[K]);
}

static const GsGame mnk = {
    .struct_size = sizeof(GsGame),
    .name = "mnk",
    .summary = "k in a row on any rectangle",
    .help = "X and O take turns to mark an empty cell. k marks of one player in a row, a column or "
            "a diagonal win, and a full board is a tie.\n"
            "A move is a cell, as b2 (column b, row 2 from the top) or by its number in reading "
            "order. A position is the rows, as X../.O./..., or the moves so far.",
    GS_PARAMS(params),
    .flags = GS_GAME_ACYCLIC,
    .setup = setup,
};

GS_PLUGIN(&mnk)
