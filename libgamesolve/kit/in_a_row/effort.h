/* Guesses at the work of proving that a move wins. They shape a proof's speed, never its result. */
#ifndef MARKS_EFFORT_H
#define MARKS_EFFORT_H

#include "tally.h"

/* Where a move stands among its position's candidates. */
typedef struct Standing {
    int rank;     /* from 0 */
    double ratio; /* the best priority over its own */
    int candidates;
    int marks;        /* on the board */
    int enemy_levers; /* lines in which the opponent needs two marks */
} Standing;

/* Neither player may have a threat. */
int effort_to_win(Tally *tally, int cell, int mover, Standing standing);

#endif
