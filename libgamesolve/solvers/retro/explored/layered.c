/* Backward induction over a layered graph: one pass over its edges, last layer first. */
#include "solvers/retro/explored/induce.h"
#include "solvers/retro/remote/fetch.h"
#include "solvers/retro/round_trace.h"
#include "solvers/retro/worth.h"

enum { WORTH_THREADS = 1 << 12, SPAN_POSITIONS = 1 << 10 };

typedef struct Layers {
    const GsGraph *graph;
    const uint64_t *bases;
    GsTier *entries;
    GsScale scale;
    uint64_t layer; /* the one being solved */
    GsCounts counts[GS_MAX_PARTS];
} Layers;

/* Some positions of one part, which follow one another. */
typedef struct Span {
    uint32_t part;
    uint64_t first, count;
} Span;

static uint64_t count_playing(const Layers *layers, Span span)
{
    const uint8_t *outcomes = layers->graph->parts[span.part].outcomes + span.first;
    uint64_t playing = 0;
    for (uint64_t i = 0; i < span.count; i++) {
        playing += outcomes[i] == GS_PLAYING;
    }
    return playing;
}

/* Writes the best rank of each of the next `count` positions that have moves. Their edges are at
 * `cursor`, or else have been `fetched`. The loop is over edges, since a processor cannot guess how
 * many a position has. */
static inline __attribute__((always_inline)) void rank_moves(const Layers *layers,
                                                             GsEdgeCursor *cursor,
                                                             GsFetched *fetched, uint64_t count,
                                                             uint64_t *bests)
{
    const GsTier view = *layers->entries;
    const uint64_t *bases = layers->bases;
    for (uint64_t done = 0, best = 0; done < count;) {
        GsEdge edge =
            cursor ? gs_edge_unpack(cursor, false) : (GsEdge){.flags = *fetched->stub % 4};
        GsEntry child = cursor ? gs_tier_get(&view, bases[edge.shard] + edge.number)
                               : gs_fetched_next(fetched, view.bits > 8);
        uint64_t rank = gs_rank(&layers->scale, child, edge.flags & GS_EDGE_AGAIN);
        uint64_t last = edge.flags / GS_EDGE_LAST;
        best = MAX(rank, best);
        bests[done] = best;
        done += last;
        best &= last - 1;
    }
    bests[count] = 0;
}

static bool record_span(Layers *layers, Span span, const uint64_t *bests)
{
    const uint8_t *outcomes = layers->graph->parts[span.part].outcomes + span.first;
    GsTier view = *layers->entries;
    uint64_t index = layers->bases[span.part] + span.first;
    for (uint64_t i = 0, used = 0; i < span.count; i++) {
        uint64_t plays = outcomes[i] == GS_PLAYING;
        GsEntry entry = gs_outcome_entry(outcomes[i]) | (gs_rank_entry(bests[used]) & -plays);
        gs_tier_set(&view, index + i, entry);
        used += plays;
    }
    gs_tier_count(&view, index, index + span.count, &layers->counts[span.part]);
    GsRun *run = layers->graph->crew->run;
    if (run->tracer) {
        gs_narrate_layer(run->tracer, layers->layer, index, span.count);
    }
    return gs_run_advance(run, span.count);
}

static bool solve_span(Layers *layers, Span span, GsEdgeCursor *shared)
{
    uint64_t bests[SPAN_POSITIONS + 1];
    GsEdgeCursor cursor = *shared; /* a copy stays in registers */
    rank_moves(layers, &cursor, NULL, count_playing(layers, span), bests);
    *shared = cursor;
    return record_span(layers, span, bests);
}

/* In a cluster: sends for the children's entries, and notes the span. */
static bool send_span(Layers *layers, Span span, GsEdgeCursor *shared, GsWorker *worker)
{
    GsCrew *crew = layers->graph->crew;
    GsLoad *load = gs_courier_load(crew, worker);
    if (!load || !gs_words_reserve(crew->run, &load->notes, load->notes.count + 2)) {
        return false;
    }
    load->part = span.part;
    load->notes.items[load->notes.count++] = span.first;
    load->notes.items[load->notes.count++] = span.count;
    uint64_t before = load->stub_count;
    GsEdgeCursor cursor = *shared;
    for (uint64_t left = count_playing(layers, span); left > 0;) {
        GsEdge edge = gs_edge_unpack(&cursor, true);
        GsShardPlace place = layers->graph->places[edge.shard];
        if (!gs_load_reserve_stubs(load, crew->run, 0) ||
            !gs_parcel_put(&load->parcels[place.rank], crew->run, place.slot + edge.number)) {
            return false;
        }
        load->stubs[load->stub_count++] = (uint16_t)(4 * place.rank + edge.flags);
        left -= edge.flags / GS_EDGE_LAST;
    }
    *shared = cursor;
    load->weight += MAX(load->stub_count - before, span.count);
    return gs_courier_step(crew, worker);
}

static void give_entries(void *data, const GsQuestion *question, GsWords *answer)
{
    const Layers *layers = data;
    const GsTier *tiers[] = {layers->entries};
    gs_fetch_serve(layers->graph->crew->run, tiers, layers->entries->bits > 8, question, answer);
}

static void solve_fetched(void *data, GsWorker *worker, GsLoad *load)
{
    Layers *layers = data;
    const uint8_t *next[GS_MAX_RANKS];
    GsFetched fetched = gs_fetched(load, next);
    uint64_t bests[SPAN_POSITIONS + 1];
    for (uint64_t i = 0; i < load->notes.count; i += 2) {
        Span span = {load->part, load->notes.items[i], load->notes.items[i + 1]};
        rank_moves(layers, NULL, &fetched, count_playing(layers, span), bests);
        record_span(layers, span, bests);
    }
}

static void solve_part(Layers *layers, uint32_t owner, uint32_t thread)
{
    const GsGraph *graph = layers->graph;
    const GsPart *part = &graph->parts[owner];
    const GsStretch *stretch = &part->stretches[layers->layer];
    uint32_t highest[GS_MAX_SHARDS];
    memset(highest, 0, graph->shard_count * sizeof *highest);
    GsEdgeCursor cursor = {part->edges + stretch->byte, graph->shard_bits, highest};
    GsWorker *worker = graph->crew->errand ? gs_crew_worker(graph->crew, thread) : NULL;
    bool ok = gs_run_ok(graph->crew->run);
    for (uint64_t first = stretch[0].number; ok && first < stretch[1].number;
         first += SPAN_POSITIONS) {
        Span span = {owner, first, MIN(stretch[1].number - first, SPAN_POSITIONS)};
        ok = worker ? send_span(layers, span, &cursor, worker) : solve_span(layers, span, &cursor);
    }
    if (worker) {
        gs_courier_flush(graph->crew, worker);
    }
}

static void solve_own_part(void *data, uint32_t thread)
{
    solve_part(data, thread, thread);
}

static void solve_layer(Layers *layers)
{
    const GsGraph *graph = layers->graph;
    const GsStretch *sample = &graph->parts[0].stretches[layers->layer];
    if ((sample[1].number - sample[0].number) * (graph->part_count - 1) >= WORTH_THREADS) {
        gs_run_parallel(graph->crew->run, graph->part_count, solve_own_part, layers);
        return;
    }
    for (uint32_t owner = 0; owner < graph->part_count; owner++) {
        solve_part(layers, owner, 0);
    }
}

bool gs_induce_layers(const GsGraph *graph, const uint64_t *bases, GsTier *entries)
{
    GsRun *run = graph->crew->run;
    Layers layers = {graph, bases, entries, .scale = gs_scale(run->options.flags & GS_OPTION_WEAK)};
    GsErrand errand = {.serve = give_entries, .finish = solve_fetched, .data = &layers};
    for (layers.layer = graph->stretch_count; layers.layer-- > 0 && gs_run_ok(run);) {
        if (run->cluster) {
            gs_errand_begin(graph->crew, &errand);
        }
        solve_layer(&layers);
        if (run->cluster) {
            gs_errand_end(graph->crew);
        }
    }
    for (uint32_t owner = 0; owner < graph->part_count; owner++) {
        gs_counts_merge(&entries->counts, &layers.counts[owner]);
    }
    return gs_counts_share(&entries->counts, run);
}
