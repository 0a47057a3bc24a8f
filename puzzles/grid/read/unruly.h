/* The game IDs of Unruly, from Simon Tatham's puzzle collection. */
#ifndef GRID_READ_UNRULY_H
#define GRID_READ_UNRULY_H

#include "sheet.h"

/* Whether a line begins as an ID does, with a size such as "8x8u:". */
bool gs_grid_is_unruly(const char *line);

/* Adds the rows of such a line to the sheet, or a fault. */
void gs_grid_unruly_scan(Sheet *sheet, const char *line);

#endif
