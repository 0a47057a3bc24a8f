/* An explored game graph: every position that can be reached, each expanded once, with its moves.
 */
#ifndef GS_RETRO_GRAPH_H
#define GS_RETRO_GRAPH_H

#include "solvers/retro/explored/packed_edges.h"
#include "solvers/retro/explored/shard.h"
#include "solvers/retro/workers.h"

/* Where a stretch of positions begins in a part; its edges can be unpacked from there. */
typedef struct GsStretch {
    uint64_t number, byte;
} GsStretch;

/* A shard with the moves of its positions. The alignment keeps threads off each other's lines. */
typedef struct GsPart {
    _Alignas(64) GsShard shard;
    uint8_t *outcomes;
    uint8_t *edges; /* of each position that is GS_PLAYING, in turn */
    uint64_t edge_count, edge_bytes;
    GsStretch *stretches; /* and one more, for the end */
    uint64_t outcome_capacity, edge_capacity, stretch_capacity;
} GsPart;

/* A shard's rank, and the slot there of its first position. */
typedef struct GsShardPlace {
    uint32_t rank, slot;
} GsShardPlace;

typedef struct GsGraph {
    GsCrew *crew;
    /* Every rank has as many parts, and the shards are numbered through the ranks. */
    uint32_t part_count, first_shard, shard_count, shard_bits;
    GsPart *parts;
    GsShardPlace *places; /* by shard, once the graph has been explored */
    uint64_t most_slots;  /* the most positions that any rank then has */
    uint64_t stretch_count;
    /* Each move goes from one stretch to the next, as in games that only add pieces. */
    bool layered;
} GsGraph;

/* Call gs_graph_clear() afterwards, even on failure. */
bool gs_graph_init(GsGraph *graph, GsCrew *crew);
void gs_graph_clear(GsGraph *graph);

/* Makes room for `more` positions in one of the graph's shards. */
bool gs_graph_reserve(const GsGraph *graph, GsShard *shard, uint64_t more);

/* Adds a canonical position to explore from, if it is this rank's. */
bool gs_graph_seed(GsGraph *graph, const uint64_t *position);

/* Of this rank's parts. */
uint64_t gs_graph_size(const GsGraph *graph);

/* Whether other ranks have parts of it. Its edges are then wide. */
static inline bool gs_graph_is_shared(const GsGraph *graph)
{
    return graph->shard_count > graph->part_count;
}

/* Collective. Fills `places` and `most_slots`. */
bool gs_graph_place(GsGraph *graph);

/* Expands the seeds and all that follows. Also returns false, but with the run still sound, on
 * finding more than `most` positions. */
bool gs_graph_explore(GsGraph *graph, uint64_t most);

#endif
