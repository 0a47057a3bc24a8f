/* The sparse-space method (Berlekamp, Conway and Guy, "Winning Ways").
 *
 * A parity of a heap's value, and in some games of its size, makes the heap common or rare. A break
 * into two common heaps always has a rare value, so an option with a common value has a rare piece.
 * The rare heaps thus show exactly which common values are options, and the least one that is not
 * is the guess. The guess is the heap's value unless a rare value below it is no option either, so
 * each of those is looked for until it is found. Nothing is assumed of how few rare heaps there
 * are. */
#ifndef GS_GRUNDY_SPARSE_H
#define GS_GRUNDY_SPARSE_H

#include "solvers/grundy/heap_rule.h"
#include "solvers/grundy/scan.h"
#include "solvers/grundy/values.h"

/* A heap, as one of the two that a break leaves. */
typedef struct GsPiece {
    uint32_t heap, value;
} GsPiece;

/* With all zero, no heap is common and none is listed as rare: every value is looked for. */
typedef struct GsClasses {
    uint32_t mask;  /* the bits of a value that count */
    uint32_t sized; /* 1 if the heap's parity counts too */
    uint32_t shift; /* the parity that all takes with a break then share */
} GsClasses;

typedef struct GsSparse {
    GsRun *run;
    GsHeapRule rule;    /* with takes of its own */
    GsHeapTake *breaks; /* those that can leave two heaps */
    uint32_t break_count;
    bool unequal;        /* some break must leave unequal heaps */
    GsScanFunc scans[3]; /* for values of 1, 2 and 4 bytes */
    GsValues values;
    GsClasses classes;
    GsPiece *rares; /* in rising order, without heap 0 */
    uint64_t rare_count, rare_capacity;
    /* A few common heaps of each value, in rising order. Breaks that leave one of these have all
     * rare values about equally often, which other breaks do not. */
    GsPiece *samples;
    uint64_t sample_count, sample_capacity;
} GsSparse;

static inline bool gs_is_common(GsClasses classes, uint64_t heap, uint32_t value)
{
    return __builtin_parity(value & classes.mask) ^ (classes.sized & (heap ^ classes.shift));
}

/* Call gs_sparse_clear() afterwards, even on failure. */
bool gs_sparse_init(GsSparse *sparse, const GsHeapRule *rule, GsRun *run);
void gs_sparse_clear(GsSparse *sparse);

/* Picks the classes that leave the fewest rare heaps so far, if any pay. */
bool gs_sparse_classify(GsSparse *sparse);

/* Picks the samples, all of at least `smallest` counters, or none if they would not pay. */
bool gs_sparse_sample(GsSparse *sparse, uint64_t smallest);

/* Adds the next heap's value. */
bool gs_sparse_append(GsSparse *sparse, uint32_t value);

/* Forgets the heaps from `count` on. */
void gs_sparse_truncate(GsSparse *sparse, uint64_t count);

/* How many rare heaps are smaller than `heap`. */
uint64_t gs_sparse_rares_below(const GsSparse *sparse, uint64_t heap);

/* Computes the values of the heaps below `count`. After a failure, those that it keeps are exact.
 */
bool gs_sparse_extend(GsSparse *sparse, uint64_t count);

#endif
