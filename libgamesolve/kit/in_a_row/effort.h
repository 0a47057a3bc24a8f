/* Guesses at the work of proving that a move wins. They shape a proof's speed, never its result. */
#ifndef GS_KIT_IN_A_ROW_EFFORT_H
#define GS_KIT_IN_A_ROW_EFFORT_H

#include "kit/in_a_row/tally.h"

/* Where a move stands among its position's candidates. */
typedef struct Standing {
    int place;    /* from 0 */
    double ratio; /* the best priority over its own */
    int candidates;
    int marks;        /* on the board */
    int enemy_levers; /* lines in which the opponent needs two marks */
} Standing;

/* Neither player may have a threat. */
int gs_effort_to_win(Tally *tally, int cell, int mover, Standing standing);

#endif
