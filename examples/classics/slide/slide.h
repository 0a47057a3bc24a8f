/* What the rules of `slide` and `teeko` share with their speed hooks. */
#ifndef SLIDE_SLIDE_H
#define SLIDE_SLIDE_H

#include <gamesolve/kit/patterns.h>

typedef struct {
    MarksBoard board;
    int counters;    /* of each player */
    uint64_t barred; /* to the first move of the game */
    uint64_t neighbours[MARKS_MOST_CELLS];
} Slide;

/* The last step of `setup`. */
void slide_add_speed(GsContext *ctx, GsGame *game, Slide *slide);

extern const GsGame slide_game, teeko_game;

#endif
