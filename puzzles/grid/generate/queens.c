/* Making a Queens puzzle. At first one region holds all but the other queens' cells. Cells then
 * pass from larger regions to smaller neighbours. */
#include "generator.h"

enum { SHUFFLES = 2000, WANDERS_A_CELL = 4 };

typedef struct {
    Maker *maker;
    GsGrid *grid;
    int queens[MAX_SIZE], sizes[MAX_SIZE]; /* by region */
    int16_t sides[MAX_CELLS][4];           /* a cell's neighbours, or -1 */
    uint64_t refused[MAX_CELLS];           /* the regions that could not take a cell */
} Land;

static bool queens_touch(const Land *land, const int *columns)
{
    int n = land->grid->size;
    for (int row = 0; row < n; row++) {
        for (int around = 0; around < 9; around++) {
            int near = gs_grid_board_step(land->grid, row * n + columns[row], around / 3 - 1,
                                          around % 3 - 1);
            if (near >= 0 && near / n != row && near % n == columns[near / n]) {
                return true;
            }
        }
    }
    return false;
}

/* About one order in eight will do, unless the board is tiny. The solver then has the last word. */
static bool place_queens(Land *land)
{
    Maker *maker = land->maker;
    const GsGrid *grid = land->grid;
    int n = grid->size;
    int columns[MAX_SIZE];
    for (int row = 0; row < n; row++) {
        columns[row] = row;
    }
    for (int tries = 0; tries == 0 || queens_touch(land, columns); tries++) {
        gs_grid_maker_shuffle(maker, columns, n);
        g_autoptr(GsPuzzle) puzzle = NULL;
        Watch *watch = &maker->watch;
        if (tries == SHUFFLES &&
            !(gs_grid_watch_check(watch, gs_grid_puzzle(grid, &puzzle, watch->error)) &&
              gs_grid_watch_solve(watch, puzzle, 1, NULL))) {
            return watch->status == GS_OK &&
                   gs_grid_watch_check(watch,
                                       gs_grid_fail(watch->error, GS_ERROR_INPUT,
                                                    "no puzzle of size %d exists on %s: some two "
                                                    "queens would always touch",
                                                    n, gs_grid_surface_phrase(grid->surface)));
        }
    }
    for (int row = 0; row < n; row++) {
        land->queens[row] = row * n + columns[row];
    }
    gs_grid_maker_shuffle(maker, land->queens, n);
    return true;
}

static void lay_out(Land *land)
{
    GsGrid *grid = land->grid;
    memset(grid->regions, 0, board_cells(grid));
    for (int region = 0; region < grid->size; region++) {
        grid->regions[land->queens[region]] = region;
    }
    for (int cell = 0; cell < board_cells(grid); cell++) {
        land->sizes[grid->regions[cell]]++;
        for (int side = 0; side < 4; side++) {
            int step = side < 2 ? 1 : -1;
            land->sides[cell][side] =
                gs_grid_board_step(grid, cell, side % 2 * step, !(side % 2) * step);
        }
    }
}

static bool is_connected(const Land *land, int region)
{
    bool seen[MAX_CELLS];
    int16_t queue[MAX_CELLS];
    memset(seen, 0, board_cells(land->grid));
    int count = 0;
    queue[count++] = land->queens[region];
    seen[queue[0]] = true;
    for (int i = 0; i < count; i++) {
        for (int side = 0; side < 4; side++) {
            int next = land->sides[queue[i]][side];
            if (next >= 0 && !seen[next] && land->grid->regions[next] == region) {
                seen[next] = true;
                queue[count++] = next;
            }
        }
    }
    return count == land->sizes[region];
}

static void hand_over(Land *land, int cell, int region)
{
    land->sizes[land->grid->regions[cell]]--;
    land->sizes[region]++;
    land->grid->regions[cell] = region;
}

static bool try_move(Land *land, int cell, int region)
{
    int giver = land->grid->regions[cell];
    hand_over(land, cell, region);
    bool kept = is_connected(land, giver) && gs_grid_maker_accepts(land->maker, cell, cell);
    if (!kept) {
        hand_over(land, cell, giver);
    }
    return kept;
}

/* A cell beside a region, from one that has at least `least` cells; or -1. One that it touches on
 * several sides is likelier, which keeps shapes compact. */
static int choose_cell(Land *land, int region, int least)
{
    const GsGrid *grid = land->grid;
    int chosen = -1;
    int weights = 0;
    for (int cell = 0; cell < board_cells(grid); cell++) {
        int giver = grid->regions[cell];
        if (giver == region || land->sizes[giver] < least || cell == land->queens[giver] ||
            land->refused[cell] >> region & 1) {
            continue;
        }
        int sides = 0;
        for (int side = 0; side < 4; side++) {
            int next = land->sides[cell][side];
            sides += next >= 0 && grid->regions[next] == region;
        }
        weights += sides * sides;
        chosen = sides && gs_grid_maker_pick(land->maker, weights) < sides * sides ? cell : chosen;
    }
    return chosen;
}

static void even_out(Land *land)
{
    for (bool moving = true; moving && land->maker->watch.status == GS_OK;) {
        moving = false;
        for (int region = 0; region < land->grid->size; region++) {
            int cell = choose_cell(land, region, land->sizes[region] * 3 / 2 + 2);
            if (cell >= 0 && !try_move(land, cell, region)) {
                land->refused[cell] |= UINT64_C(1) << region;
            }
            moving |= cell >= 0;
        }
    }
}

/* Moves at random until the board is hard enough. */
static void wander(Land *land)
{
    Maker *maker = land->maker;
    memset(land->refused, 0, sizeof land->refused);
    bool done = gs_grid_maker_rate(maker) == maker->wanted;
    for (int i = 0; i < WANDERS_A_CELL * board_cells(land->grid) && !done; i++) {
        int region = gs_grid_maker_pick(maker, land->grid->size);
        int cell = choose_cell(land, region, 3);
        done =
            cell >= 0 && try_move(land, cell, region) && gs_grid_maker_rate(maker) == maker->wanted;
        done |= maker->watch.status != GS_OK;
    }
}

static void renumber_in_reading_order(GsGrid *grid)
{
    uint8_t numbers[MAX_SIZE] = {0}; /* from 1 */
    int count = 0;
    for (int cell = 0; cell < board_cells(grid); cell++) {
        uint8_t *number = &numbers[grid->regions[cell]];
        *number = *number ? *number : ++count;
        grid->regions[cell] = *number - 1;
    }
}

void gs_grid_make_queens(Maker *maker)
{
    Land land = {.maker = maker, .grid = maker->grid};
    if (place_queens(&land)) {
        lay_out(&land);
        even_out(&land);
        wander(&land);
        renumber_in_reading_order(maker->grid);
    }
}
