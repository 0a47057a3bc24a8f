/* A fast count for states where all that is left is to pick one cell from each need of a family,
 * with no two in conflict. It needs AVX2. */
#ifndef GS_PUZZLE_LANES_H
#define GS_PUZZLE_LANES_H

#include "constraints/search/walker.h"

typedef struct GsLanes GsLanes;

/* The family that serves for the state in hand and all below it, or GS_NONE. */
uint32_t gs_lanes_family(const GsWalker *walker);

/* NULL after failing the run. Free with gs_block_free(). */
GsLanes *gs_lanes_new(GsRun *run, uint32_t family);

/* Counts the solutions of the state in hand. False if it is still too large, or the run failed. */
bool gs_lanes_count(GsLanes *lanes, const GsWalker *walker, uint64_t *count);

#endif
