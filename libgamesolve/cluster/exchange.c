/* Parcels and their answers. */
#include "cluster/message.h"

#include <glib.h>
#include <string.h>

enum { MOST_AT_ONCE = 16 }; /* messages, so that a rank that is much asked still gets on */

bool gs_words_grow(GsRun *run, GsWords *words, uint64_t capacity)
{
    GsBudget *budget = run->cluster ? run->cluster->budget : run->budget;
    capacity = MAX(capacity, words->capacity + words->capacity / 4 + 8);
    uint64_t *items =
        gs_budget_resize(budget, words->items, capacity + GS_ADDRESS_WORDS, sizeof *items);
    if (!items) {
        return run->cluster
                   ? gs_run_fail(run, GS_ERROR_MEMORY, "out of memory: there is none for messages")
                   : gs_run_fail_memory(run);
    }
    words->items = items;
    words->capacity = capacity;
    return true;
}

void gs_parcels_free(GsParcel *parcels, uint64_t count)
{
    for (uint64_t i = 0; parcels && i < count; i++) {
        gs_block_free(parcels[i].question.items);
        gs_block_free(parcels[i].answer.items);
        gs_block_free(parcels[i].tags.items);
    }
    gs_block_free(parcels);
}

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

bool gs_exchange_ask(GsRun *run, uint32_t to, uint32_t topic, GsParcel *parcel)
{
    GsCluster *cluster = run->cluster;
    GsWords *question = &parcel->question;
    if (!gs_run_ok(run) || !gs_words_reserve(run, question, 1)) {
        return false;
    }
    parcel->answer.count = 0;
    parcel->away = to != cluster->transport.rank;
    if (!parcel->away) {
        cluster->serve(cluster->serve_data,
                       &(GsQuestion){question->items, question->count, to, topic}, &parcel->answer);
        return gs_run_ok(run);
    }
    GsAddress address = {.kind = GS_MAIL_QUESTION, .topic = topic};
    memcpy(&address.ticket, (const void *)&parcel, sizeof(GsParcel *));
    return gs_mail_send(run, to, address, question->items, question->count);
}

bool gs_exchange_serve(GsRun *run, uint32_t thread)
{
    uint32_t most = MOST_AT_ONCE * run->cluster->transport.size;
    while (most-- > 0 && gs_run_ok(run) && gs_mail_receive(run, thread)) {
    }
    return gs_run_ok(run);
}

bool gs_exchange_await(GsRun *run, uint32_t thread, const GsParcel *parcel)
{
    for (uint32_t idle = 0; parcel->away && gs_run_advance(run, 0);) {
        if (gs_mail_receive(run, thread)) {
            idle = 0;
        } else {
            gs_mail_doze(&idle);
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
    GsParcel *parcels = gs_run_alloc(run, count + 1, sizeof *parcels);
    gs_exchange_open(run, serve_offer, &offer);
    for (uint32_t rank = 0; parcels && rank < count; rank++) {
        gs_exchange_ask(run, rank, 0, &parcels[rank]);
    }
    for (uint32_t rank = 0; parcels && rank < count && gs_exchange_await(run, 0, &parcels[rank]);
         rank++) {
        memcpy(into + rank * offer.length, parcels[rank].answer.items, offer.length);
    }
    bool ok = gs_exchange_close(run);
    gs_parcels_free(parcels, count);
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
