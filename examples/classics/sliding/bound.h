/* How many moves a sliding puzzle provably needs. */
#ifndef SLIDING_BOUND_H
#define SLIDING_BOUND_H

#include <gamesolve/game.h>

enum { SLIDING_MOST_CELLS = 64 };

typedef struct Bound Bound;

/* NULL if memory ran out. */
const Bound *sliding_prepare_bound(GsContext *ctx, uint32_t rows, uint32_t cols,
                                   const uint8_t *goal);

/* GS_UNSOLVABLE exactly if the goal cannot be reached. */
uint64_t sliding_moves_needed(const Bound *bound, const uint8_t *cells);

#endif
