/* The steps of exploring that are the same between threads and between ranks. */
#include "solvers/retro/explored/owner.h"

#include "game/children.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* Puts the children into parcels, and writes a stub for each, with the edge's flags. */
ALWAYS_INLINE bool post_children(const GsGraph *graph, GsOwner *sender, GsLoad *load,
                                 const GsBatch *batch, uint32_t words)
{
    const uint32_t shard_count = graph->shard_count;
    const uint64_t *child = batch->children;
    const uint8_t *turns = batch->turns;
    GsParcel *parcels = load->parcels;
    uint16_t *stubs = load->stubs + load->stub_count;
    uint64_t addressed = 0;
    for (uint64_t i = 0, total = batch->total; i < total; i++, child += words) {
        uint32_t owner = shard_count == 1 ? 0 : gs_shard_of(child, words, shard_count);
        GsWords *positions = &parcels[owner].question;
        uint64_t place = positions->count;
        if (!gs_words_reserve(graph->crew->run, positions, place + words)) {
            return false;
        }
        memcpy(positions->items + place, child, words * sizeof *child);
        positions->count = place + words;
        stubs[i] = (uint16_t)(4 * owner + (turns[i] == GS_TURN_AGAIN ? GS_EDGE_AGAIN : 0));
        addressed |= (uint64_t)1 << owner % GS_MAX_PARTS;
    }
    sender->addressed |= addressed;
    return true;
}

static bool record_batch(const GsGraph *graph, GsOwner *sender, GsLoad *load, const GsBatch *batch)
{
    GsRun *run = graph->crew->run;
    GsPart *part = sender->part;
    uint32_t words = graph->crew->rules->words;
    if (!gs_run_reserve(run, &part->outcomes, &part->outcome_capacity,
                        sender->expanded + batch->count, 1) ||
        !gs_load_reserve_stubs(load, run, batch->total) ||
        !(words == 1 ? post_children(graph, sender, load, batch, 1)
                     : post_children(graph, sender, load, batch, words))) {
        return false;
    }
    /* A position with no child marks its predecessor's last once more. */
    uint16_t *stubs = load->stubs + load->stub_count;
    const uint64_t *ends = batch->ends;
    for (uint64_t i = 0, count = batch->count; i < count; i++) {
        if (ends[i] > 0) {
            stubs[ends[i] - 1] |= GS_EDGE_LAST;
        }
    }
    memcpy(part->outcomes + sender->expanded, batch->outcomes, batch->count);
    load->stub_count += batch->total;
    load->weight += batch->total * words;
    sender->expanded += batch->count;
    return true;
}

static void make_canonical(GsCaller *caller)
{
    uint64_t *child = caller->batch.children;
    for (uint64_t i = 0; i < caller->batch.total; i++, child += caller->words) {
        caller->game->canonical(&caller->context, child);
    }
}

bool gs_owner_expand(const GsGraph *graph, GsOwner *owner, GsWorker *worker,
                     const uint64_t *positions, uint64_t count, GsLoad *load)
{
    GsCaller *caller = worker->caller;
    if (!gs_call_expand(caller, positions, count)) {
        return false;
    }
    if (worker->batch.symmetry) {
        make_canonical(caller);
    }
    gs_worker_pace(worker, count, caller->batch.total);
    return record_batch(graph, owner, load, &caller->batch) && gs_run_tick(caller->run, count);
}

bool gs_owner_receive(const GsGraph *graph, GsOwner *owner, const uint64_t *words, uint64_t count,
                      GsWords *answer)
{
    GsShard *shard = &owner->part->shard;
    count /= shard->words;
    uint32_t *numbers = gs_words_for_bytes(graph->crew->run, answer, count * sizeof *numbers);
    if (!numbers || !gs_graph_reserve(graph, shard, count)) {
        return false;
    }
    gs_shard_add(shard, words, count, numbers);
    uint32_t earlier = 0;
    for (uint64_t i = 0; i < count; i++) {
        earlier |= numbers[i] < owner->level_end;
    }
    owner->looks_back |= earlier;
    return true;
}

/* The numbers come back in the order in which the children were sent. */
ALWAYS_INLINE void pack_edges(GsEdgeCursor *cursor, const GsLoad *load, const uint32_t **numbers,
                              bool wide)
{
    for (const uint16_t *stub = load->stubs, *end = stub + load->stub_count; stub < end; stub++) {
        uint32_t owner = *stub / 4, flags = *stub % 4;
        gs_edge_pack(cursor, (GsEdge){*numbers[owner]++, owner, flags}, wide);
    }
}

bool gs_owner_connect(const GsGraph *graph, GsOwner *owner, GsLoad *load)
{
    GsPart *part = owner->part;
    if (!gs_run_reserve(graph->crew->run, &part->edges, &part->edge_capacity,
                        part->edge_bytes + load->stub_count * GS_EDGE_BYTES + GS_EDGE_REACH, 1)) {
        return false;
    }
    const uint32_t *numbers[GS_MAX_SHARDS];
    for (uint32_t shard = 0; shard < graph->shard_count; shard++) {
        numbers[shard] = (const uint32_t *)load->parcels[shard].answer.items;
        load->parcels[shard].question.count = 0;
    }
    GsEdgeCursor cursor = {part->edges + part->edge_bytes, graph->shard_bits, owner->highest};
    if (gs_graph_is_shared(graph)) {
        pack_edges(&cursor, load, numbers, true);
    } else {
        pack_edges(&cursor, load, numbers, false);
    }
    part->edge_bytes = cursor.next - part->edges;
    part->edge_count += load->stub_count;
    owner->addressed = load->weight = load->stub_count = 0;
    return true;
}
