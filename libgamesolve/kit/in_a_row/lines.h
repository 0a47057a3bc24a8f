/* A marking game that is won by filling a line, and tied on a full board: mnk and cube. */
#ifndef MARKS_LINES_H
#define MARKS_LINES_H

#include <gamesolve/kit/marks.h>

typedef struct Line {
    Cell first; /* its lowest cell */
    Cell step;  /* from each cell to the next */
} Line;

typedef struct LineGame {
    Board board;
    int length; /* cells in every line */
    int line_count;
    Line *lines;
    int first_line[MAX_CELLS + 1]; /* lines are in the order of their first cells */
    uint64_t *masks;               /* each line's X bits, if a position is one word */

    /* For the speed hooks: the lines through a cell are crossing[first_crossing[cell]] on. */
    int first_crossing[MAX_CELLS + 1];
    int *crossing;
} LineGame;

/* Finds every straight run of `length` cells on `rules->board`, and gives the game its hooks. */
bool lines_setup(GsContext *ctx, GsGame *game, LineGame *rules);

GsOutcome lines_status(GsContext *ctx, const void *position);

/* Gives the game its speed hooks; lines_setup() calls it. */
bool lines_add_search(GsContext *ctx, GsGame *game, LineGame *rules);

static inline int line_cell(const LineGame *rules, int line, int index)
{
    return rules->lines[line].first + index * rules->lines[line].step;
}

#endif
