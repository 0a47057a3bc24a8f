/* Generating puzzles. Each game starts from a board that is trivial to solve, and makes it harder
 * by small changes. A change is kept only if deductions of the wanted difficulty still solve the
 * board. Deductions hold in every solution, so a board that they finish has exactly one.
 *
 * Every choice depends on the seed alone, and on no search order, clock or floating point. */
#ifndef GRID_GENERATE_GENERATOR_H
#define GRID_GENERATE_GENERATOR_H

#include "grid/logic/logic.h"

typedef struct {
    GsGrid *grid;
    GsGridDifficulty wanted;
    Logic *logic;
    GsRun run;
    uint64_t random;
} Generator;

/* From 0 to `count` - 1. */
int gs_grid_random_below(Generator *generator, int count);
void gs_grid_shuffle(Generator *generator, int *items, int count);

/* Whether deductions of the wanted difficulty still solve the board after one change. It is enough
 * to deduce the two cells that the change concerns, since the old deductions work from there on. */
bool gs_grid_is_still_deducible(Generator *generator, int cell, int other);

/* The difficulty of the board as it stands. */
GsGridDifficulty gs_grid_rate(Generator *generator);

/* One attempt on an empty board, which may come out too easy. */
void gs_grid_make_queens(Generator *generator);
void gs_grid_make_tango(Generator *generator);

#endif
