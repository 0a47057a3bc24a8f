/* An outbox: one rank's marks on the whole of some tiers, which go to their owners a word at a
 * time.
 *
 * That is far less to send than a link for each move. But it takes a bit an index however many
 * ranks there are, so it is for a few: then the same tiers' entries will take more anyway. */
#ifndef GS_RETRO_OUTBOX_H
#define GS_RETRO_OUTBOX_H

#include "solvers/retro/dense/space.h"
#include "solvers/retro/dense/tier_plan.h"

/* Begin with {0}. */
typedef struct GsOutbox {
    GsMarks *marks; /* by tier */
    const GsPlan *plan;
    uint32_t tier; /* it has marks for this one and its children, */
    bool open;     /* if this is set */
} GsOutbox;

/* Collective. Opens it for the space's tier, unless the ranks are too many or lack the memory. */
bool gs_outbox_open(GsOutbox *outbox, GsSpace *space, const GsPlan *plan);
void gs_outbox_close(GsOutbox *outbox);
void gs_outbox_clear(GsOutbox *outbox);

/* Empties it, on an errand. A question has pairs of words: the code of a slot, and the marks of the
 * 64 from there on. */
void gs_outbox_send(GsOutbox *outbox, GsCrew *crew);

#endif
