/* Generalised nim-values of games with cycles. */
#ifndef GS_GRUNDY_LOOPY_H
#define GS_GRUNDY_LOOPY_H

#include "base/set.h"
#include "solvers/grundy/theory.h"

#define GS_LOOPY_INFINITE UINT32_MAX

typedef struct GsLabel {
    uint32_t value; /* or GS_LOOPY_INFINITE */
    /* A follower with a greater value has itself a follower with this value and a lower round. */
    uint32_t round;
} GsLabel;

/* Begin with {.caller = ..., .set = {.words = ...}}. Every follower of a node is a node. */
typedef struct GsLoopy {
    GsCaller *caller;
    GsSet set;
    uint64_t *starts; /* node i's followers are edges[starts[i]] to edges[starts[i + 1] - 1] */
    uint64_t start_capacity;
    uint32_t *edges;
    uint64_t edge_capacity;
    GsLabel *labels;
} GsLoopy;

/* Frees the graph and leaves an empty one. */
void gs_loopy_clear(GsLoopy *graph);

/* A position's node, with all that it reaches labelled; GS_SET_NONE after failing the run. */
uint32_t gs_loopy_node(GsLoopy *graph, const uint64_t *position);

#endif
