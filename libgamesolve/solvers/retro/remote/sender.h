/* A worker's courier: it takes words to the ranks that own what they are about, and brings back
 * the answers, while the worker goes on with its next batches.
 *
 * Words are sorted into a *load*, which has a parcel for each rank, this one included. A full load
 * leaves, and is finished once all its parcels are back, without their questions; loads are
 * finished in the order in which they left. Only a few can be away, which bounds the memory of
 * every rank. */
#ifndef GS_RETRO_COURIER_H
#define GS_RETRO_COURIER_H

#include "cluster/exchange.h"
#include "solvers/retro/workers.h"

typedef struct GsLoad {
    GsParcel *parcels;
    uint64_t parcel_count;
    uint64_t weight; /* words put in so far, which whoever does so counts */

    /* For whoever finishes it. */
    uint16_t *stubs; /* for each answer awaited, four times its parcel, plus any flags */
    uint64_t stub_count, stub_capacity;
    GsWords notes;
    uint32_t part;
} GsLoad;

/* What a crew is doing in an exchange. */
struct GsErrand {
    GsServeFunc serve;
    /* Optional. Called between batches, so it may use the worker's. */
    void (*finish)(void *data, GsWorker *worker, GsLoad *load);
    void *data;
    uint32_t topics; /* parcels for each rank, if more than one */
};

/* Gives a load so many parcels; and frees what it has. */
bool gs_load_prepare(GsLoad *load, GsRun *run, uint64_t parcel_count);
void gs_load_clear(GsLoad *load);

static inline bool gs_load_reserve_stubs(GsLoad *load, GsRun *run, uint64_t more)
{
    return gs_run_reserve(run, &load->stubs, &load->stub_capacity, load->stub_count + more + 1,
                          sizeof *load->stubs);
}

static inline bool gs_parcel_put(GsParcel *parcel, GsRun *run, uint64_t word)
{
    GsWords *question = &parcel->question;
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

/* The code that has this slot in place of its index. */
static inline GsCode gs_slot_code(GsShare share, GsCode slot)
{
    return gs_code(gs_code_tier(slot), gs_share_index(share, gs_code_index(slot)));
}

/* Begin and end an errand, outside gs_run_parallel(). The second is collective. */
void gs_errand_begin(GsCrew *crew, const GsErrand *errand);
bool gs_errand_end(GsCrew *crew);

/* The load that the worker is filling; NULL after failing the run. */
GsLoad *gs_courier_load(GsCrew *crew, GsWorker *worker);

/* Room for a tag for each link of a worker that has a load; NULL after failing the run. */
uint64_t *gs_courier_tags(GsCrew *crew, GsWorker *worker);

/* Puts the first `count` of the worker's links into its load, as gs_deal() does. */
void gs_courier_deal(GsCrew *crew, GsWorker *worker, const uint64_t *tags, uint64_t count);

/* Call it after each batch: it sends a full load, serves other ranks, and finishes what is back. */
bool gs_courier_step(GsCrew *crew, GsWorker *worker);

/* Call it after the last: it sends the rest, and finishes all. */
bool gs_courier_flush(GsCrew *crew, GsWorker *worker);

void gs_courier_free(GsCourier *courier);

#endif
