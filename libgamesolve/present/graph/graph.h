/* The inside of GsGraph. */
#ifndef GS_GRAPH_GRAPH_H
#define GS_GRAPH_GRAPH_H

#include "base/set.h"
#include "game/caller.h"

#include <gamesolve/graph.h>

typedef struct GsVertex {
    uint64_t first_arc;
    uint32_t arc_count;
    uint32_t depth;
    GsOutcome outcome;
    bool cut;
} GsVertex;

typedef struct GsArc {
    GsMove move;
    int64_t amount; /* the weight where luck moves, else the points: no game has both */
    uint32_t child;
    GsTurn turn;
} GsArc;

struct GsGraph {
    GsRules *rules;
    /* In a strategy a position has one more word, which is 1 if the opponent is to move. */
    GsSet positions;
    uint32_t count; /* after trimming, `positions` holds more */
    uint32_t cut;
    GsVertex *vertices;
    GsResult *results;
    GsArc *arcs;
    uint64_t arc_count;
    uint64_t vertex_capacity, arc_capacity;
};

#endif
