/* The predecessors of each position inside a space, kept in memory. They stand in for the un-moves
 * of a game that has no `parent_codes`. */
#ifndef GS_RETRO_PREDECESSORS_H
#define GS_RETRO_PREDECESSORS_H

#include "solvers/retro/dense/space.h"

typedef struct GsPredecessors {
    GsSpace *space;
    _Atomic uint32_t *starts; /* by index: where its parents begin, and the previous one's end */
    GsTier parents;           /* twice the index, plus one for an extra turn */
} GsPredecessors;

/* Whether a space with this many moves inside it, on all ranks, can spare the memory. */
bool gs_predecessors_fits(const GsSpace *space, uint64_t moves);

/* Call gs_predecessors_clear() afterwards, even on failure. */
bool gs_predecessors_build(GsPredecessors *predecessors, GsSpace *space, uint64_t moves);
void gs_predecessors_clear(GsPredecessors *predecessors);

/* As GsSpace::parents. */
bool gs_predecessors_list(const GsPredecessors *predecessors, GsWorker *worker);

#endif
