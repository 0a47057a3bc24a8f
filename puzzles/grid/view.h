/* What the diagram and the picture of a board share. */
#ifndef GRID_VIEW_H
#define GRID_VIEW_H

#include "board.h"

/* Copies a caller's view, which may be NULL. */
GsStatus gs_grid_view_take(GsGridView *view, const GsGridView *given, GsError *error);

/* A cell's own mark, or else the solution's. The crosses of a solved Queens board are left out. */
GsMark gs_grid_view_mark(const GsGridView *view, const GsGrid *grid, int cell);

/* A wall separates regions, and a seam is a glued border that does not. */
typedef enum { EDGE_NONE, EDGE_SEAM, EDGE_WALL } Edge;

/* The edge on one side of a place. A row or column of -1 gives the top or left border. */
Edge gs_grid_edge_at(const GsGrid *grid, int row, int col, Side side);

/* A colour as 0xRRGGBB, light enough for black marks. */
uint32_t gs_grid_region_colour(const GsGrid *grid, int region);

/* The cell at a place on the board or just beyond it; or -1. */
static inline int board_at(const GsGrid *grid, int row, int col)
{
    return gs_surface_cell(grid->surface, grid->size, grid->size, row, col);
}

#endif
