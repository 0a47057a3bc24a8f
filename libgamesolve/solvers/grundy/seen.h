/* Finding which values one heap's options have.
 *
 * A heap's `seen` table has a byte for each value, set to 1 only for the value of an option. It is
 * gs_seen_size() bytes long. Nothing here changes the sparse state, so threads may share it. */
#ifndef GS_GRUNDY_SEEN_H
#define GS_GRUNDY_SEEN_H

#include "solvers/grundy/sparse.h"

/* How many consecutive heaps gs_see_rares_in_group() serves. */
enum { GS_GROUP = 8 };

/* Whole words, with room for the value `span`, which no option has. */
static inline uint64_t gs_seen_size(const GsSparse *sparse)
{
    return sparse->values.span / 8 * 8 + 8;
}

/* The options that leave at most one heap. */
void gs_see_takes(const GsSparse *sparse, uint64_t heap, uint8_t *seen);

/* The breaks whose rare piece is among the first `near`, or has at least `settled` counters less
 * the take. */
void gs_see_near_rares(const GsSparse *sparse, uint64_t heap, uint64_t near, uint64_t settled,
                       uint8_t *seen);

/* The rest, for GS_GROUP heaps from `heap` on, whose tables lie side by side. It reads only heaps
 * below `settled`, provided that no rare heap after the first `near` is below
 * `heap + GS_GROUP - settled`. */
void gs_see_rares_in_group(const GsSparse *sparse, uint64_t heap, uint64_t near, uint64_t settled,
                           uint8_t *seen);

/* The breaks that leave a sample, for a group as above. Each sample must be large enough for the
 * other piece to be settled. */
void gs_see_samples_in_group(const GsSparse *sparse, uint64_t heap, uint8_t *seen);

/* The least value that `wanted` has a 1 for and `seen` has not; `span` if there is none below. */
uint32_t gs_seen_guess(const GsSparse *sparse, const uint8_t *seen, const uint8_t *wanted);

/* Looks for each unseen value below `guess` among the breaks whose pieces are both below `settled`.
 * Returns the least that none has, or `guess`. */
uint32_t gs_seen_confirm(const GsSparse *sparse, uint64_t heap, uint64_t settled, uint32_t guess,
                         uint8_t *seen);

#endif
