/* Backward induction over any explored graph: it becomes a space of one tier, whose moves are read
 * from memory instead of from the game. */
#include "solvers/retro/dense/space.h"
#include "solvers/retro/explored/induce.h"

enum { WORTH_THREADS = 1 << 16, POSITIONS_A_TICK = 1 << 10 };

typedef struct Tangle {
    GsSpace space;
    GsGraph *graph;
    const uint64_t *bases;
    uint64_t *starts; /* by index, and one more: where its children begin */
    GsTier children;  /* twice the index, plus one for an extra turn */
} Tangle;

/* Returns where the next stretch's children begin. */
static uint64_t unpack_stretch(const Tangle *tangle, uint32_t owner, const GsStretch *stretch,
                               uint64_t place)
{
    const GsPart *part = &tangle->graph->parts[owner];
    const GsShardPlace *places = tangle->graph->places;
    const uint32_t ranks = tangle->space.crew->share.size;
    GsTier children = tangle->children;
    uint32_t highest[GS_MAX_SHARDS];
    memset(highest, 0, tangle->graph->shard_count * sizeof *highest);
    GsEdgeCursor cursor = {part->edges + stretch->byte, tangle->graph->shard_bits, highest};
    for (uint64_t number = stretch[0].number; number < stretch[1].number; number++) {
        for (bool last = part->outcomes[number] != GS_PLAYING; !last;) {
            GsEdge edge = gs_edge_unpack(&cursor, ranks > 1);
            uint64_t child = places[edge.shard].slot + edge.number;
            if (ranks > 1) {
                child = gs_share_index((GsShare){places[edge.shard].rank, ranks, 0}, child);
            }
            gs_links_set(&children, place++, 2 * child + (edge.flags & GS_EDGE_AGAIN));
            last = edge.flags & GS_EDGE_LAST;
        }
        tangle->starts[tangle->bases[owner] + number + 1] = place;
        if (number % POSITIONS_A_TICK == 0 && !gs_run_advance(tangle->space.crew->run, 0)) {
            break;
        }
    }
    return place;
}

static uint64_t edges_before(const GsGraph *graph, uint32_t owner)
{
    uint64_t count = 0;
    for (uint32_t i = 0; i < owner; i++) {
        count += graph->parts[i].edge_count;
    }
    return count;
}

static void unpack_part(void *data, uint32_t owner)
{
    const Tangle *tangle = data;
    GsGraph *graph = tangle->graph;
    GsPart *part = &graph->parts[owner];
    uint64_t place = edges_before(graph, owner);
    for (uint64_t i = 0; i < graph->stretch_count && gs_run_ok(graph->crew->run); i++) {
        place = unpack_stretch(tangle, owner, &part->stretches[i], place);
    }
    gs_block_free(part->edges);
    part->edges = NULL;
}

static bool unpack(Tangle *tangle)
{
    const GsGraph *graph = tangle->graph;
    GsRun *run = graph->crew->run;
    uint64_t edges = edges_before(graph, graph->part_count);
    tangle->starts = gs_run_alloc(run, tangle->space.entries->size + 1, sizeof *tangle->starts);
    tangle->children.bits = gs_space_link_bits(&tangle->space);
    tangle->children.data = gs_run_alloc(run, edges, tangle->children.bits / 8);
    if (!tangle->starts || !tangle->children.data) {
        return false;
    }
    if (edges >= WORTH_THREADS) {
        return gs_run_parallel(run, graph->part_count, unpack_part, tangle);
    }
    for (uint32_t owner = 0; owner < graph->part_count; owner++) {
        unpack_part(tangle, owner);
    }
    return gs_run_ok(run);
}

static bool read_children(GsSpace *space, GsWorker *worker)
{
    const Tangle *tangle = (Tangle *)space;
    GsCodeBatch *batch = &worker->batch;
    const GsTier children = tangle->children;
    uint64_t total = 0;
    for (uint64_t i = 0, owner = 0; i < batch->count; i++) {
        uint64_t index = batch->codes[i];
        uint64_t first = tangle->starts[index], end = tangle->starts[index + 1];
        if (!gs_worker_reserve(worker, total + end - first)) {
            return false;
        }
        for (GsCode *links = batch->links; first < end; first++) {
            uint64_t child = gs_links_get(&children, first);
            links[total++] = child / 2 | child << 63;
        }
        while (index >= tangle->bases[owner + 1]) {
            owner++;
        }
        batch->outcomes[i] = tangle->graph->parts[owner].outcomes[index - tangle->bases[owner]];
        batch->ends[i] = total;
    }
    batch->total = total;
    gs_worker_pace(worker, batch->count, total);
    return true;
}

static void *allocate(GsSpace *space, uint64_t count, uint64_t size)
{
    return gs_run_alloc(space->crew->run, count, size);
}

static bool resize(GsSpace *space, uint32_t bits)
{
    return gs_tier_resize(space->entries, space->crew->run, bits);
}

bool gs_induce_tangle(GsGraph *graph, const uint64_t *bases, GsTier *entries)
{
    const GsTier *tiers[] = {entries};
    GsMarks members = {0};
    Tangle tangle = {
        .space = {.crew = graph->crew,
                  .size = (graph->most_slots + GS_STRIPE) * graph->crew->share.size,
                  .members = &members,
                  .entries = entries,
                  .tiers = tiers,
                  .children = read_children,
                  .alloc = allocate,
                  .resize = resize},
        .graph = graph,
        .bases = bases,
    };
    bool ok = unpack(&tangle) && gs_space_marks(&tangle.space, &members, entries->size);
    if (ok) {
        ok = gs_marks_fill(&members, graph->crew->run) && gs_settle(&tangle.space);
    }
    gs_marks_clear(&members);
    gs_block_free(tangle.starts);
    gs_block_free(tangle.children.data);
    return ok;
}
