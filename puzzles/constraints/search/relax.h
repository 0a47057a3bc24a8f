/* Bounds on the number of true cells, from the linear relaxation. */
#ifndef GS_PUZZLE_RELAX_H
#define GS_PUZZLE_RELAX_H

#include "base/run.h"
#include "constraints/model.h"

enum { GS_PROOF_UNIT = 1 << 24 };

/* An identity in whole numbers that holds for every solution:
 *
 *     GS_PROOF_UNIT * (true cells, negated if the goal is the most) = bound + what it pays.
 *
 * A constraint with a positive price charges that for each true literal above `lo`, and one with a
 * negative price for each that is lacking to `hi`. A cell with a positive cost charges that if it
 * is true, and one with a negative cost if it is false. */
typedef struct GsProof {
    GsPuzzleGoal goal;
    int64_t bound;
    int64_t *prices; /* by constraint, with the costs straight after them */
    int64_t *costs;  /* by cell; 0 if it is marked */
} GsProof;

/* It leaves totals out. If the run fails it is a weaker proof, or NULL. Free with gs_block_free().
 */
GsProof *gs_relax_prove(const GsPuzzle *puzzle, GsPuzzleGoal goal, GsRun *run);

#endif
