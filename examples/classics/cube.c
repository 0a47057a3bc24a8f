/* Tic-tac-toe in any number of dimensions. The rules of lines are in ../marks/lines.c. */
#include "../../libgamesolve/kit/in_a_row/lines.h"
#include "../../libgamesolve/kit/marks/symmetry.h"

enum { SIDE, DIMS };

static const GsParam params[] = {
    [SIDE] = {.name = "side", .fallback = "4", .help = "cells a side", .min = 1, .max = MAX_CELLS},
    [DIMS] = {.name = "dims", .fallback = "3", .help = "dimensions", .min = 1, .max = MAX_DIMS},
};

/* Renumbering the levels of every axis alike keeps the lines if opposite levels stay opposite.
 * This adds the renumbering that exchanges two levels, and their opposites. */
static void add_exchange(Generators *generators, const Board *board, int first, int second)
{
    int last = board->sides[0] - 1;
    Cell levels[MAX_CELLS];
    for (int level = 0; level <= last; level++) {
        levels[level] = level;
    }
    levels[first] = second;
    levels[second] = first;
    levels[last - first] = last - second;
    levels[last - second] = last - first;
    symmetry_add_levels(generators, board, levels);
}

static void setup(GsContext *ctx, GsGame *game)
{
    LineGame *rules = gs_alloc(ctx, sizeof *rules);
    if (!rules) {
        return;
    }
    int side = (int)ctx->params[SIDE];
    int dims = (int)ctx->params[DIMS];
    Board *board = &rules->board;
    board->dims = dims > 1 ? dims : 2;
    for (int axis = 0; axis < board->dims; axis++) {
        board->sides[axis] = axis < dims ? side : 1;
    }
    rules->length = side;
    if (!lines_setup(ctx, game, rules)) {
        return;
    }
    Generators generators = {0};
    symmetry_add_flip(&generators, board, 1);
    for (int axis = 1; axis < dims; axis++) {
        symmetry_add_swap(&generators, board, axis - 1, axis);
    }
    if (side >= 4) {
        add_exchange(&generators, board, 0, side - 1);
    }
    for (int level = 1; level < side / 2; level++) {
        add_exchange(&generators, board, level - 1, level);
    }
    symmetry_setup(ctx, game, board, &generators);
}

static const GsGame cube = {
    .struct_size = sizeof(GsGame),
    .name = "cube",
    .summary = "Tic-tac-toe in any number of dimensions; by default Qubic, 4x4x4",
    .help = "X and O take turns to mark an empty cell. A full straight line of one player's marks, "
            "along an axis or any diagonal, wins, and a full board is a tie.\n"
            "A move is a cell, as b2.3 (column b, row 2, layer 3, and one more number for each "
            "further dimension) or by its number in reading order. A position is all the rows, as "
            "X./../.O/.., or the moves so far.",
    GS_PARAMS(params),
    .flags = GS_GAME_ACYCLIC,
    .setup = setup,
    .status = lines_status,
};

GS_PLUGIN(&cube)
