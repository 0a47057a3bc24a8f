/* Fetching entries from the ranks that own them. A question lists links whose indices are slots.
 * Its answer has their entries, of one byte each, or of four if they are `wide`. */
#ifndef GS_RETRO_FETCH_H
#define GS_RETRO_FETCH_H

#include "solvers/retro/remote/sender.h"
#include "store/tier.h"

#include <gamesolve/transport.h>

/* Answers a question from these tiers, by number. */
void gs_fetch_serve(GsRun *run, const GsTier *const *tiers, bool wide, const GsQuestion *question,
                    GsWords *answer);

/* Reads the answers of a group in the order of its routes, which is the order of asking. */
typedef struct GsFetched {
    const uint16_t *route;
    const uint8_t **next; /* by rank */
} GsFetched;

/* `next` has room for GS_MAX_RANKS. */
static inline GsFetched gs_fetched(const GsRequestGroup *group, const uint8_t **next)
{
    for (uint64_t rank = 0; rank < group->request_count; rank++) {
        next[rank] = (const uint8_t *)group->requests[rank].answer.items;
    }
    return (GsFetched){group->routes, next};
}

static inline GsEntry gs_fetched_next(GsFetched *fetched, bool wide)
{
    const uint8_t **next = &fetched->next[*fetched->route++ / 4];
    uint32_t entry = **next;
    if (wide) {
        memcpy(&entry, *next, sizeof entry);
    }
    *next += wide ? sizeof entry : 1;
    return entry;
}

#endif
