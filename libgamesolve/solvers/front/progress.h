/* Moves that make progress. Where play can go round, a move may keep a win or a tie and yet bring
 * it no nearer. Distances tell such moves apart, and this stands in where a solver gives none. */
#ifndef GS_SOLVER_PROGRESS_H
#define GS_SOLVER_PROGRESS_H

#include "solvers/front/solver.h"

/* As gs_solver_find_best(), for a win or a tie with no distance. If it gives up, it appends no move
 * and sets `moves->partial`. */
bool gs_solver_find_progress(GsSolver *solver, const uint64_t *position, uint64_t most,
                             GsMoves *moves);

#endif
