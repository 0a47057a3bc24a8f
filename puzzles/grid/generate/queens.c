/* Making a Queens puzzle. At first one region holds all but the other queens' cells. Cells then
 * pass from larger regions to smaller neighbours. */
#include "generator.h"

enum { SHUFFLES = 2000, STEPS_PER_CELL = 4 };

typedef struct {
    Generator *generator;
    GsGrid *grid;
    int queens[MAX_SIZE], sizes[MAX_SIZE]; /* by region */
    int16_t sides[MAX_CELLS][4];           /* a cell's neighbours, or -1 */
    uint64_t refused[MAX_CELLS];           /* the regions that could not take a cell */
} Partition;

static bool queens_touch(const Partition *partition, const int *columns)
{
    int n = partition->grid->size;
    for (int row = 0; row < n; row++) {
        for (int around = 0; around < 9; around++) {
            int near = gs_grid_board_step(partition->grid, row * n + columns[row], around / 3 - 1,
                                          around % 3 - 1);
            if (near >= 0 && near / n != row && near % n == columns[near / n]) {
                return true;
            }
        }
    }
    return false;
}

/* Shuffles the columns until no two queens touch, which about one order in eight achieves. On a
 * tiny board none may, so after many shuffles the solver is asked whether any order can. */
static bool place_queens(Partition *partition)
{
    Generator *generator = partition->generator;
    const GsGrid *grid = partition->grid;
    int n = grid->size;
    int columns[MAX_SIZE];
    for (int row = 0; row < n; row++) {
        columns[row] = row;
    }
    for (int tries = 0; tries == 0 || queens_touch(partition, columns); tries++) {
        gs_grid_shuffle(generator, columns, n);
        g_autoptr(GsPuzzle) puzzle =
            tries == SHUFFLES ? gs_grid_constraints(&generator->run, grid) : NULL;
        if (tries == SHUFFLES && !gs_grid_solutions(&generator->run, puzzle, 1, NULL)) {
            return gs_run_fail(
                &generator->run, GS_ERROR_INPUT,
                "no puzzle of size %d exists on %s: some two queens would always touch", n,
                gs_grid_surface_phrase(grid->surface));
        }
    }
    for (int row = 0; row < n; row++) {
        partition->queens[row] = row * n + columns[row];
    }
    gs_grid_shuffle(generator, partition->queens, n);
    return true;
}

static void lay_out(Partition *partition)
{
    GsGrid *grid = partition->grid;
    memset(grid->regions, 0, board_cells(grid));
    for (int region = 0; region < grid->size; region++) {
        grid->regions[partition->queens[region]] = region;
    }
    for (int cell = 0; cell < board_cells(grid); cell++) {
        partition->sizes[grid->regions[cell]]++;
        for (int side = 0; side < 4; side++) {
            int step = side < 2 ? 1 : -1;
            partition->sides[cell][side] =
                gs_grid_board_step(grid, cell, side % 2 * step, !(side % 2) * step);
        }
    }
}

static bool is_connected(const Partition *partition, int region)
{
    bool seen[MAX_CELLS];
    int16_t queue[MAX_CELLS];
    memset(seen, 0, board_cells(partition->grid));
    int count = 0;
    queue[count++] = partition->queens[region];
    seen[queue[0]] = true;
    for (int i = 0; i < count; i++) {
        for (int side = 0; side < 4; side++) {
            int next = partition->sides[queue[i]][side];
            if (next >= 0 && !seen[next] && partition->grid->regions[next] == region) {
                seen[next] = true;
                queue[count++] = next;
            }
        }
    }
    return count == partition->sizes[region];
}

static void move_cell(Partition *partition, int cell, int region)
{
    partition->sizes[partition->grid->regions[cell]]--;
    partition->sizes[region]++;
    partition->grid->regions[cell] = region;
}

static bool try_move(Partition *partition, int cell, int region)
{
    int donor = partition->grid->regions[cell];
    move_cell(partition, cell, region);
    bool kept = is_connected(partition, donor) &&
                gs_grid_is_still_deducible(partition->generator, cell, cell);
    if (!kept) {
        move_cell(partition, cell, donor);
    }
    return kept;
}

/* Picks a cell next to `region` that belongs to a region of at least `least` cells; -1 if there is
 * none. A cell that touches `region` on several sides is likelier, which keeps shapes compact. */
static int choose_cell(Partition *partition, int region, int least)
{
    const GsGrid *grid = partition->grid;
    int chosen = -1;
    int weights = 0;
    for (int cell = 0; cell < board_cells(grid); cell++) {
        int donor = grid->regions[cell];
        if (donor == region || partition->sizes[donor] < least ||
            cell == partition->queens[donor] || partition->refused[cell] >> region & 1) {
            continue;
        }
        int sides = 0;
        for (int side = 0; side < 4; side++) {
            int next = partition->sides[cell][side];
            sides += next >= 0 && grid->regions[next] == region;
        }
        weights += sides * sides;
        chosen = sides && gs_grid_random_below(partition->generator, weights) < sides * sides
                     ? cell
                     : chosen;
    }
    return chosen;
}

static void even_out(Partition *partition)
{
    for (bool moving = true; moving && gs_run_ok(&partition->generator->run);) {
        moving = false;
        for (int region = 0; region < partition->grid->size; region++) {
            int cell = choose_cell(partition, region, partition->sizes[region] * 3 / 2 + 2);
            if (cell >= 0 && !try_move(partition, cell, region)) {
                partition->refused[cell] |= UINT64_C(1) << region;
            }
            moving |= cell >= 0;
        }
    }
}

/* Moves random cells between regions until the board is hard enough. */
static void random_walk(Partition *partition)
{
    Generator *generator = partition->generator;
    memset(partition->refused, 0, sizeof partition->refused);
    bool done = gs_grid_rate(generator) == generator->wanted;
    for (int i = 0; i < STEPS_PER_CELL * board_cells(partition->grid) && !done; i++) {
        int region = gs_grid_random_below(generator, partition->grid->size);
        int cell = choose_cell(partition, region, 3);
        done = cell >= 0 && try_move(partition, cell, region) &&
               gs_grid_rate(generator) == generator->wanted;
        done |= !gs_run_ok(&generator->run);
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

void gs_grid_make_queens(Generator *generator)
{
    Partition partition = {.generator = generator, .grid = generator->grid};
    if (place_queens(&partition)) {
        lay_out(&partition);
        even_out(&partition);
        random_walk(&partition);
        renumber_in_reading_order(generator->grid);
    }
}
