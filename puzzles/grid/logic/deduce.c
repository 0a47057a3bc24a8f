/* The order in which deductions are tried: those of a single rule first, and then level by level.
 */
#include "logic.h"

#include "grid/takuzu.h"

typedef void (*Finder)(Logic *logic);

/* Under Takuzu's rule, if one line has all its suns and another has the same ones but for an open
 * cell, that cell is a moon. The same holds with suns and moons exchanged. */
static void find_twins(Logic *logic, bool value)
{
    int n = logic->grid->size;
    uint32_t places[2 * GS_GRID_MAX_TAKUZU] = {0};
    for (int line = 0; line < 2 * n; line++) {
        places[line] = gs_grid_line_marks(n, logic->marks, line, mark_of(value));
    }
    for (int full = 0; full < 2 * n; full++) {
        int first = full < n ? 0 : n;
        for (int line = first; line < first + n && 2 * __builtin_popcount(places[full]) == n;
             line++) {
            uint32_t lacking = places[full] & ~places[line];
            int cell = lacking ? line_cell(n, line, __builtin_ctz(lacking)) : 0;
            if (__builtin_popcount(lacking) == 1 && is_open(logic, cell)) {
                GsLiteral literal = literal_of(cell, !value);
                Step step = {STEP_TWINS, .rule = line, .twin = full, .count = 1,
                             .literals = &literal};
                gs_grid_logic_offer(logic, &step);
            }
        }
    }
}

static void find_within_lines(Logic *logic)
{
    if (logic->grid->takuzu) {
        find_twins(logic, true);
        find_twins(logic, false);
    }
    gs_grid_find_line_trials(logic);
}

static const Finder finders[][GS_GRID_SEARCH] = {
    [GS_GRID_QUEENS] = {NULL, gs_grid_find_confined, gs_grid_find_blocks, gs_grid_find_hall_sets,
                        gs_grid_find_long_trials},
    [GS_GRID_TANGO] = {NULL, NULL, find_within_lines, gs_grid_find_short_trials,
                       gs_grid_find_long_trials},
};

const char *gs_grid_difficulty_name(GsGridDifficulty difficulty)
{
    static const char *const names[] = {"any", "easy", "medium", "hard", "expert", "search"};
    return (uint32_t)difficulty < G_N_ELEMENTS(names) ? names[difficulty] : NULL;
}

/* Adds a rule's open literals, with `value`, to a step. */
static void settle_rest(Logic *logic, const Rule *rule, bool value, Step *step)
{
    for (int i = 0; i < rule->count; i++) {
        GsLiteral literal = rule->literals[i];
        if (is_open(logic, literal_cell(literal))) {
            step->count =
                gs_grid_literals_add(logic->found, step->count, value ? literal : ~literal);
        }
    }
}

static void find_single_rules(Logic *logic)
{
    static const int costs[] = {
        [RULE_ROW] = 2, [RULE_COLUMN] = 2, [RULE_TRIPLE] = 1, [RULE_DIFFER] = 0};
    bool queens = logic->grid->game == GS_GRID_QUEENS;
    for (int index = 0; index < logic->rule_count; index++) {
        const Tally *tally = &logic->tallies[index];
        if (forces(tally, true) || (forces(tally, false) && !queens)) {
            Step step = {.kind = STEP_RULE,
                         .cost = costs[tally->rule.kind],
                         .rule = index,
                         .literals = logic->found};
            settle_rest(logic, &tally->rule, forces(tally, true), &step);
            gs_grid_logic_offer(logic, &step);
        }
    }
    for (int cell = 0; queens && cell < board_cells(logic->grid); cell++) {
        Step step = {.kind = STEP_QUEEN, .cost = 3, .cell = cell, .literals = logic->found};
        for (int i = logic->starts[cell]; holds(logic, cell) && i < logic->starts[cell + 1]; i++) {
            settle_rest(logic, &logic->tallies[logic->uses[i]].rule, false, &step);
        }
        gs_grid_logic_offer(logic, &step);
    }
}

GsGridDifficulty gs_grid_logic_find_step(Logic *logic)
{
    logic->eager = false;
    logic->goal[0] = logic->goal[1] = -1;
    logic->best.count = 0;
    find_single_rules(logic);
    for (GsGridDifficulty level = GS_GRID_EASY; level < GS_GRID_SEARCH; level++) {
        Finder find = finders[logic->grid->game][level];
        if (find && !logic->best.count) {
            find(logic);
        }
        if (logic->best.count) {
            return level;
        }
    }
    return GS_GRID_SEARCH;
}

GsGridDifficulty gs_grid_logic_deduce(Logic *logic, GsGridDifficulty most, int cell, int other)
{
    logic->eager = true;
    logic->goal[0] = cell;
    logic->goal[1] = other;
    gs_grid_logic_propagate(logic, 0, REACH_ALL);
    for (int index = 0; index < 3 * logic->grid->size && index < logic->rule_count; index++) {
        const Rule *rule = &logic->tallies[index].rule;
        if (rule->count == 1) { /* it settles its cell with nothing known */
            gs_grid_logic_offer(logic, &(Step){.count = 1, .literals = rule->literals});
        }
    }
    GsGridDifficulty needed = GS_GRID_EASY;
    for (GsGridDifficulty level = GS_GRID_EASY; !gs_grid_logic_is_done(logic);) {
        if (level > most) {
            return GS_GRID_SEARCH;
        }
        int before = logic->known_count;
        Finder find = finders[logic->grid->game][level];
        if (find) {
            find(logic);
        }
        needed = MAX(needed, level);
        level = logic->known_count > before ? GS_GRID_EASY : level + 1;
    }
    return gs_run_tick(logic->run, 1) ? needed : GS_GRID_SEARCH;
}
