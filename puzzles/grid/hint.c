/* Hints. The solver says whether the marks can stand; the ladder then finds the next step. */
#include "logic/logic.h"

#include <stdlib.h>

typedef struct {
    const GsGrid *grid;
    Watch watch;
    GsPuzzle *puzzle;
    Logic *logic;
    GsGridHint hint;
    GString *reason;
    GsLiteral cells[MAX_CELLS];
    uint8_t solution[MAX_CELLS], other[MAX_CELLS];
} Adviser;

static bool is_solvable(Adviser *adviser, uint8_t *solution)
{
    return gs_grid_watch_solve(&adviser->watch, adviser->puzzle, 1, solution) > 0;
}

/* Whether a solution is certain not to exist, which a failed search does not show. */
static bool is_unsolvable(Adviser *adviser, uint8_t *solution)
{
    return !is_solvable(adviser, solution) && adviser->watch.status == GS_OK;
}

static void put_mark(Adviser *adviser, int cell, GsMark mark)
{
    gs_puzzle_mark(adviser->puzzle, cell, mark, NULL);
}

static void put_marks(Adviser *adviser, bool present)
{
    for (int cell = 0; cell < board_cells(adviser->grid); cell++) {
        put_mark(adviser, cell, present ? adviser->grid->marks[cell] : GS_MARK_OPEN);
    }
}

static void blame(Adviser *adviser, int cell)
{
    adviser->cells[adviser->hint.count++] =
        literal_of(cell, adviser->grid->marks[cell] == GS_MARK_TRUE);
}

static bool agrees(const Adviser *adviser, int cell)
{
    GsMark mark = adviser->grid->marks[cell];
    return mark == GS_MARK_OPEN || mark == mark_of(adviser->solution[cell]);
}

/* A mark that no solution has, whatever the others are. Queens come before crosses. */
static bool blame_one_alone(Adviser *adviser)
{
    const GsGrid *grid = adviser->grid;
    for (int i = 0; i < 2 * board_cells(grid) && !adviser->hint.count; i++) {
        int cell = i % board_cells(grid);
        if (grid->marks[cell] == mark_of(i == cell) && !agrees(adviser, cell)) {
            put_mark(adviser, cell, grid->marks[cell]);
            if (is_unsolvable(adviser, NULL)) {
                blame(adviser, cell);
            }
            put_mark(adviser, cell, GS_MARK_OPEN);
        }
    }
    return adviser->hint.count > 0;
}

/* Puts the marks down in turn, and blames those that leave no solution. */
static void blame_latecomers(Adviser *adviser)
{
    int cells = board_cells(adviser->grid);
    for (int cell = 0; cell < cells; cell++) {
        put_mark(adviser, cell, adviser->grid->marks[cell]);
        if (agrees(adviser, cell)) {
            continue;
        }
        if (is_solvable(adviser, adviser->other)) {
            memcpy(adviser->solution, adviser->other, cells);
        } else {
            put_mark(adviser, cell, GS_MARK_OPEN);
            blame(adviser, cell);
        }
    }
}

/* Each mark without which the others can stand. */
static bool blame_each_key(Adviser *adviser)
{
    put_marks(adviser, true);
    for (int cell = 0; cell < board_cells(adviser->grid); cell++) {
        put_mark(adviser, cell, GS_MARK_OPEN);
        if (adviser->grid->marks[cell] && is_solvable(adviser, NULL)) {
            blame(adviser, cell);
        }
        put_mark(adviser, cell, adviser->grid->marks[cell]);
    }
    put_marks(adviser, false);
    return adviser->hint.count > 0;
}

static void say_mark(const Adviser *adviser, const char *after)
{
    static const char *const nouns[][2] = {
        [GS_GRID_QUEENS] = {"cross", "queen"}, [GS_GRID_TANGO] = {"moon", "sun"}};
    GsLiteral mark = adviser->cells[0];
    g_string_append_printf(adviser->reason, "The %s at ", nouns[adviser->grid->game][mark >= 0]);
    gs_grid_say_cell(adviser->grid, literal_cell(mark), adviser->reason);
    g_string_append_printf(adviser->reason, " is wrong: %s.", after);
}

/* Tango does not tell its givens from a player's marks, and any one mark alone can stand. */
static void find_wrong_marks(Adviser *adviser)
{
    GString *reason = adviser->reason;
    put_marks(adviser, false);
    if (!is_solvable(adviser, adviser->solution)) {
        adviser->hint.kind = GS_GRID_HINT_UNSOLVABLE;
        g_string_append(reason, "This board has no solution, whatever is marked on it.");
        return;
    }
    adviser->hint.kind = GS_GRID_HINT_WRONG;
    int broken = gs_grid_logic_spread(adviser->logic, 0, (Reach){NO_RULE, 0});
    if (broken != NO_RULE) {
        gs_grid_say_broken(adviser->logic, broken, reason);
        g_string_append(reason, ". ");
    }
    if (adviser->grid->game == GS_GRID_QUEENS && blame_one_alone(adviser)) {
        say_mark(adviser, "no solution has it");
        return;
    }
    bool each = blame_each_key(adviser);
    if (each && adviser->hint.count == 1) {
        say_mark(adviser, "it is the only mark whose removal leaves a solution");
        return;
    }
    if (!each) {
        blame_latecomers(adviser);
    }
    g_string_append_printf(reason, "%s wrong. Taking back %s of ",
                           each ? "A mark is" : "Several marks are", each ? "any one" : "all");
    gs_grid_say_cells(adviser->grid, adviser->cells, (int)adviser->hint.count, reason);
    g_string_append(reason, " leaves a solution.");
}

/* Each other solution that turns up clears all the cells in which it differs. */
static void search_forced_cell(Adviser *adviser)
{
    const GsGrid *grid = adviser->grid;
    bool varies[MAX_CELLS] = {false};
    int chosen = -1;
    for (int cell = 0; cell < board_cells(grid) && !adviser->hint.difficulty; cell++) {
        if (grid->marks[cell] || varies[cell]) {
            continue;
        }
        put_mark(adviser, cell, mark_of(!adviser->solution[cell]));
        bool forced = is_unsolvable(adviser, adviser->other);
        put_mark(adviser, cell, GS_MARK_OPEN);
        for (int i = 0; !forced && i < board_cells(grid); i++) {
            varies[i] |= adviser->other[i] != adviser->solution[i];
        }
        chosen = forced || chosen < 0 ? cell : chosen;
        adviser->hint.difficulty = forced ? GS_GRID_SEARCH : GS_GRID_ANY;
    }
    bool forced = adviser->hint.difficulty;
    adviser->hint.kind = forced ? GS_GRID_HINT_FORCED : GS_GRID_HINT_CHOICE;
    adviser->cells[adviser->hint.count++] = literal_of(chosen, adviser->solution[chosen]);
    g_string_append(adviser->reason,
                    forced ? "No short argument settles a cell, but a search shows that "
                           : "No cell is forced, as there are several solutions. In one of them ");
    gs_grid_say_cell(grid, chosen, adviser->reason);
    g_string_append_printf(adviser->reason, " is %s.",
                           gs_grid_value_phrase(grid, adviser->solution[chosen]));
}

/* Queens is solved with its last queen, whatever has been crossed out. */
static bool is_solved(const Adviser *adviser)
{
    const GsGrid *grid = adviser->grid;
    for (int cell = 0; cell < board_cells(grid); cell++) {
        if (!grid->marks[cell] && (grid->game == GS_GRID_TANGO || adviser->solution[cell])) {
            return false;
        }
    }
    return true;
}

static void advise(Adviser *adviser)
{
    Logic *logic = adviser->logic;
    gs_grid_logic_load(logic, adviser->grid);
    if (!is_solvable(adviser, adviser->solution)) {
        find_wrong_marks(adviser);
        return;
    }
    if (is_solved(adviser)) {
        adviser->hint.kind = GS_GRID_HINT_SOLVED;
        g_string_append(adviser->reason, "The board is solved.");
        return;
    }
    GsGridDifficulty difficulty = gs_grid_logic_find_step(logic);
    if (difficulty == GS_GRID_SEARCH) {
        search_forced_cell(adviser);
        return;
    }
    adviser->hint.difficulty = difficulty;
    adviser->hint.count = logic->best.count;
    memcpy(adviser->cells, logic->best.literals, logic->best.count * sizeof(GsLiteral));
    gs_grid_say_step(logic, adviser->reason);
}

static GsStatus pack(const Adviser *adviser, GsGridHint **hint, GsError *error)
{
    size_t size = adviser->hint.count * sizeof(GsLiteral);
    GsGridHint *made = malloc(sizeof *made + size + adviser->reason->len + 1);
    if (!made) {
        return gs_grid_fail_memory(error);
    }
    char *reason = (char *)(made + 1) + size;
    *made = adviser->hint;
    made->cells = memcpy(made + 1, adviser->cells, size);
    made->reason = memcpy(reason, adviser->reason->str, adviser->reason->len + 1);
    reason[0] = g_ascii_toupper(reason[0]);
    *hint = made;
    return GS_OK;
}

GsStatus gs_grid_hint(const GsGrid *grid, const GsOptions *options, GsGridHint **hint,
                      GsError *error)
{
    *hint = NULL;
    Adviser adviser = {.grid = grid, .hint.struct_size = sizeof(GsGridHint)};
    Watch *watch = &adviser.watch;
    if (!gs_grid_watch_begin(watch, options, "deducing", error) ||
        !gs_grid_watch_check(watch, gs_grid_puzzle(grid, &adviser.puzzle, error))) {
        return watch->status;
    }
    adviser.reason = g_string_new(NULL);
    adviser.logic = gs_grid_logic_new(grid->size, watch);
    if (adviser.logic) {
        advise(&adviser);
    }
    if (watch->status == GS_OK) {
        watch->status = pack(&adviser, hint, error);
    }
    free(adviser.logic);
    g_string_free(adviser.reason, TRUE);
    gs_puzzle_free(adviser.puzzle);
    return watch->status;
}
