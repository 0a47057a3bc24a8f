/* What to try after a limit. */
#ifndef GS_SOLVER_ADVICE_H
#define GS_SOLVER_ADVICE_H

#include "solvers/front/solver.h"

/* Adds the ways forward to an error that says which limit stopped the solver's last call. */
void gs_solver_advise(const GsSolver *solver, GsError *error);

#endif
