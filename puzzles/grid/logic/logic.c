/* The known cells of a board, and unit propagation over its rules. */
#include "logic.h"

Logic *gs_grid_logic_new(GsRun *run)
{
    Logic *logic = gs_run_alloc(run, 1, sizeof *logic);
    if (logic) {
        logic->run = run;
    }
    return logic;
}

static int line_of(const Rule *rule, int n)
{
    if (rule->kind <= RULE_COLUMN) {
        return (int)rule->kind * n + rule->number;
    }
    int first = literal_cell(rule->literals[0]);
    bool in_row = rule->kind >= RULE_TRIPLE;
    bool in_column = in_row;
    for (int i = 1; i < rule->count && (in_row || in_column); i++) {
        in_row = in_row && literal_cell(rule->literals[i]) / n == first / n;
        in_column = in_column && literal_cell(rule->literals[i]) % n == first % n;
    }
    return in_row ? first / n : in_column ? n + first % n : NO_RULE;
}

static bool keep_rule(const Rule *rule, void *data)
{
    Logic *logic = data;
    GsLiteral *literals = &logic->literals[logic->literal_count];
    Tally *tally = &logic->tallies[logic->rule_count++];
    *tally = (Tally){.rule = *rule, .line = line_of(rule, logic->grid->size)};
    tally->rule.literals = literals;
    for (int i = 0; i < rule->count; i++) {
        literals[i] = rule->literals[i];
        logic->starts[literal_cell(literals[i])]++;
    }
    logic->literal_count += rule->count;
    return true;
}

void gs_grid_logic_load(Logic *logic, const GsGrid *grid)
{
    int cells = board_cells(grid);
    logic->grid = grid;
    logic->rule_count = logic->literal_count = logic->known_count = 0;
    memset(logic->starts, 0, (cells + 1) * sizeof logic->starts[0]);
    memset(logic->marks, GS_MARK_OPEN, cells);
    gs_grid_rules_list(grid, keep_rule, logic);
    for (int cell = 1; cell <= cells; cell++) {
        logic->starts[cell] += logic->starts[cell - 1];
    }
    for (int index = logic->rule_count - 1; index >= 0; index--) {
        const Rule *rule = &logic->tallies[index].rule;
        for (int i = 0; i < rule->count; i++) {
            GsLiteral literal = rule->literals[i];
            logic->uses[--logic->starts[literal_cell(literal)]] = literal < 0 ? ~index : index;
        }
    }
    for (int cell = 0; cell < cells; cell++) {
        if (grid->marks[cell]) {
            gs_grid_logic_set(logic, literal_of(cell, grid->marks[cell] == GS_MARK_TRUE), NO_RULE);
        }
    }
}

static void count_in(Logic *logic, GsLiteral literal, int change)
{
    int cell = literal_cell(literal);
    for (int i = logic->starts[cell], end = logic->starts[cell + 1]; i < end; i++) {
        GsLiteral use = logic->uses[i];
        logic->tallies[literal_cell(use)].known[(use < 0) == (literal < 0)] += change;
    }
}

void gs_grid_logic_set(Logic *logic, GsLiteral literal, int reason)
{
    int cell = literal_cell(literal);
    logic->marks[cell] = mark_of(literal >= 0);
    logic->reasons[cell] = reason;
    logic->places[cell] = logic->known_count;
    logic->trail[logic->known_count++] = literal;
    count_in(logic, literal, 1);
}

void gs_grid_logic_undo(Logic *logic, int count)
{
    while (logic->known_count > count) {
        GsLiteral literal = logic->trail[--logic->known_count];
        logic->marks[literal_cell(literal)] = GS_MARK_OPEN;
        count_in(logic, literal, -1);
    }
}

/* Queues each rule that forces its open literals, given the trail from `from` on; as `~rule` if it
 * forces them to be false. Returns a broken rule, or NO_RULE. */
static int queue_rules(Logic *logic, int from, int line, int *queued)
{
    for (int place = from; place < logic->known_count; place++) {
        int cell = literal_cell(logic->trail[place]);
        for (int i = logic->starts[cell]; i < logic->starts[cell + 1]; i++) {
            int index = literal_cell(logic->uses[i]);
            Tally *tally = &logic->tallies[index];
            const Rule *rule = &tally->rule;
            if (tally->pending || (line != NO_RULE && tally->line != line)) {
                continue;
            }
            if (tally->known[true] > rule->hi || tally->known[false] > rule->count - rule->lo) {
                return index;
            }
            if (forces(tally, false) || forces(tally, true)) {
                tally->pending = true;
                logic->queue[(*queued)++] = literal_of(index, forces(tally, true));
            }
        }
    }
    return NO_RULE;
}

int gs_grid_logic_propagate(Logic *logic, int from, Reach reach)
{
    for (int round = 0; from < logic->known_count; round++) {
        int queued = 0;
        int broken = queue_rules(logic, from, reach.line, &queued);
        from = logic->known_count;
        for (int i = 0; i < queued; i++) {
            int index = literal_cell(logic->queue[i]);
            const Rule *rule = &logic->tallies[index].rule;
            logic->tallies[index].pending = false;
            for (int j = 0; broken == NO_RULE && round < reach.rounds && j < rule->count; j++) {
                GsLiteral literal = rule->literals[j];
                if (is_open(logic, literal_cell(literal))) {
                    gs_grid_logic_set(logic, logic->queue[i] < 0 ? ~literal : literal, index);
                }
            }
        }
        if (broken != NO_RULE) {
            return broken;
        }
    }
    return NO_RULE;
}

int gs_grid_literals_add(GsLiteral *literals, int count, GsLiteral literal)
{
    int place = count;
    while (place > 0 && literal_cell(literals[place - 1]) > literal_cell(literal)) {
        place--;
    }
    if (place > 0 && literals[place - 1] == literal) {
        return count;
    }
    memmove(&literals[place + 1], &literals[place], (count - place) * sizeof *literals);
    literals[place] = literal;
    return count + 1;
}

void gs_grid_logic_offer(Logic *logic, const Step *step)
{
    if (logic->eager) {
        int from = logic->known_count;
        for (int i = 0; i < step->count; i++) {
            if (is_open(logic, literal_cell(step->literals[i]))) {
                gs_grid_logic_set(logic, step->literals[i], NO_RULE);
            }
        }
        gs_grid_logic_propagate(logic, from, REACH_ALL);
    } else if (step->count && (!logic->best.count || step->cost < logic->best.cost)) {
        logic->best = *step;
        logic->best.literals = logic->proved;
        memcpy(logic->proved, step->literals, step->count * sizeof *step->literals);
    }
}

bool gs_grid_logic_is_done(const Logic *logic)
{
    const int *goal = logic->goal;
    bool met = goal[0] >= 0 && !is_open(logic, goal[0]) && !is_open(logic, goal[1]);
    return met || logic->known_count == board_cells(logic->grid) || !gs_run_ok(logic->run);
}
