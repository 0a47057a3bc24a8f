/* The symmetries of a marking game's board, and the `canonical` hook that they give. */
#ifndef MARKS_SYMMETRY_H
#define MARKS_SYMMETRY_H

#include <gamesolve/kit/marks.h>

enum { MAX_SYMMETRIES = 2048, MAX_GENERATORS = 8 };

/* Maps of the board to itself that keep the rules. Begin with {0}. */
typedef struct Generators {
    int count;
    Cell images[MAX_GENERATORS][MAX_CELLS];
} Generators;

/* Adds the map that reverses each axis whose bit is set in `axes`. */
void symmetry_add_flip(Generators *generators, const Board *board, unsigned axes);

/* Adds the map that exchanges two axes of one length. */
void symmetry_add_swap(Generators *generators, const Board *board, int first, int second);

/* Adds the map that turns every coordinate c into `levels[c]`. */
void symmetry_add_levels(Generators *generators, const Board *board, const Cell *levels);

/* Gives the game a `canonical` hook for the group that the generators make. Later generators are
 * left out if they would take it past MAX_SYMMETRIES. */
bool symmetry_setup(GsContext *ctx, GsGame *game, Board *board, const Generators *generators);

/* Replaces a position by the representative of its class. */
void symmetry_reduce(const Board *board, uint64_t *position);

#endif
