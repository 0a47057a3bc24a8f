/* Needs that differ only in their first cells. Once a sweep has passed those they are *twins*, and
 * ask the same of what is left, so a cache need not know which of them are unmet. */
#ifndef GS_PUZZLE_TWINS_H
#define GS_PUZZLE_TWINS_H

#include "constraints/search/net.h"

typedef struct GsTwins GsTwins;

/* NULL after failing the run. Free with gs_block_free(). */
GsTwins *gs_twins_new(const GsNet *net, GsRun *run);

/* Replaces each need of a set by the last of its twins, given that no open cell is before `first`.
 */
void gs_twins_merge(const GsTwins *twins, uint32_t first, uint64_t *needs);

#endif
