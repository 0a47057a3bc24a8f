/* A board from the inside, and what every file of the library shares. */
#ifndef GRID_BOARD_H
#define GRID_BOARD_H

#include "base/error.h"
#include "base/text/writer.h"

#include <gamesolve/grid.h>

#include <glib.h>
#include <string.h>

enum { MAX_SIZE = GS_GRID_MAX_SIZE, MAX_CELLS = MAX_SIZE * MAX_SIZE };

typedef enum { RIGHT, BELOW } Side;

struct GsGrid {
    GsGridGame game;
    GsSurface surface;
    int size;
    bool takuzu;
    char name[GS_GRID_MAX_NAME + 1];
    char labels[MAX_SIZE][GS_GRID_MAX_LABEL + 1];
    uint8_t regions[MAX_CELLS];
    uint8_t marks[MAX_CELLS]; /* GsMark */
    char signs[2][MAX_CELLS]; /* by Side: '=', 'x' or 0 */
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GsGrid, gs_grid_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GsPuzzle, gs_puzzle_free)

/* Empties a board that is in place. Its size must be valid. */
void gs_grid_board_init(GsGrid *grid, GsGridGame game, int size, GsSurface surface);

/* "Queens" or "Tango", and the same in lower case. */
const char *gs_grid_game_title(GsGridGame game);
const char *gs_grid_game_name(GsGridGame game);

/* "a torus", "the plane". */
const char *gs_grid_surface_phrase(GsSurface surface);

/* The cell some rows down and columns right of `cell`, across glued borders; or -1. */
int gs_grid_board_step(const GsGrid *grid, int cell, int down, int right);

static inline int board_next(const GsGrid *grid, int cell, Side side)
{
    return gs_grid_board_step(grid, cell, side == BELOW, side == RIGHT);
}

static inline int board_cells(const GsGrid *grid)
{
    return grid->size * grid->size;
}

static inline GsMark mark_of(bool truth)
{
    return truth ? GS_MARK_TRUE : GS_MARK_FALSE;
}

/* A mark's letter in a puzzle file. */
static inline char mark_letter(const GsGrid *grid, GsMark mark)
{
    return (grid->game == GS_GRID_QUEENS ? ".Qx" : ".SM")[mark];
}

/* Fills `error`, which may be NULL, and returns `status`. */
GsStatus gs_grid_fail_memory(GsError *error);

/* Copies a caller's struct of any age, or NULL, into `known`, which has its own `struct_size`. */
GsStatus gs_grid_take_struct(void *known, const void *given, const char *type, GsError *error);

#endif
