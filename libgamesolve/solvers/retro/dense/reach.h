/* The forward pass over dense codes: which of them can be reached. */
#ifndef GS_RETRO_REACH_H
#define GS_RETRO_REACH_H

#include "solvers/retro/dense/outbox.h"

/* Takes `reached`, by tier, with the marks that earlier tiers led to. Adds all that the space's own
 * lead to; the sets of its child tiers must have been made. In a cluster, marks travel
 * through the outbox if that is open, and else link by link. */
bool gs_reach(GsSpace *space, GsMarks *reached, GsOutbox *outbox);

#endif
