/* Backward induction through a hash table, for any game. */
#ifndef GS_RETRO_EXPLORED_H
#define GS_RETRO_EXPLORED_H

#include "solvers/retro/dense/tier_plan.h"
#include "store/table.h"

/* Solves all that `root` can reach; with GS_OPTION_ALL, which needs `plan`, every code. NULL after
 * failing the run, or with the run still sound if there are more than `most` positions. */
GsTable *gs_solve_explored(GsWorkers *workers, const GsTierPlan *plan, const uint64_t *root,
                           uint64_t most);

#endif
