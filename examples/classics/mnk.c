/* The m,n,k game: k in a row on any rectangle. The rules of lines are in ../marks/lines.c. */
#include "../../libgamesolve/kit/in_a_row/lines.h"
#include "../../libgamesolve/kit/marks/symmetry.h"

enum { ROWS, COLS, K };

static const GsParam params[] = {
    [ROWS] = {.name = "rows", .fallback = "3", .help = "rows", .min = 1, .max = MAX_CELLS},
    [COLS] = {.name = "cols", .fallback = "3", .help = "columns", .min = 1, .max = MAX_CELLS},
    [K] = {.name = "k", .fallback = "3", .help = "marks in a line", .min = 1, .max = MAX_CELLS},
};

static void setup(GsContext *ctx, GsGame *game)
{
    LineGame *rules = gs_alloc(ctx, sizeof *rules);
    if (!rules) {
        return;
    }
    Board *board = &rules->board;
    *board = (Board){.dims = 2, .sides = {(int)ctx->params[COLS], (int)ctx->params[ROWS]}};
    rules->length = (int)ctx->params[K];
    if (!lines_setup(ctx, game, rules)) {
        return;
    }
    Generators generators = {0};
    symmetry_add_flip(&generators, board, 1);
    symmetry_add_flip(&generators, board, 2);
    if (board->sides[0] == board->sides[1]) {
        symmetry_add_swap(&generators, board, 0, 1);
    }
    symmetry_setup(ctx, game, board, &generators);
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
    .status = lines_status,
};

GS_PLUGIN(&mnk)
