/* Making puzzles. Each game starts from a board that is trivial to solve, and makes it harder by
 * small changes, keeping only those that leave it within reach of the ladder. As the ladder's steps
 * hold in every solution, a board that it finishes has exactly one.
 *
 * Nothing but the seed decides a choice: no solver's order of search, no clock, no floating point.
 */
#ifndef GRID_GENERATE_MAKER_H
#define GRID_GENERATE_MAKER_H

#include "grid/logic/logic.h"

typedef struct {
    GsGrid *grid;
    GsGridDifficulty wanted;
    Logic *logic;
    Watch watch;
    uint64_t random;
} Maker;

/* From 0 to `count` - 1. */
int gs_grid_maker_pick(Maker *maker, int count);
void gs_grid_maker_shuffle(Maker *maker, int *items, int count);

/* After a change to a board that was within reach: whether it still is. That is so as soon as the
 * two cells that the change concerns are known, as from there on the old steps work. */
bool gs_grid_maker_accepts(Maker *maker, int cell, int other);

/* The difficulty of the board as it stands. */
GsGridDifficulty gs_grid_maker_rate(Maker *maker);

/* One attempt on an empty board, which may come out too easy. */
void gs_grid_make_queens(Maker *maker);
void gs_grid_make_tango(Maker *maker);

#endif
