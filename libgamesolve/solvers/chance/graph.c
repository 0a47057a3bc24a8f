/* Builds the graph of a game of chance, a node at a time. */
#include "solvers/chance/graph.h"

void gs_chance_clear(GsChanceGraph *graph)
{
    gs_set_clear(&graph->positions);
    gs_block_free(graph->nodes);
    gs_block_free(graph->links);
    gs_block_free(graph->odds);
    *graph = (GsChanceGraph){
        .caller = graph->caller, .positions = graph->positions, .spare = graph->spare};
}

uint32_t gs_chance_add(GsChanceGraph *graph, uint64_t *position)
{
    GsRun *run = graph->caller->run;
    uint32_t count = graph->positions.count;
    gs_call_canonical(graph->caller, position);
    if (count == INT32_MAX) {
        gs_run_fail(run, GS_ERROR_LIMIT, "the chance solver holds at most %d positions", INT32_MAX);
    }
    if (!gs_run_ok(run) || !gs_run_reserve(run, &graph->nodes, &graph->node_capacity, count + 1ULL,
                                           sizeof *graph->nodes)) {
        return GS_SET_NONE;
    }
    return gs_set_add(&graph->positions, run, position);
}

static bool add_links(GsChanceGraph *graph, const uint64_t *position, uint32_t count)
{
    enum { MOVES_BETWEEN_TICKS = 4096 };
    GsCaller *caller = graph->caller;
    uint64_t *child = graph->spare + caller->words;
    uint64_t end = graph->link_count + count;
    if (!gs_run_reserve(caller->run, &graph->links, &graph->link_capacity, end,
                        sizeof *graph->links)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        GsTurn turn = gs_call_play(caller, position, caller->moves[i], child);
        uint32_t number = gs_chance_add(graph, child);
        if (number == GS_SET_NONE ||
            ((i + 1) % MOVES_BETWEEN_TICKS == 0 && !gs_run_advance(caller->run, 0))) {
            return false;
        }
        graph->links[graph->link_count + i] = number << 1 | (turn == GS_TURN_PASSES);
    }
    return true;
}

static bool add_odds(GsChanceGraph *graph, const uint64_t *position, uint32_t count)
{
    GsCaller *caller = graph->caller;
    if (!gs_run_reserve(caller->run, &graph->odds, &graph->odds_capacity, graph->link_count + count,
                        sizeof *graph->odds)) {
        return false;
    }
    double *odds = graph->odds + graph->link_count;
    double total = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t weight = caller->game->weight(&caller->context, position, caller->moves[i]);
        if (weight == 0) {
            return gs_caller_blame(caller, position, "weight returned 0, and must be at least 1");
        }
        odds[i] = (double)weight;
        total += odds[i];
    }
    for (uint32_t i = 0; i < count; i++) {
        odds[i] /= total;
    }
    return true;
}

static void finish(GsChanceNode *node, GsOutcome outcome)
{
    int margin = (outcome == GS_WIN) - (outcome == GS_LOSS);
    *node = (GsChanceNode){
        .floors = {margin, -margin, margin == 0, margin != 0}, .outcome = outcome, .solved = true};
}

bool gs_chance_expand(GsChanceGraph *graph, uint32_t number)
{
    GsCaller *caller = graph->caller;
    uint64_t *position = graph->spare; /* a copy, as the set moves when it grows */
    memcpy(position, gs_set_key(&graph->positions, number), caller->words * sizeof *position);
    GsOutcome outcome = gs_call_status(caller, position);
    uint32_t count = gs_outcome_is_over(outcome) ? 0 : gs_call_moves(caller, position);
    if (!gs_run_ok(caller->run)) {
        return false;
    }
    if (count == 0) {
        finish(&graph->nodes[number], gs_outcome_is_over(outcome) ? outcome : GS_LOSS);
        return true;
    }
    if (!add_links(graph, position, count) ||
        (outcome == GS_CHANCE && !add_odds(graph, position, count)) || !gs_run_ok(caller->run)) {
        return false;
    }
    graph->nodes[number] = (GsChanceNode){.floors = {-1, -1, 0, 0},
                                          .first = graph->link_count,
                                          .count = count,
                                          .choice = graph->links[graph->link_count],
                                          .outcome = outcome};
    graph->link_count += count;
    return true;
}
