/* What the writers of a graph share. Each writes one node at a time, and the caller's run fails if
 * a hook does. */
#ifndef GS_GRAPH_SCRIBE_H
#define GS_GRAPH_SCRIBE_H

#include "base/text/writer.h"
#include "present/graph/graph.h"

typedef struct GsScribe {
    const GsGraph *graph;
    GsCaller *caller;
    GsTextWriter out;  /* passed on and emptied whenever it is long enough */
    GsTextWriter cell; /* for text that is put together before it is quoted */
    uint32_t has;      /* the GsResultFlag bits of any node */

    /* The node to write. */
    uint64_t index;
    GsGraphNode node;
    GsResult result;
    int64_t *fields; /* one for each of `field_count` */
    uint32_t field_count;
} GsScribe;

/* These return text for free(), or NULL once the run has failed. */
char *gs_scribe_position(GsScribe *scribe);
char *gs_scribe_diagram(GsScribe *scribe);
char *gs_scribe_move(GsScribe *scribe, GsMove move);

/* The mover's name, or NULL if the game does not say. */
const char *gs_scribe_mover(GsScribe *scribe);

void gs_dot_head(GsScribe *scribe);
void gs_dot_node(GsScribe *scribe);
void gs_csv_head(GsScribe *scribe);
void gs_csv_node(GsScribe *scribe);
void gs_jsonl_node(GsScribe *scribe);

#endif
