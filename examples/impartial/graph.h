/* A directed graph with named nodes, read from an edge list. */
#ifndef IMPARTIAL_GRAPH_H
#define IMPARTIAL_GRAPH_H

#include <gamesolve/kit/words.h>

typedef struct {
    GsNames names;
    uint64_t *arcs; /* each as from << 32 | to, sorted and distinct */
    uint32_t arc_count;
    uint32_t *first_arc; /* from each node, and one more at the end */
    uint32_t start;
} Graph;

/* Fails through the context. `source` names the text in messages. */
bool graph_read(Graph *graph, GsContext *ctx, const char *source, const char *text);

#endif
