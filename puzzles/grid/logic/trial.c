/* Deduction by contradiction: guess a cell, and follow single rules until one breaks. */
#include "logic.h"

enum { SHORT_ROUNDS = 3, CELLS_PER_TICK = 32 };

/* Marks those literals of a rule that had `value` before place `before` of the trail. */
static void need_literals(const Logic *logic, int index, bool value, int before, bool *needed)
{
    const Rule *rule = &logic->tallies[index].rule;
    for (int i = 0; i < rule->count; i++) {
        int cell = literal_cell(rule->literals[i]);
        if (holds(logic, value ? rule->literals[i] : ~rule->literals[i]) &&
            logic->places[cell] < before) {
            needed[logic->places[cell]] = true;
        }
    }
}

/* The value that a rule gave to its own literal on the cell of `literal`. */
static bool value_in_rule(const Rule *rule, GsLiteral literal)
{
    int i = 0;
    while (literal_cell(rule->literals[i]) != literal_cell(literal)) {
        i++;
    }
    return rule->literals[i] == literal;
}

int gs_grid_trace_trial(const Logic *logic, int from, int broken, GsLiteral *steps)
{
    bool needed[MAX_CELLS];
    memset(needed, 0, logic->known_count);
    const Tally *tally = &logic->tallies[broken];
    need_literals(logic, broken, tally->known[true] > tally->rule.hi, logic->known_count, needed);
    for (int place = logic->known_count - 1; place > from; place--) {
        if (needed[place]) {
            int reason = logic->reasons[literal_cell(logic->trail[place])];
            bool value = value_in_rule(&logic->tallies[reason].rule, logic->trail[place]);
            need_literals(logic, reason, !value, place, needed);
        }
    }
    int count = 0;
    for (int place = from + 1; place < logic->known_count; place++) {
        /* The cells that a queen rules out are obvious, so the explanation leaves them out. */
        if (needed[place] && (logic->grid->game == GS_GRID_TANGO || logic->trail[place] >= 0)) {
            steps[count++] = logic->trail[place];
        }
    }
    return count;
}

static void try_guess(Logic *logic, GsLiteral guess, Reach reach)
{
    if (!is_open(logic, literal_cell(guess))) {
        return;
    }
    int from = logic->known_count;
    gs_grid_logic_set(logic, guess, NO_RULE);
    int broken = gs_grid_logic_propagate(logic, from, reach);
    bool traced = broken != NO_RULE && !logic->eager;
    int cost = traced ? gs_grid_trace_trial(logic, from, broken, logic->found) : 0;
    gs_grid_logic_undo(logic, from);
    if (broken != NO_RULE) {
        gs_grid_logic_offer(logic, &(Step){.kind = STEP_TRIAL,
                                           .cost = cost,
                                           .reach = reach,
                                           .count = 1,
                                           .literals = &(GsLiteral){~guess}});
    }
}

/* Begins at the goal, if there is one, as its neighbours are the likeliest to settle it. */
static void find_trials(Logic *logic, bool in_line, int rounds)
{
    int n = logic->grid->size;
    for (int i = 0; i < n * n && !gs_grid_logic_is_done(logic); i++) {
        int cell = (i + MAX(logic->goal[0], 0)) % (n * n);
        for (int way = 0; way < (in_line ? 4 : 2); way++) {
            int line = !in_line ? NO_RULE : way < 2 ? cell / n : n + cell % n;
            try_guess(logic, literal_of(cell, way % 2 == 0), (Reach){line, rounds});
        }
        if (i % CELLS_PER_TICK == CELLS_PER_TICK - 1) {
            gs_run_tick(logic->run, 1);
        }
    }
}

void gs_grid_find_line_trials(Logic *logic)
{
    find_trials(logic, true, REACH_ALL.rounds);
}

void gs_grid_find_short_trials(Logic *logic)
{
    find_trials(logic, false, SHORT_ROUNDS);
}

void gs_grid_find_long_trials(Logic *logic)
{
    find_trials(logic, false, REACH_ALL.rounds);
}
