/* The rules of Queens and Tango, and a board as a GsPuzzle. */
#include "rules.h"

#include "takuzu.h"

typedef struct {
    const GsGrid *grid;
    RuleFunc visit;
    void *data;
} Lister;

static bool give(const Lister *lister, Rule rule)
{
    return lister->visit(&rule, lister->data);
}

static bool list_lines(const Lister *lister, RuleKind kind)
{
    int n = lister->grid->size;
    int share = lister->grid->game == GS_GRID_QUEENS ? 1 : n / 2;
    GsLiteral cells[MAX_SIZE];
    for (int line = 0; line < n; line++) {
        for (int i = 0; i < n; i++) {
            cells[i] = kind == RULE_ROW ? line * n + i : i * n + line;
        }
        if (!give(lister, (Rule){kind, line, n, share, share, cells})) {
            return false;
        }
    }
    return true;
}

static bool list_regions(const Lister *lister)
{
    const GsGrid *grid = lister->grid;
    int starts[MAX_SIZE + 1] = {0};
    GsLiteral sorted[MAX_CELLS];
    for (int cell = 0; cell < board_cells(grid); cell++) {
        starts[grid->regions[cell]]++;
    }
    for (int region = 1; region <= grid->size; region++) {
        starts[region] += starts[region - 1];
    }
    for (int cell = board_cells(grid) - 1; cell >= 0; cell--) {
        sorted[--starts[grid->regions[cell]]] = cell;
    }
    for (int region = 0; region < grid->size; region++) {
        int count = starts[region + 1] - starts[region];
        if (!give(lister, (Rule){RULE_REGION, region, count, 1, 1, &sorted[starts[region]]})) {
            return false;
        }
    }
    return true;
}

/* Drops repeats, which arise where gluing brings a cell next to itself. 0 if a cell is missing. */
static int keep_distinct(GsLiteral *cells, int count)
{
    int kept = 0;
    for (int i = 0; i < count; i++) {
        if (cells[i] < 0) {
            return 0;
        }
        int earlier = 0;
        while (earlier < kept && cells[earlier] != cells[i]) {
            earlier++;
        }
        if (earlier == kept) {
            cells[kept++] = cells[i];
        }
    }
    return kept;
}

/* No two queens touch if each 2x2 block has at most one. That takes half as many rules as one for
 * each diagonal pair. */
static bool list_blocks(const Lister *lister)
{
    const GsGrid *grid = lister->grid;
    int n = grid->size;
    for (int row = 0, cell = 0; row < n; row++) {
        for (int col = 0; col < n; col++, cell++) {
            GsLiteral block[] = {cell, cell + 1, cell + n, cell + n + 1};
            int count = 4;
            if (row == n - 1 || col == n - 1) {
                for (int i = 1; i < 4; i++) {
                    block[i] = gs_surface_cell(grid->surface, n, n, row + i / 2, col + i % 2);
                }
                count = keep_distinct(block, 4);
            }
            if (count > 1 && !give(lister, (Rule){RULE_TOUCH, 0, count, 0, 1, block})) {
                return false;
            }
        }
    }
    return true;
}

/* A triple that repeats a cell wraps round a line of two cells. It is left out, as the line's sum
 * implies it. */
static bool list_triples(const Lister *lister, Side side)
{
    const GsGrid *grid = lister->grid;
    int down = side == BELOW;
    for (int cell = 0; cell < board_cells(grid); cell++) {
        GsLiteral three[] = {cell, board_next(grid, cell, side),
                             gs_grid_board_step(grid, cell, 2 * down, 2 * !down)};
        if (keep_distinct(three, 3) == 3 && !give(lister, (Rule){RULE_TRIPLE, 0, 3, 1, 2, three})) {
            return false;
        }
    }
    return true;
}

static bool list_signs(const Lister *lister, Side side)
{
    const GsGrid *grid = lister->grid;
    for (int cell = 0; cell < board_cells(grid); cell++) {
        if (grid->signs[side][cell]) {
            bool same = grid->signs[side][cell] == '=';
            int next = board_next(grid, cell, side);
            GsLiteral pair[] = {cell, same ? ~next : next};
            if (!give(lister, (Rule){same ? RULE_SAME : RULE_DIFFER, 0, 2, 1, 1, pair})) {
                return false;
            }
        }
    }
    return true;
}

bool gs_grid_rules_list(const GsGrid *grid, RuleFunc visit, void *data)
{
    const Lister *lister = &(Lister){grid, visit, data};
    if (!list_lines(lister, RULE_ROW) || !list_lines(lister, RULE_COLUMN)) {
        return false;
    }
    if (grid->game == GS_GRID_QUEENS) {
        return list_regions(lister) && list_blocks(lister);
    }
    return list_signs(lister, RIGHT) && list_signs(lister, BELOW) && list_triples(lister, RIGHT) &&
           list_triples(lister, BELOW);
}

typedef struct {
    GsPuzzle *puzzle;
    GsError *error;
    GsStatus status;
} Builder;

static bool add_rule(const Rule *rule, void *data)
{
    Builder *builder = data;
    builder->status = gs_puzzle_add(builder->puzzle, rule->literals, rule->count, rule->lo,
                                    rule->hi, builder->error);
    return builder->status == GS_OK;
}

/* printf() would take longer than solving a small board does. */
static char *put_index(char *to, int number)
{
    *to++ = '_';
    if (number >= 10) {
        *to++ = (char)('0' + number / 10);
    }
    *to++ = (char)('0' + number % 10);
    *to = '\0';
    return to;
}

static GsStatus describe_cells(const GsGrid *grid, GsPuzzle *puzzle, GsError *error)
{
    GsStatus status = GS_OK;
    char name[sizeof "x_64_64"] = "x";
    for (int row = 0, cell = 0; row < grid->size; row++) {
        char *end = put_index(name + 1, row + 1);
        for (int col = 0; col < grid->size && status == GS_OK; col++, cell++) {
            put_index(end, col + 1);
            status = gs_puzzle_name(puzzle, cell, name, error);
            if (status == GS_OK && grid->marks[cell]) {
                status = gs_puzzle_mark(puzzle, cell, grid->marks[cell], error);
            }
        }
    }
    return status;
}

GsStatus gs_grid_puzzle(const GsGrid *grid, GsPuzzle **puzzle, GsError *error)
{
    Builder builder = {.error = error};
    builder.status = gs_puzzle_new(board_cells(grid), &builder.puzzle, error);
    if (builder.status == GS_OK && gs_grid_rules_list(grid, add_rule, &builder)) {
        builder.status = gs_grid_add_takuzu(grid, builder.puzzle, error);
    }
    if (builder.status == GS_OK) {
        builder.status = describe_cells(grid, builder.puzzle, error);
    }
    if (builder.status != GS_OK) {
        g_clear_pointer(&builder.puzzle, gs_puzzle_free);
    }
    *puzzle = builder.puzzle;
    return builder.status;
}
