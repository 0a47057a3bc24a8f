/* The lines of a game of so many marks in a row. */
#ifndef GS_KIT_IN_A_ROW_LINES_H
#define GS_KIT_IN_A_ROW_LINES_H

#include <gamesolve/kit/in_a_row.h>

typedef uint16_t Cell;

typedef struct Line {
    Cell first; /* its lowest cell */
    Cell step;  /* from each cell to the next */
} Line;

typedef struct LineGame {
    GsMarks marks;
    int dims;                            /* at least 2 */
    int sides[2 + GS_BOARD_MOST_LAYERS]; /* columns, rows, and then the layers */
    int length;                          /* cells in every line */
    int line_count;
    Line *lines;
    int first_line[GS_MARKS_MOST_CELLS + 1]; /* lines are in the order of their first cells */
    uint64_t *masks;                         /* each line's X bits, if a position is one word */

    /* For the speed hooks: the lines through a cell are crossing[first_crossing[cell]] on. */
    int first_crossing[GS_MARKS_MOST_CELLS + 1];
    int *crossing;
} LineGame;

/* Gives the game its speed hooks. */
bool gs_in_a_row_add_search(GsContext *ctx, GsGame *game, LineGame *rules);

static inline int line_cell(const LineGame *rules, int line, int index)
{
    return rules->lines[line].first + index * rules->lines[line].step;
}

#endif
