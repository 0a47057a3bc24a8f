/* The search of a subtree that is too small to repay frames, the cache or a careful order. */
#ifndef GS_SEARCH_SMALL_H
#define GS_SEARCH_SMALL_H

#include "solvers/search/frame.h"

enum { GS_SMALL_PLIES = 16 };

/* Tries to settle a question about the record at `place`, a child of the top frame that is not
 * over, within `allowance` work. False if it has not. The stack may move. */
bool gs_small_search(GsWalk *walk, uint64_t place, GsScore target, uint8_t side, uint64_t allowance,
                     GsBounds *bounds);

#endif
