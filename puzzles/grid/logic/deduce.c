/* The order in which deductions are tried: those of a single rule first, and then level by level.
 */
#include "logic.h"

typedef void (*Finder)(Logic *logic);

static const Finder finders[][GS_GRID_SEARCH] = {
    [GS_GRID_QUEENS] = {NULL, gs_grid_find_confined, gs_grid_find_blocks, gs_grid_find_hall_sets,
                        gs_grid_find_long_trials},
    [GS_GRID_TANGO] = {NULL, NULL, gs_grid_find_line_trials, gs_grid_find_short_trials,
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
