/* What the writers of a graph share. Each writes one node at a time, and the caller's run fails if
 * a hook does. */
#ifndef GS_GRAPH_EXPORTER_H
#define GS_GRAPH_EXPORTER_H

#include "base/text/writer.h"
#include "game/notation.h"
#include "present/graph/graph.h"

typedef struct GsExporter {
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
} GsExporter;

/* These return text for free(), or NULL once the run has failed. */
static inline char *gs_exporter_position(GsExporter *exporter)
{
    return gs_call_format(exporter->caller, exporter->node.position);
}

static inline char *gs_exporter_diagram(GsExporter *exporter)
{
    return gs_call_diagram(exporter->caller, exporter->node.position);
}

static inline char *gs_exporter_move(GsExporter *exporter, GsMove move)
{
    return gs_call_move_name(exporter->caller, exporter->node.position, move);
}

/* The mover's name, or NULL if the game does not say. */
static inline const char *gs_exporter_mover(GsExporter *exporter)
{
    GsCaller *caller = exporter->caller;
    if (!caller->game->to_move) {
        return NULL;
    }
    return gs_rules_player(caller->rules,
                           caller->game->to_move(&caller->context, exporter->node.position));
}

void gs_dot_head(GsExporter *exporter);
void gs_dot_node(GsExporter *exporter);
void gs_csv_head(GsExporter *exporter);
void gs_csv_node(GsExporter *exporter);
void gs_jsonl_node(GsExporter *exporter);

#endif
