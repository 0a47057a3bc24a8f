/* The inside of a puzzle, which every method reads and none changes. */
#ifndef GS_PUZZLE_MODEL_H
#define GS_PUZZLE_MODEL_H

#include "base/run.h"

#include <gamesolve/puzzle.h>

enum { GS_CELL_NAME_BYTES = 32 };

/* No cell is in it twice, and hi <= count. If lo > hi, it cannot hold. */
typedef struct GsConstraint {
    uint32_t first; /* in GsPuzzle::literals */
    uint32_t count;
    uint32_t lo, hi;
} GsConstraint;

struct GsPuzzle {
    uint32_t cells;
    uint32_t constraint_count, literal_count, symmetry_count;
    GsConstraint *constraints; /* in the order that they were added */
    GsLiteral *literals;
    uint8_t *marks;       /* a GsMark for each cell */
    uint32_t *symmetries; /* `cells` images for each generator */

    /* What a method has worked out from the constraints. A new constraint frees it. */
    void *prepared;
    void (*free_prepared)(void *prepared);

    /* The rest is private. */
    uint32_t constraint_room, literal_room, symmetry_room;
    char (*names)[GS_CELL_NAME_BYTES];
    uint8_t *seen; /* all zero between calls */
};

static inline uint32_t gs_literal_cell(GsLiteral literal)
{
    return (uint32_t)(literal < 0 ? ~literal : literal);
}

static inline const GsLiteral *gs_constraint_literals(const GsPuzzle *puzzle,
                                                      const GsConstraint *constraint)
{
    return puzzle->literals + constraint->first;
}

/* Whether some values of its cells would break it. */
static inline bool gs_constraint_binds(const GsConstraint *constraint)
{
    return constraint->lo > 0 || constraint->hi < constraint->count;
}

/* Whether a constraint is a *total*: a bound on the number of true cells in the whole puzzle. */
bool gs_constraint_is_total(const GsPuzzle *puzzle, const GsConstraint *constraint);

/* Requires that from `lo` to `hi` cells are true. False after failing the run. */
bool gs_puzzle_add_total(GsPuzzle *puzzle, uint32_t lo, uint32_t hi, GsRun *run);

/* A puzzle with the same constraints and marks. NULL after failing the run. */
GsPuzzle *gs_puzzle_copy(const GsPuzzle *puzzle, GsRun *run);

/* The cell's name, which is in `buffer` or in the puzzle. Names need not differ. */
const char *gs_puzzle_cell_name(const GsPuzzle *puzzle, uint32_t cell,
                                char buffer[GS_CELL_NAME_BYTES]);

#endif
