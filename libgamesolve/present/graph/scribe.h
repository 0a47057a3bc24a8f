/* What the writers of a graph share. Each writes one node at a time, and the caller's run fails if
 * a hook does. */
#ifndef GS_GRAPH_SCRIBE_H
#define GS_GRAPH_SCRIBE_H

#include "present/graph/graph.h"

#include <glib.h>

typedef struct GsScribe {
    const GsGraph *graph;
    GsCaller *caller;
    GString *out; /* emptied after each node */
    uint32_t has; /* the GsResultFlag bits of any node */

    /* The node to write. */
    uint64_t index;
    GsGraphNode node;
    GsResult result;
    int64_t *fields; /* one for each of `field_count` */
    uint32_t field_count;
} GsScribe;

/* These return valid UTF-8 for g_free(), which is empty after a failure. */
char *gs_scribe_position(GsScribe *scribe);
char *gs_scribe_diagram(GsScribe *scribe);
char *gs_scribe_move(GsScribe *scribe, GsMove move);

/* The mover's name, or NULL if the game does not say. */
const char *gs_scribe_mover(GsScribe *scribe);

/* Appends a number as `format` prints it in the C locale. */
void gs_scribe_real(GString *out, const char *format, double number);

/* Appends valid UTF-8 as a JSON string, which is safe inside a script element too. */
void gs_scribe_json_text(GString *out, const char *text);

void gs_dot_head(GsScribe *scribe);
void gs_dot_node(GsScribe *scribe);
void gs_csv_head(GsScribe *scribe);
void gs_csv_node(GsScribe *scribe);
void gs_jsonl_node(GsScribe *scribe);

#endif
