/* Each worker of a cluster has a sender, which sends requests to the ranks that own the positions
 * concerned and collects the answers, while the worker goes on with its next batches.
 *
 * The worker fills a group of requests, one for each rank, its own included. A full group is sent,
 * and is finished once all its answers have arrived. Groups are finished in the order in which they
 * were sent. Only a few may be in flight at once, which bounds the memory of every rank. */
#ifndef GS_RETRO_SENDER_H
#define GS_RETRO_SENDER_H

#include "cluster/exchange.h"
#include "solvers/retro/workers.h"

typedef struct GsRequestGroup {
    GsRequest *requests;
    uint64_t request_count;
    uint64_t filled; /* words added so far; the code that adds them counts them */

    /* What the `finish` handler needs to make use of the answers. */
    uint16_t *routes; /* for each awaited answer: 4 * the number of its request, plus flags */
    uint64_t route_count, route_capacity;
    GsWords notes;
    uint32_t part;
} GsRequestGroup;

/* What the workers do during an exchange: `serve` answers the requests of any rank, and `finish`
 * takes the answers to this rank's own. */
struct GsHandlers {
    GsServeFunc serve;
    /* Optional. It is called between batches, so it may overwrite the worker's batch. */
    void (*finish)(void *data, GsWorker *worker, GsRequestGroup *group);
    void *data;
    uint32_t topics; /* requests for each rank in a group, if more than one */
};

/* The first gives a group this many requests, and the second frees all that it holds. */
bool gs_request_group_prepare(GsRequestGroup *group, GsRun *run, uint64_t request_count);
void gs_request_group_clear(GsRequestGroup *group);

static inline bool gs_request_group_reserve_routes(GsRequestGroup *group, GsRun *run, uint64_t more)
{
    return gs_run_reserve(run, &group->routes, &group->route_capacity,
                          group->route_count + more + 1, sizeof *group->routes);
}

static inline bool gs_request_put(GsRequest *request, GsRun *run, uint64_t word)
{
    GsWords *question = &request->question;
    uint64_t count = question->count;
    if (__builtin_expect(count == question->capacity, 0) &&
        !gs_words_grow(run, question, count + 1)) {
        return false;
    }
    question->items[count] = word;
    question->count = count + 1;
    return true;
}

/* Turns a link's index into a slot, and returns the rank that has it. */
static inline uint32_t gs_link_owner(GsShare share, GsCode *link)
{
    uint64_t skipped = 0;
    uint32_t owner = gs_share_owner(share, gs_code_index(*link), &skipped);
    *link -= skipped;
    return owner;
}

/* Turns a code whose index is one of this rank's slots into the game's own code. */
static inline GsCode gs_slot_code(GsShare share, GsCode slot)
{
    return gs_code(gs_code_tier(slot), gs_share_index(share, gs_code_index(slot)));
}

/* These begin and end an exchange with the given handlers, outside gs_run_parallel(). All ranks
 * must call the second together. */
void gs_remote_begin(GsWorkers *workers, const GsHandlers *handlers);
bool gs_remote_end(GsWorkers *workers);

/* The group that the worker is filling; NULL after failing the run. */
GsRequestGroup *gs_sender_group(GsWorkers *workers, GsWorker *worker);

/* Room for one tag for each link in the worker's batch. Call gs_sender_group() first. NULL after
 * failing the run. */
uint64_t *gs_sender_tags(GsWorkers *workers, GsWorker *worker);

/* Adds the first `count` of the worker's links to its group, as gs_scatter() does. */
void gs_sender_scatter(GsWorkers *workers, GsWorker *worker, const uint64_t *tags, uint64_t count);

/* Call it after each batch. It sends the group if that is full, answers other ranks, and finishes
 * the groups whose answers have arrived. */
bool gs_sender_step(GsWorkers *workers, GsWorker *worker);

/* Call it after the last batch. It sends what is left, and waits to finish every group. */
bool gs_sender_flush(GsWorkers *workers, GsWorker *worker);

void gs_sender_free(GsSender *sender);

#endif
