/* Making a Tango puzzle: fill a board at random, add some of its signs, and then remove every clue
 * that the deductions can do without. */
#include "generator.h"

#include "grid/takuzu.h"

enum { SWITCHES_PER_CELL = 200, NEARBY = 3, GIVEN = 2 };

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

/* Flips the four corners of a random rectangle if they alternate, which keeps every line's sum. */
static void switch_corners(Generator *generator)
{
    GsGrid *grid = generator->grid;
    int n = grid->size;
    int top = gs_grid_random_below(generator, n);
    int left = gs_grid_random_below(generator, n);
    int span = gs_grid_random_below(generator, 2) ? n - 1 : MIN(NEARBY, n - 1);
    int bottom = (top + 1 + gs_grid_random_below(generator, span)) % n;
    int right = (left + 1 + gs_grid_random_below(generator, span)) % n;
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

/* A chequered board is a solution on every surface, but for Takuzu's rule. Returns false if the
 * switches met no board that keeps that. */
static bool fill(Generator *generator)
{
    GsGrid *grid = generator->grid;
    int first = gs_grid_random_below(generator, 2);
    for (int cell = 0; cell < board_cells(grid); cell++) {
        grid->marks[cell] = mark_of((cell / grid->size + cell % grid->size) % 2 == first);
    }
    for (int i = 0; i < SWITCHES_PER_CELL * board_cells(grid); i++) {
        switch_corners(generator);
    }
    for (int i = 0; i < SWITCHES_PER_CELL * board_cells(grid); i++) {
        if (!gs_grid_find_equal_lines(grid, (int[2]){0})) {
            return true;
        }
        switch_corners(generator);
    }
    return false;
}

/* Adds random signs, and lists every clue as 3 times its cell, plus its Side or GIVEN. */
static int add_signs(Generator *generator, int *clues)
{
    GsGrid *grid = generator->grid;
    int count = 0;
    for (int cell = 0; cell < board_cells(grid); cell++) {
        clues[count++] = 3 * cell + GIVEN;
        for (Side side = RIGHT; side <= BELOW; side++) {
            int next = board_next(grid, cell, side);
            bool same = next >= 0 && grid->marks[cell] == grid->marks[next];
            /* Neighbours are alike about half as often as they differ. */
            if (next >= 0 && gs_grid_random_below(generator, same ? 2 : 4) == 0) {
                grid->signs[side][cell] = same ? '=' : 'x';
                clues[count++] = 3 * cell + (int)side;
            }
        }
    }
    return count;
}

void gs_grid_make_tango(Generator *generator)
{
    GsGrid *grid = generator->grid;
    int clues[3 * MAX_CELLS];
    if (!fill(generator)) {
        memset(grid->marks, GS_MARK_OPEN, sizeof grid->marks); /* which no deduction solves */
        return;
    }
    int count = add_signs(generator, clues);
    gs_grid_shuffle(generator, clues, count);
    for (int i = 0; i < count; i++) {
        int cell = clues[i] / 3;
        int kind = clues[i] % 3;
        char *clue = kind == GIVEN ? (char *)&grid->marks[cell] : &grid->signs[kind][cell];
        char kept = *clue;
        *clue = 0;
        if (!gs_grid_is_still_deducible(generator, cell,
                                        kind == GIVEN ? cell : board_next(grid, cell, kind))) {
            *clue = kept;
        }
    }
}
