/* Noticing that a walk has gone round a cycle, in a game that is said to have none. */
#ifndef GS_SEARCH_PATH_CHECK_H
#define GS_SEARCH_PATH_CHECK_H

#include "solvers/search/frame.h"

/* Call it whenever a walk is deeper than it has been. False after failing the run. */
bool gs_walk_check_path(GsWalk *walk);

#endif
