/* The deductions that are particular to Queens. A unit is a row, a column or a region. */
#include "logic.h"

/* A bipartite graph: for each unit of `kinds[0]`, the units of `kinds[1]` that its open cells lie
 * in. */
typedef struct {
    RuleKind kinds[2];
    uint64_t meets[MAX_SIZE];
} Overlap;

static int unit_of(const Logic *logic, int cell, RuleKind kind)
{
    return logic->tallies[logic->uses[logic->starts[cell] + (int)kind]].rule.number;
}

static const Tally *unit_tally(const Logic *logic, RuleKind kind, int number)
{
    return &logic->tallies[(int)kind * logic->grid->size + number];
}

/* A Hall set: the units `inner` lie within equally many units, `outer`, and so hold all their
 * queens. The other cells of `outer` are ruled out. */
static void offer_hall_set(Logic *logic, const Overlap *overlap, uint64_t inner, uint64_t outer)
{
    Step step = {
        .kind = STEP_HALL_SET,
        .cost = 2 * __builtin_popcountll(inner) + (overlap->kinds[0] != RULE_REGION),
        .kinds = {overlap->kinds[0], overlap->kinds[1]},
        .sets = {inner, outer},
        .literals = logic->found,
    };
    for (; outer; outer &= outer - 1) {
        const Rule *rule = &unit_tally(logic, step.kinds[1], __builtin_ctzll(outer))->rule;
        for (int i = 0; i < rule->count; i++) {
            int cell = rule->literals[i];
            if (is_open(logic, cell) && !(inner >> unit_of(logic, cell, step.kinds[0]) & 1)) {
                logic->found[step.count++] = ~cell;
            }
        }
    }
    gs_grid_logic_offer(logic, &step);
}

static void each_overlap(Logic *logic, void (*use)(Logic *logic, const Overlap *overlap))
{
    static const RuleKind pairs[][2] = {
        {RULE_REGION, RULE_ROW},    {RULE_REGION, RULE_COLUMN}, {RULE_ROW, RULE_REGION},
        {RULE_COLUMN, RULE_REGION}, {RULE_ROW, RULE_COLUMN},    {RULE_COLUMN, RULE_ROW},
    };
    for (size_t pair = 0; pair < G_N_ELEMENTS(pairs) && !gs_grid_logic_is_done(logic); pair++) {
        Overlap overlap = {.kinds = {pairs[pair][0], pairs[pair][1]}};
        for (int cell = 0; cell < board_cells(logic->grid); cell++) {
            if (is_open(logic, cell)) {
                overlap.meets[unit_of(logic, cell, overlap.kinds[0])] |=
                    UINT64_C(1) << unit_of(logic, cell, overlap.kinds[1]);
            }
        }
        use(logic, &overlap);
    }
}

static void offer_confined(Logic *logic, const Overlap *overlap)
{
    for (int unit = 0; unit < logic->grid->size; unit++) {
        if (__builtin_popcountll(overlap->meets[unit]) == 1) {
            offer_hall_set(logic, overlap, UINT64_C(1) << unit, overlap->meets[unit]);
        }
    }
}

void gs_grid_find_confined(Logic *logic)
{
    each_overlap(logic, offer_confined);
}

/* Kuhn's augmenting path. It recurses once for each unit at most. */
static bool augment(const Overlap *overlap, int unit, int *owners, uint64_t *tried)
{
    for (uint64_t left; (left = overlap->meets[unit] & ~*tried);) {
        int other = __builtin_ctzll(left);
        *tried |= UINT64_C(1) << other;
        if (owners[other] < 0 || augment(overlap, owners[other], owners, tried)) {
            owners[other] = unit;
            return true;
        }
    }
    return false;
}

/* Finds the smallest Hall set that contains each unit. Given a perfect matching, that is the
 * closure of the unit under adding the partner of every unit that the set meets. */
static void offer_hall_sets(Logic *logic, const Overlap *overlap)
{
    int n = logic->grid->size;
    int owners[MAX_SIZE];
    memset(owners, -1, sizeof owners);
    uint64_t all = 0;
    for (int unit = 0; unit < n; unit++) {
        if (overlap->meets[unit] && !augment(overlap, unit, owners, &(uint64_t){0})) {
            return;
        }
        all |= overlap->meets[unit];
    }
    for (int unit = 0; unit < n; unit++) {
        uint64_t inner = 0;
        uint64_t outer = overlap->meets[unit];
        for (uint64_t done = 0, left; (left = outer & ~done); done |= left & -left) {
            int owner = owners[__builtin_ctzll(left)];
            inner |= UINT64_C(1) << owner;
            outer |= overlap->meets[owner];
        }
        if (outer && outer != all) {
            offer_hall_set(logic, overlap, inner, outer);
        }
    }
}

void gs_grid_find_hall_sets(Logic *logic)
{
    each_overlap(logic, offer_hall_sets);
}

/* Whether two cells share a rule, so that they cannot both hold queens. */
static bool attacks(const Logic *logic, int cell, int other)
{
    int i = logic->starts[cell];
    int j = logic->starts[other];
    while (i < logic->starts[cell + 1] && j < logic->starts[other + 1]) {
        if (logic->uses[i] == logic->uses[j]) {
            return true;
        }
        ++*(logic->uses[i] < logic->uses[j] ? &i : &j);
    }
    return false;
}

static bool blocks(const Logic *logic, int cell, const Rule *unit)
{
    for (int i = unit->count - 1; i >= 0; i--) {
        int other = unit->literals[i];
        if (is_open(logic, other) && (other == cell || !attacks(logic, cell, other))) {
            return false;
        }
    }
    return true;
}

/* Finds the cells on which a queen would attack every open cell of a unit. Such a queen attacks the
 * first of them, so only the cells that do are tried. */
static void offer_blocks(Logic *logic, int index)
{
    const Tally *tally = &logic->tallies[index];
    const GsLiteral *first = tally->rule.literals;
    while (!is_open(logic, *first)) {
        first++;
    }
    Step step = {
        .kind = STEP_BLOCK, .cost = open_count(tally), .rule = index, .literals = logic->found};
    for (int i = logic->starts[*first]; i < logic->starts[*first + 1]; i++) {
        const Tally *shared = &logic->tallies[logic->uses[i]];
        for (int j = 0; shared != tally && j < shared->rule.count; j++) {
            int cell = shared->rule.literals[j];
            if (is_open(logic, cell) && blocks(logic, cell, &tally->rule)) {
                step.count = gs_grid_literals_add(logic->found, step.count, ~cell);
            }
        }
    }
    gs_grid_logic_offer(logic, &step);
}

void gs_grid_find_blocks(Logic *logic)
{
    for (int index = 3 * logic->grid->size - 1; index >= 0 && !gs_grid_logic_is_done(logic);
         index--) {
        if (open_count(&logic->tallies[index])) {
            offer_blocks(logic, index);
        }
    }
}
