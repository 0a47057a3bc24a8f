/* Takuzu's rule: no two rows are equal, and no two columns.
 *
 * Two balanced lines are equal exactly if they have their suns in the same places. So for each pair
 * of lines, and each way to fill one, a constraint says that not all those places are suns. That
 * needs no cells but the board's, and every method takes it as it is. */
#include "takuzu.h"

bool gs_grid_takuzu(const GsGrid *grid)
{
    return grid->takuzu;
}

GsStatus gs_grid_set_takuzu(GsGrid *grid, bool takuzu, GsError *error)
{
    if (takuzu && grid->game != GS_GRID_TANGO) {
        return gs_error_set(error, GS_ERROR_INPUT, "Takuzu's rule is for Tango, not Queens");
    }
    if (takuzu && grid->size > GS_GRID_MAX_TAKUZU) {
        return gs_error_set(error, GS_ERROR_INPUT,
                            "under Takuzu's rule a board's size is at most %d, not %d",
                            GS_GRID_MAX_TAKUZU, grid->size);
    }
    grid->takuzu = takuzu;
    return GS_OK;
}

uint32_t gs_grid_line_marks(int n, const uint8_t *marks, int line, GsMark mark)
{
    uint32_t places = 0;
    for (int i = 0; i < n; i++) {
        places |= (uint32_t)(marks[line_cell(n, line, i)] == mark) << i;
    }
    return places;
}

bool gs_grid_find_equal_lines(const GsGrid *grid, int lines[2])
{
    int n = grid->size;
    for (int a = 0; grid->takuzu && a < 2 * n; a++) {
        uint32_t suns = gs_grid_line_marks(n, grid->marks, a, GS_MARK_TRUE);
        uint32_t moons = gs_grid_line_marks(n, grid->marks, a, GS_MARK_FALSE);
        for (int b = a + 1; b % n && __builtin_popcount(suns | moons) == n; b++) {
            if (gs_grid_line_marks(n, grid->marks, b, GS_MARK_TRUE) == suns &&
                gs_grid_line_marks(n, grid->marks, b, GS_MARK_FALSE) == moons) {
                lines[0] = a;
                lines[1] = b;
                return true;
            }
        }
    }
    return false;
}

static bool can_fill_line(int n, uint32_t suns)
{
    uint32_t moons = ~suns & ((1U << n) - 1);
    return 2 * __builtin_popcount(suns) == n && !(suns & suns >> 1 & suns >> 2) &&
           !(moons & moons >> 1 & moons >> 2);
}

static GsStatus forbid(GsPuzzle *puzzle, int n, int a, int b, uint32_t suns, GsError *error)
{
    GsLiteral cells[GS_GRID_MAX_TAKUZU];
    int count = 0;
    for (; suns; suns &= suns - 1) {
        cells[count++] = line_cell(n, a, __builtin_ctz(suns));
        cells[count++] = line_cell(n, b, __builtin_ctz(suns));
    }
    return gs_puzzle_add(puzzle, cells, count, 0, count - 1, error);
}

GsStatus gs_grid_add_takuzu(const GsGrid *grid, GsPuzzle *puzzle, GsError *error)
{
    int n = grid->size;
    GsStatus status = GS_OK;
    for (uint32_t suns = 0; grid->takuzu && suns < 1U << n; suns++) {
        for (int a = 0; a < 2 * n && can_fill_line(n, suns); a++) {
            for (int b = a + 1; b % n && status == GS_OK; b++) {
                status = forbid(puzzle, n, a, b, suns, error);
            }
        }
    }
    return status;
}
