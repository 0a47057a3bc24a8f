/* In the forward pass of a cluster, an outbox collects the positions that this rank has reached,
 * whichever rank owns them. It has one bit for every index of the tiers concerned, and is sent to
 * the owners 64 bits at a time.
 *
 * That is far less to send than a link for each move. But its size does not shrink with the number
 * of ranks, so it is used only with few, where each rank's entries take more memory anyway. */
#ifndef GS_RETRO_OUTBOX_H
#define GS_RETRO_OUTBOX_H

#include "solvers/retro/dense/space.h"
#include "solvers/retro/dense/tier_plan.h"

/* Begin with {0}. */
typedef struct GsOutbox {
    GsIndexSet *marks; /* by tier */
    const GsTierPlan *plan;
    uint32_t tier; /* the tier that it is open for, with its child tiers */
    bool open;     /* otherwise it has no marks */
} GsOutbox;

/* Collective. Opens it for the space's tier, unless the ranks are too many or lack the memory. */
bool gs_outbox_open(GsOutbox *outbox, GsSpace *space, const GsTierPlan *plan);
void gs_outbox_close(GsOutbox *outbox);
void gs_outbox_clear(GsOutbox *outbox);

/* Sends the marks and empties the outbox, inside an exchange. A question has pairs of words: the
 * code of a slot, and the marks of the 64 slots from there on. */
void gs_outbox_send(GsOutbox *outbox, GsWorkers *workers);

#endif
