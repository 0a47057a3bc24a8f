/* Deductions in plain words. Rows and columns count from 1, and (2,5) is row 2, column 5. */
#include "logic.h"

enum { LONGEST_LIST = 8 };

static const char *const unit_nouns[] = {"row", "column", "region"};

#define say g_string_append_printf

const char *gs_grid_value_phrase(const GsGrid *grid, bool value)
{
    if (grid->game == GS_GRID_QUEENS) {
        return value ? "a queen" : "crossed out";
    }
    return value ? "a sun" : "a moon";
}

static const char *plural(bool value)
{
    return value ? "suns" : "moons";
}

void gs_grid_say_cell(const GsGrid *grid, int cell, GString *text)
{
    say(text, "row %d, column %d", cell / grid->size + 1, cell % grid->size + 1);
}

static void say_pair(const GsGrid *grid, GsLiteral literal, GString *text)
{
    int cell = literal_cell(literal);
    say(text, "(%d,%d)", cell / grid->size + 1, cell % grid->size + 1);
}

static void say_comma(int index, int count, GString *text)
{
    g_string_append(text, index == 0 ? "" : index == count - 1 ? " and " : ", ");
}

void gs_grid_say_cells(const GsGrid *grid, const GsLiteral *literals, int count, GString *text)
{
    int shown = count > LONGEST_LIST ? LONGEST_LIST - 2 : count;
    for (int i = 0; i < shown; i++) {
        say_comma(i, count, text);
        say_pair(grid, literals[i], text);
    }
    if (shown < count) {
        say(text, " and %d more", count - shown);
    }
}

/* "rows 1, 2 and 5". */
static void say_units(const GsGrid *grid, RuleKind kind, uint64_t set, GString *text)
{
    int count = __builtin_popcountll(set);
    say(text, "%s%s ", unit_nouns[kind], count > 1 ? "s" : "");
    for (int i = 0; set; set &= set - 1, i++) {
        say_comma(i, count, text);
        if (kind == RULE_REGION) {
            g_string_append(text, grid->labels[__builtin_ctzll(set)]);
        } else {
            say(text, "%d", __builtin_ctzll(set) + 1);
        }
    }
}

static void say_unit(const GsGrid *grid, const Rule *rule, GString *text)
{
    say_units(grid, rule->kind, UINT64_C(1) << rule->number, text);
}

static void say_line(const Logic *logic, int line, GString *text)
{
    say_unit(logic->grid, &logic->tallies[line].rule, text);
}

/* " across the border" if a triple or a sign does not run straight over the board. */
static const char *border_phrase(const GsGrid *grid, const Rule *rule)
{
    for (int i = 1; i < rule->count; i++) {
        int before = literal_cell(rule->literals[i - 1]);
        int after = literal_cell(rule->literals[i]);
        if (after != before + grid->size && (after != before + 1 || after % grid->size == 0)) {
            return " across the border";
        }
    }
    return "";
}

/* The cells of a step, which all have one value: "so column 3 is a moon". Within `line`, a cell
 * needs only its other number. */
static void say_result(const Logic *logic, int line, GString *text)
{
    const Step *step = &logic->best;
    const GsGrid *grid = logic->grid;
    int n = grid->size;
    bool value = step->literals[0] >= 0;
    if (line != NO_RULE) {
        uint64_t set = 0;
        for (int i = 0; i < step->count; i++) {
            int cell = literal_cell(step->literals[i]);
            set |= UINT64_C(1) << (line < n ? cell % n : cell / n);
        }
        say_units(grid, line < n ? RULE_COLUMN : RULE_ROW, set, text);
    } else if (step->count == 1) {
        gs_grid_say_cell(grid, literal_cell(step->literals[0]), text);
    } else {
        gs_grid_say_cells(grid, step->literals, step->count, text);
    }
    bool several = step->count > 1;
    say(text, " %s %s.", several ? "are" : "is",
        several && grid->game == GS_GRID_TANGO ? plural(value) : gs_grid_value_phrase(grid, value));
}

static void say_triple(const Logic *logic, const Tally *tally, GString *text)
{
    const Rule *rule = &tally->rule;
    const char *alike = plural(logic->best.literals[0] < 0);
    bool middle = is_open(logic, rule->literals[1]);
    if (tally->line != NO_RULE) {
        say_line(logic, tally->line, text);
        say(text, middle ? " has two %s with one cell between them" : " has two %s side by side",
            alike);
    } else {
        GsLiteral known[3];
        int count = 0;
        for (int i = 0; i < 3; i++) {
            known[count] = rule->literals[i];
            count += !is_open(logic, rule->literals[i]);
        }
        say(text, "the two %s at ", alike);
        gs_grid_say_cells(logic->grid, known, count, text);
        g_string_append(text, middle ? " have one cell between them" : " are side by side");
    }
    say(text, "%s, so ", border_phrase(logic->grid, rule)[0] ? " in a line across the border" : "");
    say_result(logic, tally->line, text);
}

static void say_rule(const Logic *logic, GString *text)
{
    const GsGrid *grid = logic->grid;
    const Tally *tally = &logic->tallies[logic->best.rule];
    const Rule *rule = &tally->rule;
    if (rule->kind == RULE_TRIPLE) {
        say_triple(logic, tally, text);
    } else if (rule->kind >= RULE_SAME) {
        int known = literal_cell(rule->literals[is_open(logic, rule->literals[0])]);
        gs_grid_say_cell(grid, known, text);
        say(text, " is %s and has %s sign%s, so ", gs_grid_value_phrase(grid, holds(logic, known)),
            rule->kind == RULE_SAME ? "an =" : "an x", border_phrase(grid, rule));
        say_result(logic, NO_RULE, text);
    } else if (grid->game == GS_GRID_TANGO) {
        say_unit(grid, rule, text);
        say(text, " already has all its %s, so ", plural(logic->best.literals[0] < 0));
        say_result(logic, tally->line, text);
    } else {
        say_unit(grid, rule, text);
        say(text, " has only one %s, so ", rule->count == 1 ? "cell" : "open cell left");
        say_result(logic, NO_RULE, text);
    }
}

static void say_hall_set(const Logic *logic, GString *text)
{
    const Step *step = &logic->best;
    bool several = __builtin_popcountll(step->sets[0]) > 1;
    g_string_append(text, "the open cells of ");
    say_units(logic->grid, step->kinds[0], step->sets[0], text);
    g_string_append(text, " all lie in ");
    say_units(logic->grid, step->kinds[1], step->sets[1], text);
    say(text, ", which %s no other queen, so ", several ? "can then have" : "then has");
    say_result(logic, NO_RULE, text);
}

void gs_grid_say_broken(const Logic *logic, int index, GString *text)
{
    const GsGrid *grid = logic->grid;
    const Tally *tally = &logic->tallies[index];
    const Rule *rule = &tally->rule;
    bool excess = tally->known[true] > rule->hi;
    if (rule->kind <= RULE_REGION) {
        say_unit(grid, rule, text);
        if (grid->game == GS_GRID_TANGO) {
            say(text, " has too many %s", plural(excess));
        } else {
            say(text, " has %s", excess ? "more than one queen" : "no place for a queen");
        }
        return;
    }
    GsLiteral cells[4];
    int count = 0;
    for (int i = 0; i < rule->count; i++) {
        cells[count] = rule->literals[i];
        count += rule->kind != RULE_TOUCH || holds(logic, rule->literals[i]);
    }
    g_string_append(text, rule->kind == RULE_TOUCH ? "the queens at " : "");
    gs_grid_say_cells(grid, cells, count, text);
    if (rule->kind == RULE_TOUCH) {
        g_string_append(text, " touch");
    } else if (rule->kind == RULE_TRIPLE) {
        say(text, " are three %s in a line%s", plural(excess), border_phrase(grid, rule));
    } else {
        say(text, " break their %c sign%s", rule->kind == RULE_SAME ? '=' : 'x',
            border_phrase(grid, rule));
    }
}

/* One link of a trial: "(2,4) is a moon by the x sign". */
static void say_link(const Logic *logic, GsLiteral literal, GString *text)
{
    const GsGrid *grid = logic->grid;
    const Rule *rule = &logic->tallies[logic->reasons[literal_cell(literal)]].rule;
    say_pair(grid, literal, text);
    say(text, " is %s ", gs_grid_value_phrase(grid, literal >= 0));
    if (rule->kind == RULE_TRIPLE) {
        say(text, "to avoid three %s", plural(literal < 0));
    } else if (rule->kind >= RULE_SAME) {
        say(text, "by the %c sign", rule->kind == RULE_SAME ? '=' : 'x');
    } else {
        g_string_append(text, grid->game == GS_GRID_TANGO ? "to balance " : "as the last cell of ");
        say_unit(grid, rule, text);
    }
}

static void say_trial(Logic *logic, GString *text)
{
    const GsGrid *grid = logic->grid;
    GsLiteral guess = ~logic->best.literals[0];
    int from = logic->known_count;
    gs_grid_logic_set(logic, guess, NO_RULE);
    int broken = gs_grid_logic_propagate(logic, from, logic->best.reach);
    int count = gs_grid_trace_trial(logic, from, broken, logic->found);
    g_string_append(text, "suppose that ");
    say_pair(grid, guess, text);
    say(text, " is %s. Then ", gs_grid_value_phrase(grid, guess >= 0));
    for (int i = 0; i < count; i++) {
        say_link(logic, logic->found[i], text);
        g_string_append(text, i < count - 1 ? "; " : ". But then ");
    }
    gs_grid_say_broken(logic, broken, text);
    gs_grid_logic_undo(logic, from);
    g_string_append(text, ". So ");
    say_result(logic, NO_RULE, text);
}

void gs_grid_say_step(Logic *logic, GString *text)
{
    const Step *step = &logic->best;
    switch (step->kind) {
    case STEP_RULE:
        say_rule(logic, text);
        break;
    case STEP_QUEEN:
        g_string_append(text, "the queen at ");
        gs_grid_say_cell(logic->grid, step->cell, text);
        g_string_append(text, " allows no other in its row, column or region, or touching it, so ");
        say_result(logic, NO_RULE, text);
        break;
    case STEP_HALL_SET:
        say_hall_set(logic, text);
        break;
    case STEP_BLOCK:
        say(text, "a queen at %s", step->count > 1 ? "any of " : "");
        gs_grid_say_cells(logic->grid, step->literals, step->count, text);
        g_string_append(text, " would rule out every open cell of ");
        say_line(logic, step->rule, text);
        say(text, ", so %s crossed out.", step->count > 1 ? "those cells are" : "that cell is");
        break;
    case STEP_TWINS:
        say(text, "one more %s in the wrong place would make ",
            step->literals[0] < 0 ? "sun" : "moon");
        say_line(logic, step->rule, text);
        g_string_append(text, " the same as ");
        say_line(logic, step->twin, text);
        g_string_append(text, ", so ");
        say_result(logic, NO_RULE, text);
        break;
    case STEP_TRIAL:
        say_trial(logic, text);
        break;
    }
}
