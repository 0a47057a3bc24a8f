/* Exhaustive search, with symmetry, caches and threads. */
#ifndef GS_PUZZLE_CENSUS_H
#define GS_PUZZLE_CENSUS_H

#include "constraints/group.h"
#include "constraints/search/problem.h"

/* Counts the solutions, which `group` maps onto themselves. Given a `witness` it
 * only writes one there, the same for any number of threads, and the count is 0 or 1. */
bool gs_census(const GsProblem *problem, const GsGroup *group, GsRun *run, uint8_t *witness,
               uint64_t *count);

#endif
