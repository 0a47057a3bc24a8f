/* The forward pass over dense codes: which of them can be reached. */
#ifndef GS_RETRO_REACH_H
#define GS_RETRO_REACH_H

#include "solvers/retro/dense/outbox.h"

/* `reached` has a set for each tier, with the positions that earlier tiers lead to. This adds all
 * that the space's own positions lead to; the sets of its child tiers must exist. In a cluster,
 * they travel through the outbox if that is open, and else link by link. */
bool gs_reach(GsSpace *space, GsIndexSet *reached, GsOutbox *outbox);

#endif
