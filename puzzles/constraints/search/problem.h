/* What a search works on: a net, marks, and perhaps a *total*, which bounds the number of true
 * cells. A total is a poor guide by itself, so it is combined with the other constraints. */
#ifndef GS_PUZZLE_PROBLEM_H
#define GS_PUZZLE_PROBLEM_H

#include "constraints/search/net.h"
#include "constraints/search/relax.h"

/* A solution pays `price` for each of these literals that is true beyond `free`. */
typedef struct GsToll {
    const GsTerm *terms, *end;
    int64_t price;
    uint32_t free;
} GsToll;

typedef struct GsProblem {
    const GsPuzzle *source;
    /* The source, or with a total a copy that has the same solutions under the total. Constraints
     * keep their numbers, but are narrower, and more cells are marked. */
    GsPuzzle *puzzle;
    GsNet *net;
    uint32_t lo, hi; /* the total */
    bool impossible;
    bool thrifty; /* true cells are scarce, and each should meet many needs */

    /* No solution pays more than `purse` in tolls. */
    int64_t purse;
    GsToll *tolls;
    uint32_t toll_count;
} GsProblem;

/* The puzzle as it stands. Without a total, its net stays with the puzzle for the next call. */
bool gs_problem_init(GsProblem *problem, GsPuzzle *puzzle, GsRun *run);

/* What to ask of a puzzle beyond its own constraints. */
typedef struct GsDemand {
    uint32_t lo, hi;          /* true cells */
    const GsProof *proofs[2]; /* that narrow it; each may be NULL */
    const uint32_t *symmetry; /* that leaves its solutions alone, or NULL */
} GsDemand;

bool gs_problem_init_total(GsProblem *problem, const GsPuzzle *puzzle, GsRun *run,
                           const GsDemand *demand);

/* Also after a failure of either. */
void gs_problem_clear(GsProblem *problem);

#endif
