/* The rules of both games, as constraints. The solvers, the hints and the page all take them from
 * here. */
#ifndef GRID_RULES_H
#define GRID_RULES_H

#include "board.h"

typedef enum {
    RULE_ROW,
    RULE_COLUMN,
    RULE_REGION,
    RULE_TOUCH,  /* at most one queen in a block of two by two */
    RULE_TRIPLE, /* three consecutive cells, in their order, are not alike */
    RULE_SAME,
    RULE_DIFFER,
} RuleKind;

/* Between `lo` and `hi` of the literals are true. */
typedef struct {
    RuleKind kind;
    int number; /* of the row, column or region */
    int count, lo, hi;
    const GsLiteral *literals;
} Rule;

/* The rule is valid only during the call. Return false to stop. */
typedef bool (*RuleFunc)(const Rule *rule, void *data);

/* Passes on every rule: the rows, the columns, the regions, and then the rest. Marks are not rules,
 * and Takuzu's is in takuzu.h.
 * Returns false if it was stopped. */
bool gs_grid_rules_list(const GsGrid *grid, RuleFunc visit, void *data);

static inline int literal_cell(GsLiteral literal)
{
    return literal < 0 ? ~literal : literal;
}

static inline GsLiteral literal_of(int cell, bool value)
{
    return value ? cell : ~cell;
}

#endif
