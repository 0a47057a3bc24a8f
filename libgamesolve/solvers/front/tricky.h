/* The choice behind GS_OPTION_TRICKY. */
#ifndef GS_SOLVER_TRICKY_H
#define GS_SOLVER_TRICKY_H

#include "solvers/front/solver.h"

/* Fills the empty `moves` with those of `solver->position` that keep the value or margin of
 * `result`, and leave the opponent most ways to give it away. If a limit stops it, they are the
 * best so far. */
bool gs_solver_find_tricky(GsSolver *solver, const GsResult *result, GsMoves *moves);

#endif
