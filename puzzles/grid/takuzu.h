/* Takuzu's rule. A line is numbered from 0: first the rows, and then the columns. */
#ifndef GRID_TAKUZU_H
#define GRID_TAKUZU_H

#include "board.h"

static inline int line_cell(int n, int line, int index)
{
    return line < n ? line * n + index : index * n + line - n;
}

/* The places in a line that have a mark, as bits. */
uint32_t gs_grid_line_marks(int n, const uint8_t *marks, int line, GsMark mark);

/* Whether two full lines break the rule, on a board that has it. */
bool gs_grid_find_equal_lines(const GsGrid *grid, int lines[2]);

/* Adds the rule's constraints, if the board has it. */
GsStatus gs_grid_add_takuzu(const GsGrid *grid, GsPuzzle *puzzle, GsError *error);

#endif
