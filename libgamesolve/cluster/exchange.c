/* Sending requests, and waiting for their answers. */
#include "cluster/exchange.h"

#include "cluster/message.h"

#include <string.h>

enum { MOST_AT_ONCE = 16 }; /* messages, so that a busy server still does its own work */

void gs_exchange_open(GsRun *run, GsServeFunc serve, void *data)
{
    run->cluster->serve = serve;
    run->cluster->serve_data = data;
}

bool gs_exchange_close(GsRun *run)
{
    bool ok = gs_cluster_meet(run);
    run->cluster->serve = NULL;
    return ok;
}

bool gs_exchange_ask(GsRun *run, uint32_t to, uint32_t topic, GsRequest *request)
{
    GsCluster *cluster = run->cluster;
    GsWords *question = &request->question;
    if (!gs_run_ok(run) || !gs_words_reserve(run, question, 1)) {
        return false;
    }
    request->answer.count = 0;
    request->in_flight = to != cluster->transport.rank;
    if (!request->in_flight) {
        cluster->serve(cluster->serve_data,
                       &(GsQuestion){question->items, question->count, to, topic},
                       &request->answer);
        return gs_run_ok(run);
    }
    GsAddress address = {.kind = GS_MESSAGE_QUESTION, .topic = topic};
    memcpy(&address.ticket, (const void *)&request, sizeof(GsRequest *));
    return gs_message_send(run, to, address, question->items, question->count);
}

bool gs_exchange_serve(GsRun *run, uint32_t thread)
{
    uint32_t most = MOST_AT_ONCE * run->cluster->transport.size;
    while (most-- > 0 && gs_run_ok(run) && gs_message_receive(run, thread)) {
    }
    return gs_run_ok(run);
}

bool gs_exchange_await(GsRun *run, uint32_t thread, const GsRequest *request)
{
    for (uint32_t idle = 0; request->in_flight && gs_run_advance(run, 0);) {
        if (gs_message_receive(run, thread)) {
            idle = 0;
        } else {
            gs_message_back_off(&idle);
        }
    }
    return gs_run_ok(run);
}

typedef struct Offer {
    GsRun *run;
    const void *bytes;
    uint64_t length;
} Offer;

static void serve_offer(void *data, const GsQuestion *question, GsWords *answer)
{
    const Offer *offer = data;
    void *room = gs_words_for_bytes(offer->run, answer, offer->length);
    if (room) {
        memcpy(room, offer->bytes, offer->length);
    }
}

/* Fetches what each of the first `count` ranks offers. */
static bool fetch(Offer offer, uint32_t count, char *into)
{
    GsRun *run = offer.run;
    GsRequest *requests = gs_run_alloc(run, count + 1, sizeof *requests);
    gs_exchange_open(run, serve_offer, &offer);
    for (uint32_t rank = 0; requests && rank < count; rank++) {
        gs_exchange_ask(run, rank, 0, &requests[rank]);
    }
    for (uint32_t rank = 0; requests && rank < count && gs_exchange_await(run, 0, &requests[rank]);
         rank++) {
        memcpy(into + rank * offer.length, requests[rank].answer.items, offer.length);
    }
    bool ok = gs_exchange_close(run);
    gs_requests_free(requests, count);
    return ok;
}

bool gs_exchange_broadcast(GsRun *run, void *bytes, uint64_t length)
{
    return fetch((Offer){run, bytes, length}, run->cluster->transport.rank > 0, bytes);
}

bool gs_exchange_gather(GsRun *run, const void *own, uint64_t length, void *all)
{
    return fetch((Offer){run, own, length}, run->cluster->transport.size, all);
}
