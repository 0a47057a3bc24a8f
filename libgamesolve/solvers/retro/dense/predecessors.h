/* The moves inside a space, turned round and kept in memory: un-moves for a space with none. */
#ifndef GS_RETRO_REVERSE_H
#define GS_RETRO_REVERSE_H

#include "solvers/retro/dense/space.h"

typedef struct GsReverse {
    GsSpace *space;
    _Atomic uint32_t *starts; /* by index: where its parents begin, and the previous one's end */
    GsTier parents;           /* twice the index, plus one for an extra turn */
} GsReverse;

/* Whether a space with this many moves inside it, on all ranks, can spare the memory. */
bool gs_reverse_fits(const GsSpace *space, uint64_t moves);

/* Call gs_reverse_clear() afterwards, even on failure. */
bool gs_reverse_build(GsReverse *reverse, GsSpace *space, uint64_t moves);
void gs_reverse_clear(GsReverse *reverse);

/* As GsSpace::parents. */
bool gs_reverse_parents(const GsReverse *reverse, GsWorker *worker);

#endif
