/* Making boards and looking at them. */
#include "board.h"

#include <stdio.h>
#include <stdlib.h>

GsStatus gs_grid_fail_memory(GsError *error)
{
    gs_error_set(error, GS_ERROR_MEMORY, "out of memory");
    return GS_ERROR_MEMORY;
}

GsStatus gs_grid_take_struct(void *known, const void *given, const char *type, GsError *error)
{
    return given ? gs_struct_read(known, given, type, error) : GS_OK;
}

const char *gs_grid_game_title(GsGridGame game)
{
    return game == GS_GRID_QUEENS ? "Queens" : "Tango";
}

const char *gs_grid_game_name(GsGridGame game)
{
    return game == GS_GRID_QUEENS ? "queens" : "tango";
}

int gs_grid_board_step(const GsGrid *grid, int cell, int down, int right)
{
    int n = grid->size;
    return gs_surface_cell(grid->surface, n, n, cell / n + down, cell % n + right);
}

void gs_grid_board_init(GsGrid *grid, GsGridGame game, int size, GsSurface surface)
{
    *grid = (GsGrid){.game = game, .surface = surface, .size = size};
    for (int row = 0; game == GS_GRID_QUEENS && row < size; row++) {
        memset(&grid->regions[row * size], row, size);
        if (size <= 'Z' - 'A' + 1) {
            grid->labels[row][0] = (char)('A' + row);
        } else {
            (void)snprintf(grid->labels[row], sizeof grid->labels[row], "%d", row + 1);
        }
    }
}

GsStatus gs_grid_new(GsGridGame game, uint32_t size, GsSurface surface, GsGrid **grid,
                     GsError *error)
{
    *grid = NULL;
    if (game != GS_GRID_QUEENS && game != GS_GRID_TANGO) {
        return gs_error_set(error, GS_ERROR_INPUT, "the game must be Queens or Tango, not %d",
                            game);
    }
    if (!gs_grid_surface_name(surface)) {
        return gs_error_set(error, GS_ERROR_INPUT, "there is no surface %d", surface);
    }
    if (size < 1 || size > MAX_SIZE) {
        return gs_error_set(error, GS_ERROR_INPUT, "a board's size must be from 1 to %d, not %u",
                            MAX_SIZE, size);
    }
    if (game == GS_GRID_TANGO && size % 2) {
        return gs_error_set(
            error, GS_ERROR_INPUT,
            "a Tango board's size must be even, not %u: each row has as many suns as "
            "moons",
            size);
    }
    *grid = malloc(sizeof **grid);
    if (!*grid) {
        return gs_grid_fail_memory(error);
    }
    gs_grid_board_init(*grid, game, (int)size, surface);
    return GS_OK;
}

GsStatus gs_grid_copy(const GsGrid *grid, GsGrid **copy, GsError *error)
{
    *copy = malloc(sizeof **copy);
    if (!*copy) {
        return gs_grid_fail_memory(error);
    }
    **copy = *grid;
    return GS_OK;
}

void gs_grid_free(GsGrid *grid)
{
    free(grid);
}

GsGridGame gs_grid_game(const GsGrid *grid)
{
    return grid->game;
}

uint32_t gs_grid_size(const GsGrid *grid)
{
    return grid->size;
}

GsSurface gs_grid_surface(const GsGrid *grid)
{
    return grid->surface;
}

const char *gs_grid_name(const GsGrid *grid)
{
    return grid->name[0] ? grid->name : NULL;
}

static bool has_cell(const GsGrid *grid, uint32_t cell)
{
    return cell < (uint32_t)board_cells(grid);
}

const char *gs_grid_region(const GsGrid *grid, uint32_t cell)
{
    bool exists = grid->game == GS_GRID_QUEENS && has_cell(grid, cell);
    return exists ? grid->labels[grid->regions[cell]] : NULL;
}

char gs_grid_sign(const GsGrid *grid, uint32_t cell, bool below)
{
    return has_cell(grid, cell) ? grid->signs[below ? BELOW : RIGHT][cell] : 0;
}

GsMark gs_grid_mark(const GsGrid *grid, uint32_t cell)
{
    return has_cell(grid, cell) ? grid->marks[cell] : GS_MARK_OPEN;
}

GsStatus gs_grid_set_mark(GsGrid *grid, uint32_t cell, GsMark mark, GsError *error)
{
    if (!has_cell(grid, cell)) {
        return gs_error_set(error, GS_ERROR_INPUT, "the board's cells are 0 to %d, so it has no %u",
                            board_cells(grid) - 1, cell);
    }
    if (mark < GS_MARK_OPEN || mark > GS_MARK_FALSE) {
        return gs_error_set(error, GS_ERROR_INPUT, "there is no mark %d", mark);
    }
    grid->marks[cell] = (uint8_t)mark;
    return GS_OK;
}
