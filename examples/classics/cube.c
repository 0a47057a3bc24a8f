/* Tic-tac-toe in any number of dimensions. */
#include <gamesolve/kit/in_a_row.h>

enum { SIDE, DIMS };
enum { MOST_CELLS = GS_MARKS_MOST_CELLS, MOST_DIMS = 9, MOST_MAPS = 7 };

static const GsParam params[] = {
    [SIDE] = {.name = "side", .fallback = "4", .help = "cells a side", .min = 1, .max = MOST_CELLS},
    [DIMS] = {.name = "dims", .fallback = "3", .help = "dimensions", .min = 1, .max = MOST_DIMS},
};

/* The symmetries that, with a mirror, generate the cube's. */
typedef struct {
    int side, cells, count;
    uint16_t images[MOST_MAPS * MOST_CELLS];
} Maps;

/* Adds the map that exchanges the axis whose step is `step` with the next. */
static void add_axis_swap(Maps *maps, int step)
{
    for (int cell = 0; cell < maps->cells; cell++) {
        int difference = cell / step % maps->side - cell / step / maps->side % maps->side;
        int image = cell + difference * step * (maps->side - 1);
        maps->images[maps->count * maps->cells + cell] = (uint16_t)image;
    }
    maps->count++;
}

/* Renumbering the levels of every axis alike keeps the lines if opposite levels stay opposite.
 * This adds the renumbering that exchanges two levels, and their opposites. */
static void add_level_swap(Maps *maps, int first, int second)
{
    int last = maps->side - 1;
    for (int cell = 0; cell < maps->cells; cell++) {
        int image = 0;
        for (int step = 1; step < maps->cells; step *= maps->side) {
            int level = cell / step % maps->side;
            if (level == first || level == second) {
                level = first + second - level;
            } else if (level == last - first || level == last - second) {
                level = 2 * last - first - second - level;
            }
            image += level * step;
        }
        maps->images[maps->count * maps->cells + cell] = (uint16_t)image;
    }
    maps->count++;
}

static void setup(GsContext *ctx, GsGame *game)
{
    int side = (int)ctx->params[SIDE];
    int dims = (int)ctx->params[DIMS];
    Maps maps = {.side = side, .cells = 1};
    GsBoardSpec spec = {.rows = dims > 1 ? side : 1, .cols = side, .symmetries = GS_MIRROR_COLUMNS};
    for (int axis = 0; axis < dims; axis++) {
        maps.cells *= side;
        if (maps.cells > MOST_CELLS) {
            gs_fail(ctx, "the board may have at most %d cells", MOST_CELLS);
            return;
        }
        if (axis >= 2) {
            spec.layers[axis - 2] = side;
        }
    }
    for (int step = 1; step * side < maps.cells && maps.count < MOST_MAPS; step *= side) {
        add_axis_swap(&maps, step);
    }
    if (side >= 4) {
        add_level_swap(&maps, 0, side - 1);
    }
    for (int level = 1; level < side / 2 && maps.count < MOST_MAPS; level++) {
        add_level_swap(&maps, level - 1, level);
    }
    spec.maps = maps.images;
    spec.map_count = maps.count;
    gs_in_a_row_setup(ctx, game, &spec, side);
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
};

GS_PLUGIN(&cube)
