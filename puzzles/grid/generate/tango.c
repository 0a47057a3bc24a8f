/* Making a Tango puzzle: a random full board with some of its signs, less every clue that the
 * ladder can do without. */
#include "generator.h"

enum { SWITCHES_A_CELL = 200, NEARBY = 3, GIVEN = 2 };

static bool is_in_triple(const GsGrid *grid, int cell)
{
    for (Side side = RIGHT; side <= BELOW; side++) {
        for (int step = -2, run = 0; step <= 2; step++) {
            int other =
                gs_grid_board_step(grid, cell, (side == BELOW) * step, (side == RIGHT) * step);
            run = other >= 0 && grid->marks[other] == grid->marks[cell] ? run + 1 : 0;
            if (run == 3) {
                return true;
            }
        }
    }
    return false;
}

static void flip(GsGrid *grid, const int *corners)
{
    for (int i = 0; i < 4; i++) {
        grid->marks[corners[i]] = mark_of(grid->marks[corners[i]] == GS_MARK_FALSE);
    }
}

/* Flipping the corners of a rectangle that has them alternate keeps every line's sum. */
static void switch_corners(Maker *maker)
{
    GsGrid *grid = maker->grid;
    int n = grid->size;
    int top = gs_grid_maker_pick(maker, n);
    int left = gs_grid_maker_pick(maker, n);
    int span = gs_grid_maker_pick(maker, 2) ? n - 1 : MIN(NEARBY, n - 1);
    int bottom = (top + 1 + gs_grid_maker_pick(maker, span)) % n;
    int right = (left + 1 + gs_grid_maker_pick(maker, span)) % n;
    const int corners[] = {top * n + left, top * n + right, bottom * n + right, bottom * n + left};
    for (int i = 1; i < 4; i++) {
        if (grid->marks[corners[i]] == grid->marks[corners[i - 1]]) {
            return;
        }
    }
    flip(grid, corners);
    for (int i = 0; i < 4; i++) {
        if (is_in_triple(grid, corners[i])) {
            flip(grid, corners);
            return;
        }
    }
}

/* A chequered board is a solution on every surface. */
static void fill(Maker *maker)
{
    GsGrid *grid = maker->grid;
    int first = gs_grid_maker_pick(maker, 2);
    for (int cell = 0; cell < board_cells(grid); cell++) {
        grid->marks[cell] = mark_of((cell / grid->size + cell % grid->size) % 2 == first);
    }
    for (int i = 0; i < SWITCHES_A_CELL * board_cells(grid); i++) {
        switch_corners(maker);
    }
}

/* A clue is 3 times its cell, plus its Side or GIVEN. */
static int add_signs(Maker *maker, int *clues)
{
    GsGrid *grid = maker->grid;
    int count = 0;
    for (int cell = 0; cell < board_cells(grid); cell++) {
        clues[count++] = 3 * cell + GIVEN;
        for (Side side = RIGHT; side <= BELOW; side++) {
            int next = board_next(grid, cell, side);
            bool same = next >= 0 && grid->marks[cell] == grid->marks[next];
            /* Neighbours are alike about half as often as they differ. */
            if (next >= 0 && gs_grid_maker_pick(maker, same ? 2 : 4) == 0) {
                grid->signs[side][cell] = same ? '=' : 'x';
                clues[count++] = 3 * cell + (int)side;
            }
        }
    }
    return count;
}

void gs_grid_make_tango(Maker *maker)
{
    GsGrid *grid = maker->grid;
    int clues[3 * MAX_CELLS];
    fill(maker);
    int count = add_signs(maker, clues);
    gs_grid_maker_shuffle(maker, clues, count);
    for (int i = 0; i < count; i++) {
        int cell = clues[i] / 3;
        int kind = clues[i] % 3;
        char *clue = kind == GIVEN ? (char *)&grid->marks[cell] : &grid->signs[kind][cell];
        char kept = *clue;
        *clue = 0;
        if (!gs_grid_maker_accepts(maker, cell,
                                   kind == GIVEN ? cell : board_next(grid, cell, kind))) {
            *clue = kept;
        }
    }
}
