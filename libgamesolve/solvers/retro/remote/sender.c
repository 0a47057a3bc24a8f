/* Sending groups of requests, and finishing them when their answers arrive. */
#include "solvers/retro/remote/sender.h"

#include "solvers/retro/remote/scatter.h"

#include <glib.h>

/* A group should fit in the processor cache, and each request be large enough to repay a
 * message. */
enum { GROUP_WORDS = 1 << 13, REQUEST_WORDS = 1 << 9 };

/* The number of groups in flight limits how far a rank can get ahead of a slow one. A few are
 * enough to hide the latency of a message. More are allowed while they are a small part of the
 * memory that the rank uses. */
enum { FEW_IN_FLIGHT = 3, MOST_IN_FLIGHT = 15, USED_BYTES_A_GROUP = 32 << 20 };

/* Routes are charged to the memory budget, so a small budget gets small groups. */
enum { BUDGET_BYTES_A_WORD = 1 << 10 };

struct GsSender {
    GsWords tags;
    uint32_t in_flight;
    /* First the groups in flight, oldest first; then the one being filled; then the spare ones,
     * most recently used first. */
    GsRequestGroup groups[MOST_IN_FLIGHT + 1];
};

bool gs_request_group_prepare(GsRequestGroup *group, GsRun *run, uint64_t request_count)
{
    if (group->request_count != request_count) {
        gs_requests_free(group->requests, group->request_count);
        group->requests = gs_run_alloc(run, request_count, sizeof *group->requests);
        group->request_count = group->requests ? request_count : 0;
    }
    return group->requests != NULL;
}

void gs_request_group_clear(GsRequestGroup *group)
{
    gs_requests_free(group->requests, group->request_count);
    gs_block_free(group->routes);
    gs_block_free(group->notes.items);
    *group = (GsRequestGroup){0};
}

void gs_sender_free(GsSender *sender)
{
    if (!sender) {
        return;
    }
    for (int i = 0; i <= MOST_IN_FLIGHT; i++) {
        gs_request_group_clear(&sender->groups[i]);
    }
    gs_block_free(sender->tags.items);
    gs_block_free(sender);
}

void gs_remote_begin(GsWorkers *workers, const GsHandlers *handlers)
{
    workers->handlers = handlers;
    gs_exchange_open(workers->run, handlers->serve, handlers->data);
}

bool gs_remote_end(GsWorkers *workers)
{
    workers->handlers = NULL;
    if (gs_exchange_close(workers->run)) {
        return true;
    }
    for (uint32_t number = 0; number < GS_MAX_THREADS; number++) {
        if (workers->by_thread[number]) {
            gs_sender_free(g_steal_pointer(&workers->by_thread[number]->sender));
        }
    }
    return false;
}

static uint32_t count_topics(const GsWorkers *workers)
{
    return MAX(workers->handlers->topics, 1);
}

GsRequestGroup *gs_sender_group(GsWorkers *workers, GsWorker *worker)
{
    if (!worker->sender && !(worker->sender = gs_run_alloc(workers->run, 1, sizeof(GsSender)))) {
        return NULL;
    }
    GsRequestGroup *group = &worker->sender->groups[worker->sender->in_flight];
    uint64_t request_count = (uint64_t)workers->share.size * count_topics(workers);
    return gs_request_group_prepare(group, workers->run, request_count) ? group : NULL;
}

uint64_t *gs_sender_tags(GsWorkers *workers, GsWorker *worker)
{
    GsWords *tags = &worker->sender->tags;
    return gs_words_reserve(workers->run, tags, worker->batch.total + 1) ? tags->items : NULL;
}

void gs_sender_scatter(GsWorkers *workers, GsWorker *worker, const uint64_t *tags, uint64_t count)
{
    GsRequestGroup *group = gs_sender_group(workers, worker);
    if (group && gs_scatter(workers->run, workers->share, worker->batch.links, tags, count,
                            group->requests)) {
        group->filled += count;
    }
}

static bool is_full(const GsWorkers *workers, const GsRequestGroup *group)
{
    const GsOptions *options = &workers->run->options;
    uint64_t words = MAX(GROUP_WORDS, group->request_count * REQUEST_WORDS);
    if (options->max_bytes) {
        words = MIN(words, options->max_bytes / BUDGET_BYTES_A_WORD / options->threads + 1);
    }
    return group->filled >= words;
}

/* This rank's own requests are served last, so that the others travel meanwhile. */
static bool send_group(GsWorkers *workers, GsRequestGroup *group)
{
    uint32_t topics = count_topics(workers);
    for (uint32_t step = 1; step <= workers->share.size; step++) {
        uint32_t rank = (workers->share.rank + step) % workers->share.size;
        for (uint32_t topic = 0; topic < topics; topic++) {
            GsRequest *request = &group->requests[rank * topics + topic];
            request->tags.count = request->question.count;
            if (request->question.count && !gs_exchange_ask(workers->run, rank, topic, request)) {
                return false;
            }
            request->question.count = 0;
        }
    }
    return true;
}

static bool is_answered(const GsRequestGroup *group)
{
    for (uint64_t i = 0; i < group->request_count; i++) {
        if (group->requests[i].in_flight) {
            return false;
        }
    }
    return true;
}

static bool finish_oldest(GsWorkers *workers, GsWorker *worker)
{
    GsSender *sender = worker->sender;
    GsRequestGroup *oldest = &sender->groups[0];
    for (uint64_t i = 0; i < oldest->request_count; i++) {
        if (!gs_exchange_await(workers->run, worker->number, &oldest->requests[i])) {
            return false;
        }
    }
    if (workers->handlers->finish) {
        workers->handlers->finish(workers->handlers->data, worker, oldest);
    }
    oldest->filled = oldest->route_count = oldest->notes.count = 0;

    /* The finished group is filled next, unless another is partly filled already. */
    GsRequestGroup spare = *oldest;
    uint32_t place = --sender->in_flight;
    place += place < MOST_IN_FLIGHT && sender->groups[place + 1].filled > 0;
    memmove(sender->groups, sender->groups + 1, place * sizeof spare);
    sender->groups[place] = spare;
    return gs_run_ok(workers->run);
}

/* A group that has been sent no longer needs the buffers of its questions. The next group takes
 * them over, since they are still in the processor cache. */
static bool reuse_buffers(GsWorkers *workers, GsWorker *worker)
{
    GsRequestGroup *next = gs_sender_group(workers, worker);
    for (uint64_t i = 0; next && i < next->request_count; i++) {
        GsWords *sent = &next[-1].requests[i].question, room = *sent;
        *sent = next->requests[i].question;
        next->requests[i].question = room;
    }
    return next != NULL;
}

static bool advance(GsWorkers *workers, GsWorker *worker, bool last)
{
    GsSender *sender = worker->sender;
    if (!sender || !gs_run_ok(workers->run)) {
        return gs_exchange_serve(workers->run, worker->number);
    }
    GsRequestGroup *group = &sender->groups[sender->in_flight];
    bool leaves = last ? group->filled > 0 : is_full(workers, group);
    if (leaves) {
        send_group(workers, group);
        sender->in_flight++;
    }
    uint64_t more = gs_budget_used(workers->run->budget) / USED_BYTES_A_GROUP;
    uint64_t allowed = last ? 0 : MIN(FEW_IN_FLIGHT + more, MOST_IN_FLIGHT);
    bool ok = gs_exchange_serve(workers->run, worker->number);
    while (ok && sender->in_flight &&
           (sender->in_flight > allowed || is_answered(sender->groups))) {
        ok = finish_oldest(workers, worker);
    }
    return ok && (!leaves || sender->in_flight == 0 || reuse_buffers(workers, worker));
}

bool gs_sender_step(GsWorkers *workers, GsWorker *worker)
{
    return advance(workers, worker, false);
}

bool gs_sender_flush(GsWorkers *workers, GsWorker *worker)
{
    return advance(workers, worker, true);
}
