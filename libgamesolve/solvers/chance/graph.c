/* Builds the graph of a game of chance, a position at a time. */
#include "solvers/chance/graph.h"

void gs_chance_forget(GsChanceGraph *graph)
{
    gs_explorer_forget(&graph->explorer);
    gs_block_free(graph->nodes);
    gs_block_free(graph->odds);
    *graph = (GsChanceGraph){.explorer = graph->explorer};
}

static bool reserve_nodes(GsChanceGraph *graph)
{
    return gs_run_reserve(graph->explorer.caller->run, &graph->nodes, &graph->node_capacity,
                          graph->explorer.keys.count, sizeof *graph->nodes);
}

uint32_t gs_chance_add(GsChanceGraph *graph, const uint64_t *position)
{
    uint32_t number = gs_explorer_add(&graph->explorer, position);
    return reserve_nodes(graph) ? number : GS_SET_NONE;
}

static bool link_throws(GsChanceGraph *graph, GsCursor *cursor)
{
    GsExplorer *explorer = &graph->explorer;
    if (!gs_run_reserve(explorer->caller->run, &graph->odds, &graph->odds_capacity,
                        explorer->arc_count + cursor->count, sizeof *graph->odds)) {
        return false;
    }
    double *odds = graph->odds + explorer->arc_count;
    double total = 0;
    while (gs_cursor_next(cursor, explorer->child) &&
           gs_explorer_link(explorer, cursor->step.turn)) {
        total += odds[cursor->made - 1] = (double)cursor->step.weight;
    }
    for (uint32_t i = 0; i < cursor->count && total > 0; i++) {
        odds[i] /= total;
    }
    return true;
}

bool gs_chance_expand(GsChanceGraph *graph, uint32_t number)
{
    GsExplorer *explorer = &graph->explorer;
    GsCursor cursor;
    gs_cursor_open(&cursor, explorer->caller, gs_explorer_begin(explorer, number));
    if (cursor.outcome == GS_CHANCE) {
        link_throws(graph, &cursor);
    } else {
        while (gs_cursor_next(&cursor, explorer->child) &&
               gs_explorer_link(explorer, cursor.step.turn)) {
        }
    }
    reserve_nodes(graph);
    if (!gs_explorer_end(explorer, number, cursor.outcome)) {
        return false;
    }
    int margin = (cursor.outcome == GS_WIN) - (cursor.outcome == GS_LOSS);
    graph->nodes[number] =
        cursor.count == 0
            ? (GsChanceNode){.lower = {margin, -margin, margin == 0, margin != 0}, .solved = true}
            : (GsChanceNode){.lower = {-1, -1, 0, 0},
                             .choice = explorer->arcs[explorer->vertices[number].first]};
    return true;
}
