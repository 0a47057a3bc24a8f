/* Tango's signs as a list beside the grid, in text or JSON. */
#ifndef GRID_READ_SIGNS_H
#define GRID_READ_SIGNS_H

#include "sheet.h"

/* Whether a key such as "constraints" or "equal" heads a list of signs. `sign` gets the one that
 * the key gives to all of the list, or 0. */
bool gs_grid_is_signs_key(const char *key, char *sign);

/* Adds the signs in the brackets at `at` to the sheet, or a fault. Returns the brackets' end. */
const char *gs_grid_signs_scan(Sheet *sheet, const char *at, char sign);

/* The same for a line, if it names cells, or heads a list of signs or goes on with one. Returns
 * where reading goes on, or NULL if it is another kind of line. */
const char *gs_grid_signs_scan_line(Sheet *sheet, const char *line, const char *end);

/* Puts the sheet's listed signs on its board. */
bool gs_grid_signs_place(const Sheet *sheet, GsGrid *grid, Fault *fault);

#endif
