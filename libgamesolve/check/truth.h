/* True scores and nim-values of positions from which little can be reached, by brute force on the
 * required hooks. The hooks that make claims about values are judged by these. */
#ifndef GS_CHECK_TRUTH_H
#define GS_CHECK_TRUTH_H

#include "base/set.h"
#include "check/family.h"

#include <gamesolve/node.h>

typedef struct GsFact {
    GsScore score;      /* on the scale of score.h */
    uint64_t nim_value; /* meaningful unless `loops` */
    bool loops;         /* endless play is possible from here */
} GsFact;

typedef struct GsTruth {
    GsCaller *caller;
    GsFamily *family;
    GsSet positions; /* closed under moves */
    GsFact *facts;   /* one for each of them */
    uint64_t fact_capacity;
} GsTruth;

/* Call gs_truth_clear() afterwards, even on failure. */
bool gs_truth_init(GsTruth *truth, GsCaller *caller);
void gs_truth_clear(GsTruth *truth);

/* Solves a position if at most `most` new ones follow from it. False if more do, or after failing
 * the run. */
bool gs_truth_find(GsTruth *truth, const uint64_t *position, uint64_t most, GsFact *fact);

/* The score of a position that is over; `points` is what `status` left in the context. */
GsScore gs_truth_ending(const GsGame *game, GsOutcome outcome, int64_t points);

/* What a move is worth to its player, from the score of the position that it leads to. */
GsScore gs_truth_worth(const GsGame *game, GsScore child, GsTurn turn, int64_t points);

#endif
