/* Gathering marks for other ranks, and sending them. */
#include "solvers/retro/dense/outbox.h"

_Static_assert(GS_STRIPE % 64 == 0, "a word of marks has one owner");

/* The outbox's tiers are numbered from 0 to this: the children, and then the tier itself. */
static uint64_t last_place(const GsOutbox *outbox)
{
    const uint64_t *starts = &outbox->plan->child_starts[outbox->tier];
    return starts[1] - starts[0];
}

static uint32_t tier_at(const GsOutbox *outbox, uint64_t place)
{
    const GsTierPlan *plan = outbox->plan;
    return place < last_place(outbox) ? plan->children[plan->child_starts[outbox->tier] + place]
                                      : outbox->tier;
}

bool gs_outbox_open(GsOutbox *outbox, GsSpace *space, const GsTierPlan *plan)
{
    GsRun *run = space->workers->run;
    uint32_t entry_bits = run->options.flags & GS_OPTION_WEAK ? 2 : 8;
    if (!run->cluster || space->workers->share.size > entry_bits) {
        return true;
    }
    outbox->plan = plan;
    outbox->tier = space->tier;
    uint64_t words = 0;
    for (uint64_t place = 0; place <= last_place(outbox); place++) {
        words += gs_index_set_words(plan->sizes[tier_at(outbox, place)]);
    }
    if (gs_cluster_most(run, words * sizeof words > gs_budget_left(run->budget) / 2)) {
        return gs_run_ok(run);
    }
    if (!outbox->marks) {
        outbox->marks = gs_run_alloc(run, plan->tier_count, sizeof *outbox->marks);
    }
    outbox->open = outbox->marks != NULL;
    for (uint64_t place = 0; outbox->open && place <= last_place(outbox); place++) {
        uint32_t tier = tier_at(outbox, place);
        gs_space_index_set(space, &outbox->marks[tier], plan->sizes[tier]);
    }
    return gs_run_ok(run);
}

void gs_outbox_close(GsOutbox *outbox)
{
    for (uint64_t place = 0; outbox->open && place <= last_place(outbox); place++) {
        gs_index_set_clear(&outbox->marks[tier_at(outbox, place)]);
    }
    outbox->open = false;
}

void gs_outbox_clear(GsOutbox *outbox)
{
    gs_outbox_close(outbox);
    gs_block_free(outbox->marks);
    *outbox = (GsOutbox){0};
}

static bool send_chunk(GsWorkers *workers, GsWorker *worker, uint32_t tier, GsIndexSet *marks,
                       uint64_t chunk)
{
    GsRequestGroup *group = gs_sender_group(workers, worker);
    if (!group) {
        return false;
    }
    for (uint64_t index = chunk * GS_CHUNK_SIZE; index < (chunk + 1) * GS_CHUNK_SIZE; index += 64) {
        uint64_t bits = atomic_load_explicit(&marks->words[index / 64], memory_order_relaxed);
        if (bits) {
            atomic_store_explicit(&marks->words[index / 64], 0, memory_order_relaxed);
            GsCode slot = gs_code(tier, index);
            GsRequest *request = &group->requests[gs_link_owner(workers->share, &slot)];
            if (!gs_request_put(request, workers->run, slot) ||
                !gs_request_put(request, workers->run, bits)) {
                return false;
            }
            group->filled += 2;
        }
    }
    return true;
}

void gs_outbox_send(GsOutbox *outbox, GsWorkers *workers)
{
    GsWorker *worker = gs_workers_get(workers, 0);
    for (uint64_t place = 0; worker && place <= last_place(outbox); place++) {
        uint32_t tier = tier_at(outbox, place);
        GsIndexSet *marks = &outbox->marks[tier];
        for (uint64_t group = 0; group * 64 * GS_CHUNK_SIZE < marks->size; group++) {
            uint64_t chunks = atomic_exchange(&marks->chunks[group], 0);
            for (uint64_t rest = chunks; rest; rest &= rest - 1) {
                if (!send_chunk(workers, worker, tier, marks, group * 64 + __builtin_ctzll(rest))) {
                    return;
                }
            }
            if (chunks && !(gs_run_advance(workers->run, 0) && gs_sender_step(workers, worker))) {
                return;
            }
        }
    }
    if (worker) {
        gs_sender_flush(workers, worker);
    }
}
