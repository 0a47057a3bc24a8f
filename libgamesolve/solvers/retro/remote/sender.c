/* Sending loads, and finishing them. */
#include "solvers/retro/remote/sender.h"

#include "solvers/retro/remote/scatter.h"

#include <glib.h>

/* A load should stay in the cache, and a parcel be worth a message. */
enum { LOAD_WORDS = 1 << 13, PARCEL_WORDS = 1 << 9 };

/* The loads that may be away are how far a rank can get ahead of one that is held up. Beyond the
 * few that hide a message's journey, they are to be a small part of what the rank holds. */
enum { FEW_AWAY = 3, MOST_AWAY = 15, HELD_BYTES_A_LOAD = 32 << 20 };

/* Stubs come from the budget, and a small one must not go on them. */
enum { BUDGET_BYTES_A_WORD = 1 << 10 };

struct GsCourier {
    GsWords tags;
    uint32_t away;
    /* Those away, the oldest first; the one being filled; and spare ones, the warmest first. */
    GsLoad loads[MOST_AWAY + 1];
};

bool gs_load_prepare(GsLoad *load, GsRun *run, uint64_t parcel_count)
{
    if (load->parcel_count != parcel_count) {
        gs_parcels_free(load->parcels, load->parcel_count);
        load->parcels = gs_run_alloc(run, parcel_count, sizeof *load->parcels);
        load->parcel_count = load->parcels ? parcel_count : 0;
    }
    return load->parcels != NULL;
}

void gs_load_clear(GsLoad *load)
{
    gs_parcels_free(load->parcels, load->parcel_count);
    gs_block_free(load->stubs);
    gs_block_free(load->notes.items);
    *load = (GsLoad){0};
}

void gs_courier_free(GsCourier *courier)
{
    if (!courier) {
        return;
    }
    for (int i = 0; i <= MOST_AWAY; i++) {
        gs_load_clear(&courier->loads[i]);
    }
    gs_block_free(courier->tags.items);
    gs_block_free(courier);
}

void gs_errand_begin(GsCrew *crew, const GsErrand *errand)
{
    crew->errand = errand;
    gs_exchange_open(crew->run, errand->serve, errand->data);
}

bool gs_errand_end(GsCrew *crew)
{
    crew->errand = NULL;
    if (gs_exchange_close(crew->run)) {
        return true;
    }
    for (uint32_t number = 0; number < GS_MAX_THREADS; number++) {
        if (crew->workers[number]) {
            gs_courier_free(g_steal_pointer(&crew->workers[number]->courier));
        }
    }
    return false;
}

static uint32_t count_topics(const GsCrew *crew)
{
    return MAX(crew->errand->topics, 1);
}

GsLoad *gs_courier_load(GsCrew *crew, GsWorker *worker)
{
    if (!worker->courier && !(worker->courier = gs_run_alloc(crew->run, 1, sizeof(GsCourier)))) {
        return NULL;
    }
    GsLoad *load = &worker->courier->loads[worker->courier->away];
    uint64_t parcel_count = (uint64_t)crew->share.size * count_topics(crew);
    return gs_load_prepare(load, crew->run, parcel_count) ? load : NULL;
}

uint64_t *gs_courier_tags(GsCrew *crew, GsWorker *worker)
{
    GsWords *tags = &worker->courier->tags;
    return gs_words_reserve(crew->run, tags, worker->batch.total + 1) ? tags->items : NULL;
}

void gs_courier_deal(GsCrew *crew, GsWorker *worker, const uint64_t *tags, uint64_t count)
{
    GsLoad *load = gs_courier_load(crew, worker);
    if (load && gs_deal(crew->run, crew->share, worker->batch.links, tags, count, load->parcels)) {
        load->weight += count;
    }
}

static bool is_full(const GsCrew *crew, const GsLoad *load)
{
    const GsOptions *options = &crew->run->options;
    uint64_t words = MAX(LOAD_WORDS, load->parcel_count * PARCEL_WORDS);
    if (options->max_bytes) {
        words = MIN(words, options->max_bytes / BUDGET_BYTES_A_WORD / options->threads + 1);
    }
    return load->weight >= words;
}

/* This rank's own parcels come last, so that the others travel meanwhile. */
static bool send_off(GsCrew *crew, GsLoad *load)
{
    uint32_t topics = count_topics(crew);
    for (uint32_t step = 1; step <= crew->share.size; step++) {
        uint32_t rank = (crew->share.rank + step) % crew->share.size;
        for (uint32_t topic = 0; topic < topics; topic++) {
            GsParcel *parcel = &load->parcels[rank * topics + topic];
            parcel->tags.count = parcel->question.count;
            if (parcel->question.count && !gs_exchange_ask(crew->run, rank, topic, parcel)) {
                return false;
            }
            parcel->question.count = 0;
        }
    }
    return true;
}

static bool is_back(const GsLoad *load)
{
    for (uint64_t i = 0; i < load->parcel_count; i++) {
        if (load->parcels[i].away) {
            return false;
        }
    }
    return true;
}

static bool finish_oldest(GsCrew *crew, GsWorker *worker)
{
    GsCourier *courier = worker->courier;
    GsLoad *oldest = &courier->loads[0];
    for (uint64_t i = 0; i < oldest->parcel_count; i++) {
        if (!gs_exchange_await(crew->run, worker->number, &oldest->parcels[i])) {
            return false;
        }
    }
    if (crew->errand->finish) {
        crew->errand->finish(crew->errand->data, worker, oldest);
    }
    oldest->weight = oldest->stub_count = oldest->notes.count = 0;

    /* It becomes the one to fill, unless another has been begun. */
    GsLoad spare = *oldest;
    uint32_t place = --courier->away;
    place += place < MOST_AWAY && courier->loads[place + 1].weight > 0;
    memmove(courier->loads, courier->loads + 1, place * sizeof spare);
    courier->loads[place] = spare;
    return gs_run_ok(crew->run);
}

/* A load that is away has no use for its questions' room, which is still in the cache. */
static bool pass_on_room(GsCrew *crew, GsWorker *worker)
{
    GsLoad *next = gs_courier_load(crew, worker);
    for (uint64_t i = 0; next && i < next->parcel_count; i++) {
        GsWords *sent = &next[-1].parcels[i].question, room = *sent;
        *sent = next->parcels[i].question;
        next->parcels[i].question = room;
    }
    return next != NULL;
}

static bool advance(GsCrew *crew, GsWorker *worker, bool last)
{
    GsCourier *courier = worker->courier;
    if (!courier || !gs_run_ok(crew->run)) {
        return gs_exchange_serve(crew->run, worker->number);
    }
    GsLoad *load = &courier->loads[courier->away];
    bool leaves = last ? load->weight > 0 : is_full(crew, load);
    if (leaves) {
        send_off(crew, load);
        courier->away++;
    }
    uint64_t more = gs_budget_used(crew->run->budget) / HELD_BYTES_A_LOAD;
    uint64_t allowed = last ? 0 : MIN(FEW_AWAY + more, MOST_AWAY);
    bool ok = gs_exchange_serve(crew->run, worker->number);
    while (ok && courier->away && (courier->away > allowed || is_back(courier->loads))) {
        ok = finish_oldest(crew, worker);
    }
    return ok && (!leaves || courier->away == 0 || pass_on_room(crew, worker));
}

bool gs_courier_step(GsCrew *crew, GsWorker *worker)
{
    return advance(crew, worker, false);
}

bool gs_courier_flush(GsCrew *crew, GsWorker *worker)
{
    return advance(crew, worker, true);
}
