/* Generalised nim-values of games with cycles. */
#ifndef GS_GRUNDY_LOOPY_H
#define GS_GRUNDY_LOOPY_H

#include "game/explorer.h"
#include "solvers/grundy/theory.h"

#define GS_LOOPY_INFINITE UINT32_MAX

typedef struct GsLoopyLabel {
    uint32_t value; /* or GS_LOOPY_INFINITE */
    /* A child with a greater value has itself a child with this value and a lower round. */
    uint32_t round;
} GsLoopyLabel;

/* Begin with {0} and gs_explorer_init(). A node is one of the explorer's positions, and all its
 * children are nodes too. */
typedef struct GsLoopy {
    GsExplorer explorer;
    GsLoopyLabel *labels;
} GsLoopy;

void gs_loopy_clear(GsLoopy *graph);

/* A position's node, with all that it reaches labelled; GS_SET_NONE after failing the run. */
uint32_t gs_loopy_node(GsLoopy *graph, const uint64_t *position);

/* Replaces `values` by the distinct finite values of a node's children, in ascending order. */
bool gs_loopy_child_values(const GsLoopy *graph, uint32_t node, GsMoves *values);

#endif
