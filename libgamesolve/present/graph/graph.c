/* Reading a graph. */
#include "present/graph/graph.h"

#include "base/error.h"
#include "game/result.h"

#include <glib.h>

void gs_graph_free(GsGraph *graph)
{
    if (graph) {
        gs_set_clear(&graph->positions);
        gs_block_free(graph->vertices);
        gs_block_free(graph->results);
        gs_block_free(graph->arcs);
        gs_rules_free(graph->rules);
        g_free(graph);
    }
}

uint64_t gs_graph_count(const GsGraph *graph)
{
    return graph->count;
}

uint32_t gs_graph_cut(const GsGraph *graph)
{
    return graph->cut;
}

bool gs_graph_node(const GsGraph *graph, uint64_t index, GsGraphNode *node, GsResult *result)
{
    if (index >= graph->count) {
        return false;
    }
    const GsVertex *vertex = &graph->vertices[index];
    const GsGraphNode whole = {
        .struct_size = sizeof whole,
        .outcome = vertex->outcome,
        .position = gs_set_key(&graph->positions, (uint32_t)index),
        .edge_count = vertex->arc_count,
        .depth = vertex->depth,
        .cut = vertex->cut,
    };
    gs_struct_copy(node, &whole);
    if (result) {
        gs_struct_copy(result, &graph->results[index]);
    }
    return true;
}

bool gs_graph_edge(const GsGraph *graph, uint64_t node, uint64_t index, GsGraphEdge *edge,
                   GsResult *result)
{
    if (node >= graph->count || index >= graph->vertices[node].arc_count) {
        return false;
    }
    const GsArc *arc = &graph->arcs[graph->vertices[node].first_arc + index];
    const GsResult *before = &graph->results[node];
    bool luck = graph->vertices[node].outcome == GS_CHANCE;
    bool hopeless = graph->rules->game.flags & GS_GAME_ONE_PLAYER && before->value != GS_VALUE_WIN;
    int64_t points = luck ? 0 : arc->amount;
    GsResult worth = gs_result_before(&graph->results[arc->child], arc->turn, points);
    const GsGraphEdge whole = {
        .struct_size = sizeof whole,
        .turn = arc->turn,
        .move = arc->move,
        .child = arc->child,
        .points = points,
        .weight = luck ? (uint64_t)arc->amount : 0,
        .best = !luck && !hopeless && gs_result_compare(&worth, before) == 0,
    };
    gs_struct_copy(edge, &whole);
    if (result) {
        gs_struct_copy(result, &worth);
    }
    return true;
}
