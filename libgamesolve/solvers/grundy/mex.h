/* Nim-values by the definition: the least value that no option has. */
#ifndef GS_GRUNDY_MEX_H
#define GS_GRUNDY_MEX_H

#include "solvers/grundy/parts.h"

/* Makes a part's facts exact. If it meets a cycle in a game without GS_GAME_ACYCLIC, it returns
 * false and leaves the run unfailed. */
bool gs_mex_solve(GsPartTable *table, uint32_t part);

#endif
