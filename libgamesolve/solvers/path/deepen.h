/* The rounds of IDA* below the positions that A* left open. */
#ifndef GS_PATH_DEEPEN_H
#define GS_PATH_DEEPEN_H

#include "solvers/path/astar.h"

typedef struct GsDeepener GsDeepener;

/* NULL after failing the run. */
GsDeepener *gs_deepener_new(GsAstar *astar);
void gs_deepener_free(GsDeepener *deepener);

/* Looks below each position of the current shelf for a solution of `quest->least` moves, and gives
 * the quest its route. If there is none, it writes for each the greater length to try next. */
bool gs_deepen(GsDeepener *deepener, uint64_t *lengths);

#endif
