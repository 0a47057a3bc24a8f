/* The graph of a game of chance, and what is proved of each of its positions.
 *
 * Invariant: every number in `floors` is a lower bound at all times, rounding included, and only
 * ever rises. Each quantity has a partner that bounds it from the other side, so the error is
 * known whenever the work stops. */
#ifndef GS_CHANCE_GRAPH_H
#define GS_CHANCE_GRAPH_H

#include "base/set.h"
#include "game/caller.h"

/* The indices of GsChanceNode::floors. */
enum {
    GS_FLOOR_MOVER,   /* P(win) - P(loss) that the mover can make sure of */
    GS_FLOOR_OTHER,   /* the same for his opponent */
    GS_FLOOR_LEVEL,   /* P(tie or endless play), when both play each node's `choice` */
    GS_FLOOR_DECIDED, /* P(someone wins), likewise */
    GS_FLOORS,
};

/* A move: the child's number times two, plus one if the turn passes. */
typedef uint32_t GsChanceLink;

typedef struct GsChanceNode {
    double floors[GS_FLOORS];
    uint64_t first; /* in `links` and `odds` */
    uint32_t count;
    GsChanceLink choice; /* if the mover always plays these, he gets at least his floor */
    uint32_t mark;       /* 0 unless the walk holds it; then its low-link, or its place in a loop */
    uint8_t outcome;     /* a GsOutcome; 0 until it is expanded */
    bool solved;
    bool leaves; /* the choices can lead out of its component */
} GsChanceNode;

/* Begin with {.caller, .positions.words}. */
typedef struct GsChanceGraph {
    GsCaller *caller;
    GsSet positions;
    GsChanceNode *nodes;
    GsChanceLink *links;
    double *odds; /* of each link of a GS_CHANCE node */
    uint64_t link_count;
    uint64_t node_capacity, link_capacity, odds_capacity;
    uint64_t *spare; /* two positions */
    uint64_t work;   /* since the limits were last tested */
} GsChanceGraph;

/* A strongly connected component whose links all lead to itself or to solved nodes. Each member's
 * `mark` is its place in `members`. */
typedef struct GsChanceComponent {
    GsChanceGraph *graph;
    const uint32_t *members;
    uint32_t count;
} GsChanceComponent;

static inline GsChanceNode *gs_chance_child(const GsChanceGraph *graph, GsChanceLink link)
{
    return &graph->nodes[link >> 1];
}

/* Which of a child's floors stands for its parent's `floor`. */
static inline int gs_chance_across(GsChanceLink link, int floor)
{
    return floor <= GS_FLOOR_OTHER ? floor ^ (int)(link & 1) : floor;
}

static inline double gs_chance_floor(const GsChanceGraph *graph, GsChanceLink link, int floor)
{
    return gs_chance_child(graph, link)->floors[gs_chance_across(link, floor)];
}

static inline bool gs_chance_raise(double *floor, double bound)
{
    bool rises = bound > *floor;
    *floor = rises ? bound : *floor;
    return rises;
}

/* Frees the nodes and leaves an empty graph. */
void gs_chance_clear(GsChanceGraph *graph);

/* The number of a position, which is made canonical in place; GS_SET_NONE after failing the run. */
uint32_t gs_chance_add(GsChanceGraph *graph, uint64_t *position);

/* Finds a node's outcome and links. A node that is over is then solved. */
bool gs_chance_expand(GsChanceGraph *graph, uint32_t number);

/* Solves all that can be reached from a node. What it proves is kept even if it is stopped. */
bool gs_chance_walk(GsChanceGraph *graph, uint32_t root);

/* Raises a component's floors as far as they go. */
bool gs_chance_settle(const GsChanceComponent *component);

/* A head start for that, where it applies: see eliminate.c. */
bool gs_chance_eliminate(const GsChanceComponent *component);

#endif
