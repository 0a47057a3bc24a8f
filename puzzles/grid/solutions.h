/* Asking the constraint solver, as one step of a run that may ask it many times. */
#ifndef GRID_SOLUTIONS_H
#define GRID_SOLUTIONS_H

#include "base/run.h"
#include "board.h"

/* gs_grid_puzzle(), or NULL after failing the run. */
GsPuzzle *gs_grid_constraints(GsRun *run, const GsGrid *grid);

/* Finds up to `limit` solutions in the time that is left. Returns how many, and 0 on failure. */
int gs_grid_solutions(GsRun *run, GsPuzzle *puzzle, int limit, uint8_t *solutions);

#endif
