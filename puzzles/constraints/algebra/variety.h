/* The points of a puzzle's ideal. gs_algebra_list() and gs_algebra_count() come from here too. */
#ifndef GS_ALGEBRA_VARIETY_H
#define GS_ALGEBRA_VARIETY_H

#include "base/set.h"
#include "constraints/model.h"

/* Fills `points`, which the caller clears in any case, with the bitsets of their true cells. */
bool gs_variety_points(const GsPuzzle *puzzle, GsRun *run, GsSet *points);

#endif
