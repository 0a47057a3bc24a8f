/* What a sheet looks like, whatever its game: a title, a board on one line, a numbered table. */
#ifndef GRID_READ_SHAPE_H
#define GRID_READ_SHAPE_H

#include "sheet.h"

/* A line drawn with dashes or the like. */
bool gs_grid_row_is_rule(const Row *row);

/* Whether it can only be a whole board, with a packed row in each field. */
bool gs_grid_row_is_board(const Row *row);

/* Whether it holds nothing that could be a part of a board. */
bool gs_grid_sheet_is_prose(const Sheet *sheet);

/* These give a new sheet with rows and marks only, or NULL if they would change nothing. The first
 * makes rows of a board that is on one line. The second drops row and column numbers. The third
 * makes one field of the words in a spreadsheet's cell, such as `light green`. */
Sheet *gs_grid_sheet_unfolded(const Sheet *sheet);
Sheet *gs_grid_sheet_unnumbered(const Sheet *sheet);
Sheet *gs_grid_sheet_rejoined(const Sheet *sheet);

#endif
