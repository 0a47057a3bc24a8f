/* Fetching entries from the ranks that own them. A question is links with slots for indices, and
 * its answer is their entries, of a byte each or else of four. */
#ifndef GS_RETRO_FETCH_H
#define GS_RETRO_FETCH_H

#include "solvers/retro/remote/sender.h"
#include "store/tier.h"

#include <gamesolve/transport.h>

/* Answers a question from these tiers, by number. */
void gs_fetch_serve(GsRun *run, const GsTier *const *tiers, bool wide, const GsQuestion *question,
                    GsWords *answer);

/* Reads the answers of a load that is back, in the order of its stubs. */
typedef struct GsFetched {
    const uint16_t *stub;
    const uint8_t **next; /* by rank */
} GsFetched;

/* `next` has room for GS_MAX_RANKS. */
static inline GsFetched gs_fetched(const GsLoad *load, const uint8_t **next)
{
    for (uint64_t rank = 0; rank < load->parcel_count; rank++) {
        next[rank] = (const uint8_t *)load->parcels[rank].answer.items;
    }
    return (GsFetched){load->stubs, next};
}

static inline GsEntry gs_fetched_next(GsFetched *fetched, bool wide)
{
    const uint8_t **next = &fetched->next[*fetched->stub++ / 4];
    uint32_t entry = **next;
    if (wide) {
        memcpy(&entry, *next, sizeof entry);
    }
    *next += wide ? sizeof entry : 1;
    return entry;
}

#endif
