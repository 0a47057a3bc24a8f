/* The picture of a board, which the page shares. */
#ifndef GRID_SVG_H
#define GRID_SVG_H

#include "view.h"

/* Each cell is a `g` of class "cell" with its number in `data-cell`, and so is each faint copy
 * beyond a glued border, which also has the class "ghost". Its last child is a `use` of its mark.
 */
void gs_grid_svg_put(GsTextWriter *out, const GsGrid *grid, const GsGridView *view);

#endif
