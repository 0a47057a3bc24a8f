/* Solving as a person does, by deductions that are graded by difficulty, on a board that has a
 * solution.
 *
 * Each deduction follows from the rules alone, so it holds on every surface and in every solution.
 * Each also stays true as more cells become known. So the cells that one level of difficulty can
 * settle do not depend on the order of the steps, and the hardest step that is needed rates the
 * puzzle. */
#ifndef GRID_LOGIC_LOGIC_H
#define GRID_LOGIC_LOGIC_H

#include "grid/rules.h"
#include "grid/solutions.h"

enum { MAX_RULES = 3 * MAX_SIZE + 4 * MAX_CELLS, MAX_LITERALS = 12 * MAX_CELLS, NO_RULE = -1 };

typedef struct {
    Rule rule;
    int line;     /* the row's or column's rule that holds all of its cells, or NO_RULE */
    int known[2]; /* how many of its literals are false, and true */
    bool pending;
} Tally;

/* How far to follow a guess. */
typedef struct {
    int line;   /* use only the rules within this one; NO_RULE for all */
    int rounds; /* of unit propagation */
} Reach;

#define REACH_ALL ((Reach){NO_RULE, INT32_MAX})

typedef enum {
    STEP_RULE,     /* `rule` settles the cells */
    STEP_QUEEN,    /* the queen on `cell` rules them out */
    STEP_HALL_SET, /* the units `sets[0]` lie within equally many, `sets[1]` */
    STEP_BLOCK,    /* a queen on any of them would leave `rule` no cell */
    STEP_TWINS,    /* the opposite would make the lines `rule` and `twin` equal */
    STEP_TRIAL,    /* the opposite breaks a rule within `reach` */
} StepKind;

typedef struct {
    StepKind kind;
    int cost; /* how hard a person finds it, within one difficulty */
    int rule, cell, twin;
    RuleKind kinds[2];
    uint64_t sets[2];
    Reach reach;
    int count;
    const GsLiteral *literals; /* what it proves */
} Step;

typedef struct {
    const GsGrid *grid;
    GsRun *run;
    bool eager;  /* steps are taken as they are found; else the cheapest is kept in `best` */
    int goal[2]; /* eager work may stop once these cells are known; -1 for the whole board */
    Step best;   /* with a `count` of 0 for none */
    int rule_count, literal_count, known_count;
    uint8_t marks[MAX_CELLS];
    GsLiteral trail[MAX_CELLS];   /* the known cells, in the order that they became so */
    int places[MAX_CELLS];        /* each cell's index in the trail */
    int reasons[MAX_CELLS];       /* the rule that settled each cell, or NO_RULE */
    int starts[MAX_CELLS + 1];    /* where each cell's entries in `uses` begin */
    GsLiteral uses[MAX_LITERALS]; /* a cell's rules in order, as `~rule` where it is negated */
    Tally tallies[MAX_RULES];     /* first the rows, the columns and the regions */
    GsLiteral literals[MAX_LITERALS], found[MAX_CELLS], proved[MAX_CELLS], queue[MAX_RULES];
} Logic;

/* logic.c: the known cells, and unit propagation. */

/* For gs_block_free(); NULL on failure. */
Logic *gs_grid_logic_new(GsRun *run);

/* Takes the rules and the marks of a board, which must outlive their use. */
void gs_grid_logic_load(Logic *logic, const GsGrid *grid);

void gs_grid_logic_set(Logic *logic, GsLiteral literal, int reason);

/* Forgets all but the first `count` cells of the trail. */
void gs_grid_logic_undo(Logic *logic, int count);

/* Unit propagation: sets every cell that a single rule forces, given the trail from `from` on.
 * Returns a rule that is broken, or NO_RULE. */
int gs_grid_logic_propagate(Logic *logic, int from, Reach reach);

/* Adds a literal to a list in reading order, unless it is there. Returns the new length. */
int gs_grid_literals_add(GsLiteral *literals, int count, GsLiteral literal);

/* A finder reports a step here. It is taken at once if `eager`, and else kept if it is the
 * cheapest. */
void gs_grid_logic_offer(Logic *logic, const Step *step);

/* Whether a finder need go no further. */
bool gs_grid_logic_is_done(const Logic *logic);

static inline bool is_open(const Logic *logic, int cell)
{
    return logic->marks[cell] == GS_MARK_OPEN;
}

static inline bool holds(const Logic *logic, GsLiteral literal)
{
    return logic->marks[literal_cell(literal)] == mark_of(literal >= 0);
}

static inline int open_count(const Tally *tally)
{
    return tally->rule.count - tally->known[false] - tally->known[true];
}

/* Whether the known literals of a rule leave its open ones no value but `value`. */
static inline bool forces(const Tally *tally, bool value)
{
    const Rule *rule = &tally->rule;
    return tally->known[!value] == (value ? rule->count - rule->lo : rule->hi) &&
           open_count(tally) > 0;
}

/* The finders: queens.c and trial.c. They expect that no single rule settles a cell. */
void gs_grid_find_confined(Logic *logic);
void gs_grid_find_blocks(Logic *logic);
void gs_grid_find_hall_sets(Logic *logic);
void gs_grid_find_line_trials(Logic *logic);
void gs_grid_find_short_trials(Logic *logic);
void gs_grid_find_long_trials(Logic *logic);

/* trial.c: explains why the guess at index `from` of the trail broke a rule. Puts the consequences
 * that matter in `steps`, in order, and returns how many there are. */
int gs_grid_trace_trial(const Logic *logic, int from, int broken, GsLiteral *steps);

/* deduce.c */

/* Puts the easiest step in `best`, and returns its difficulty; GS_GRID_SEARCH if there is none. */
GsGridDifficulty gs_grid_logic_find_step(Logic *logic);

/* Takes steps no harder than `most` until `cell` and `other` are known, or the whole board if they
 * are -1. Returns the hardest difficulty that it needed, or GS_GRID_SEARCH if it got stuck. */
GsGridDifficulty gs_grid_logic_deduce(Logic *logic, GsGridDifficulty most, int cell, int other);

/* explain.c */

/* Why `best` holds. */
void gs_grid_say_step(Logic *logic, GString *text);

/* What is wrong with a broken rule, as a clause. */
void gs_grid_say_broken(const Logic *logic, int index, GString *text);

/* "row 2, column 5", and "a queen" or "crossed out". */
void gs_grid_say_cell(const GsGrid *grid, int cell, GString *text);
const char *gs_grid_value_phrase(const GsGrid *grid, bool value);

/* "(1,2), (1,3) and (4,4)". */
void gs_grid_say_cells(const GsGrid *grid, const GsLiteral *literals, int count, GString *text);

#endif
