/* Hints. The solver says whether the marks fit a solution; logic/ then finds the easiest deduction.
 */
#include "logic/logic.h"
#include "takuzu.h"

#include <stdlib.h>

typedef struct {
    const GsGrid *grid;
    GsRun run;
    GsPuzzle *puzzle;
    Logic *logic;
    GsGridHint hint;
    GString *reason;
    GsLiteral cells[MAX_CELLS];
    uint8_t solution[MAX_CELLS], other[MAX_CELLS];
} HintFinder;

static bool is_solvable(HintFinder *finder, uint8_t *solution)
{
    return gs_grid_solutions(&finder->run, finder->puzzle, 1, solution) > 0;
}

/* Whether a solution is certain not to exist, which a failed search does not show. */
static bool is_unsolvable(HintFinder *finder, uint8_t *solution)
{
    return !is_solvable(finder, solution) && gs_run_ok(&finder->run);
}

static void put_mark(HintFinder *finder, int cell, GsMark mark)
{
    gs_puzzle_mark(finder->puzzle, cell, mark, NULL);
}

static void put_marks(HintFinder *finder, bool present)
{
    for (int cell = 0; cell < board_cells(finder->grid); cell++) {
        put_mark(finder, cell, present ? finder->grid->marks[cell] : GS_MARK_OPEN);
    }
}

static void blame(HintFinder *finder, int cell)
{
    finder->cells[finder->hint.count++] =
        literal_of(cell, finder->grid->marks[cell] == GS_MARK_TRUE);
}

static bool agrees(const HintFinder *finder, int cell)
{
    GsMark mark = finder->grid->marks[cell];
    return mark == GS_MARK_OPEN || mark == mark_of(finder->solution[cell]);
}

/* Blames one mark that no solution has, even with the others removed. Queens are tried first. */
static bool blame_one_alone(HintFinder *finder)
{
    const GsGrid *grid = finder->grid;
    for (int i = 0; i < 2 * board_cells(grid) && !finder->hint.count; i++) {
        int cell = i % board_cells(grid);
        if (grid->marks[cell] == mark_of(i == cell) && !agrees(finder, cell)) {
            put_mark(finder, cell, grid->marks[cell]);
            if (is_unsolvable(finder, NULL)) {
                blame(finder, cell);
            }
            put_mark(finder, cell, GS_MARK_OPEN);
        }
    }
    return finder->hint.count > 0;
}

/* Puts the marks down in turn, and blames those that leave no solution. */
static void blame_in_order(HintFinder *finder)
{
    int cells = board_cells(finder->grid);
    for (int cell = 0; cell < cells; cell++) {
        put_mark(finder, cell, finder->grid->marks[cell]);
        if (agrees(finder, cell)) {
            continue;
        }
        if (is_solvable(finder, finder->other)) {
            memcpy(finder->solution, finder->other, cells);
        } else {
            put_mark(finder, cell, GS_MARK_OPEN);
            blame(finder, cell);
        }
    }
}

/* Blames each mark whose removal alone makes the board solvable. */
static bool blame_each_removable(HintFinder *finder)
{
    put_marks(finder, true);
    for (int cell = 0; cell < board_cells(finder->grid); cell++) {
        put_mark(finder, cell, GS_MARK_OPEN);
        if (finder->grid->marks[cell] && is_solvable(finder, NULL)) {
            blame(finder, cell);
        }
        put_mark(finder, cell, finder->grid->marks[cell]);
    }
    put_marks(finder, false);
    return finder->hint.count > 0;
}

static void say_mark(const HintFinder *finder, const char *after)
{
    static const char *const nouns[][2] = {
        [GS_GRID_QUEENS] = {"cross", "queen"}, [GS_GRID_TANGO] = {"moon", "sun"}};
    GsLiteral mark = finder->cells[0];
    g_string_append_printf(finder->reason, "The %s at ", nouns[finder->grid->game][mark >= 0]);
    gs_grid_say_cell(finder->grid, literal_cell(mark), finder->reason);
    g_string_append_printf(finder->reason, " is wrong: %s.", after);
}

/* Explains a board that has no solution with its marks. A Tango board does not say which marks were
 * given, and any single mark fits some solution, so only Queens can blame a mark on its own. */
static void find_wrong_marks(HintFinder *finder)
{
    GString *reason = finder->reason;
    put_marks(finder, false);
    if (!is_solvable(finder, finder->solution)) {
        finder->hint.kind = GS_GRID_HINT_UNSOLVABLE;
        g_string_append(reason, "This board has no solution, whatever is marked on it.");
        return;
    }
    finder->hint.kind = GS_GRID_HINT_WRONG;
    int broken = gs_grid_logic_propagate(finder->logic, 0, (Reach){NO_RULE, 0});
    int lines[2];
    if (broken != NO_RULE) {
        gs_grid_say_broken(finder->logic, broken, reason);
        g_string_append(reason, ". ");
    } else if (gs_grid_find_equal_lines(finder->grid, lines)) {
        int n = finder->grid->size;
        g_string_append_printf(reason, "%s %d and %d are the same. ",
                               lines[0] < n ? "Rows" : "Columns", lines[0] % n + 1,
                               lines[1] % n + 1);
    }
    if (finder->grid->game == GS_GRID_QUEENS && blame_one_alone(finder)) {
        say_mark(finder, "no solution has it");
        return;
    }
    bool each = blame_each_removable(finder);
    if (each && finder->hint.count == 1) {
        say_mark(finder, "it is the only mark whose removal leaves a solution");
        return;
    }
    if (!each) {
        blame_in_order(finder);
    }
    g_string_append_printf(reason, "%s wrong. Taking back %s of ",
                           each ? "A mark is" : "Several marks are", each ? "any one" : "all");
    gs_grid_say_cells(finder->grid, finder->cells, (int)finder->hint.count, reason);
    g_string_append(reason, " leaves a solution.");
}

/* Searches for a cell that is the same in all solutions. Every further solution that is found rules
 * out all the cells in which it differs from the first. */
static void search_forced_cell(HintFinder *finder)
{
    const GsGrid *grid = finder->grid;
    bool varies[MAX_CELLS] = {false};
    int chosen = -1;
    for (int cell = 0; cell < board_cells(grid) && !finder->hint.difficulty; cell++) {
        if (grid->marks[cell] || varies[cell]) {
            continue;
        }
        put_mark(finder, cell, mark_of(!finder->solution[cell]));
        bool forced = is_unsolvable(finder, finder->other);
        put_mark(finder, cell, GS_MARK_OPEN);
        for (int i = 0; !forced && i < board_cells(grid); i++) {
            varies[i] |= finder->other[i] != finder->solution[i];
        }
        chosen = forced || chosen < 0 ? cell : chosen;
        finder->hint.difficulty = forced ? GS_GRID_SEARCH : GS_GRID_ANY;
    }
    bool forced = finder->hint.difficulty;
    finder->hint.kind = forced ? GS_GRID_HINT_FORCED : GS_GRID_HINT_CHOICE;
    finder->cells[finder->hint.count++] = literal_of(chosen, finder->solution[chosen]);
    g_string_append(finder->reason,
                    forced ? "No short argument settles a cell, but a search shows that "
                           : "No cell is forced, as there are several solutions. In one of them ");
    gs_grid_say_cell(grid, chosen, finder->reason);
    g_string_append_printf(finder->reason, " is %s.",
                           gs_grid_value_phrase(grid, finder->solution[chosen]));
}

/* Queens is solved with its last queen, whatever has been crossed out. */
static bool is_solved(const HintFinder *finder)
{
    const GsGrid *grid = finder->grid;
    for (int cell = 0; cell < board_cells(grid); cell++) {
        if (!grid->marks[cell] && (grid->game == GS_GRID_TANGO || finder->solution[cell])) {
            return false;
        }
    }
    return true;
}

static void advise(HintFinder *finder)
{
    Logic *logic = finder->logic;
    gs_grid_logic_load(logic, finder->grid);
    if (!is_solvable(finder, finder->solution)) {
        find_wrong_marks(finder);
        return;
    }
    if (is_solved(finder)) {
        finder->hint.kind = GS_GRID_HINT_SOLVED;
        g_string_append(finder->reason, "The board is solved.");
        return;
    }
    GsGridDifficulty difficulty = gs_grid_logic_find_step(logic);
    if (difficulty == GS_GRID_SEARCH) {
        search_forced_cell(finder);
        return;
    }
    finder->hint.difficulty = difficulty;
    finder->hint.count = logic->best.count;
    memcpy(finder->cells, logic->best.literals, logic->best.count * sizeof(GsLiteral));
    gs_grid_say_step(logic, finder->reason);
}

static GsStatus pack(const HintFinder *finder, GsGridHint **hint, GsError *error)
{
    size_t size = finder->hint.count * sizeof(GsLiteral);
    GsGridHint *made = malloc(sizeof *made + size + finder->reason->len + 1);
    if (!made) {
        return gs_grid_fail_memory(error);
    }
    char *reason = (char *)(made + 1) + size;
    *made = finder->hint;
    made->cells = memcpy(made + 1, finder->cells, size);
    made->reason = memcpy(reason, finder->reason->str, finder->reason->len + 1);
    reason[0] = g_ascii_toupper(reason[0]);
    *hint = made;
    return GS_OK;
}

GsStatus gs_grid_hint(const GsGrid *grid, const GsOptions *options, GsGridHint **hint,
                      GsError *error)
{
    *hint = NULL;
    HintFinder finder = {.grid = grid, .hint.struct_size = sizeof(GsGridHint)};
    GsRun *run = &finder.run;
    GsStatus status = gs_run_init(run, options, error);
    if (status != GS_OK) {
        return status;
    }
    gs_run_phase(run, "deducing", 0);
    finder.reason = g_string_new(NULL);
    finder.puzzle = gs_grid_constraints(run, grid);
    finder.logic = finder.puzzle ? gs_grid_logic_new(run) : NULL;
    if (finder.logic) {
        advise(&finder);
    }
    status = gs_run_end(run, error);
    status = status == GS_OK ? pack(&finder, hint, error) : status;
    gs_block_free(finder.logic);
    gs_run_clear(run);
    g_string_free(finder.reason, TRUE);
    gs_puzzle_free(finder.puzzle);
    return status;
}
