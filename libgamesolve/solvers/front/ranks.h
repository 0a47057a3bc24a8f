/* The front door of a solver that is one rank of several. */
#ifndef GS_SOLVER_RANKS_H
#define GS_SOLVER_RANKS_H

#include "solvers/front/solver.h"

/* Fails the run unless the game and the options suit a transport. */
bool gs_ranks_accept(GsSolver *solver);

/* Begins a call, and fails it unless all ranks have the same rules, options and position. */
bool gs_ranks_begin(GsSolver *solver);

#endif
