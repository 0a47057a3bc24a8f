/* Raises the lower bounds of one component until they stop, by value iteration from below for each
 * player, with every rounding taken downwards.
 *
 * That alone would count endless play as a loss for both, so the bounds would never meet. The
 * other step lifts a player to any t <= 0 if, whatever the opponent and the dice do, that player
 * can keep the play going for ever or bring it to a bound of at least t. Where neither step raises
 * anything, the bounds are the values: else the nodes furthest below theirs would be such a set.
 *
 * Here a node's `choice` changes only when its bound rises. So no cycle of choices holds up a
 * positive bound, and a player who is ahead does not go round for ever.
 *
 * Cost: a sweep is linear in the component's arcs, and each digit takes about as many sweeps as
 * the play is expected to go round. */
#include "solvers/chance/graph.h"

#include "game/cycle.h"

#include <float.h>

static GsChanceNode *member(const GsChanceComponent *component, uint32_t index)
{
    return &component->graph->nodes[component->members[index]];
}

static double lesser(double a, double b)
{
    return a < b ? a : b;
}

/* Raises the pair of bounds from `first` to the mean of the children's, less the most that the
 * odds and the sum can be out. The least child is a bound too, and keeps sure results exact. */
static inline bool raise_to_mean(const GsChanceGraph *graph, uint32_t number, int first)
{
    GsChanceNode *node = &graph->nodes[number];
    GsVertex vertex = graph->explorer.vertices[number];
    double sums[2] = {0, 0};
    double least[2] = {1, 1};
    for (uint64_t i = vertex.first; i < vertex.first + vertex.count; i++) {
        GsArc arc = graph->explorer.arcs[i];
        const double *pair = gs_chance_child(graph, arc)->lower + first;
        bool swaps = first == GS_BOUND_MOVER && gs_arc_passes(arc);
        for (int k = 0; k < 2; k++) {
            double bound = swaps ? pair[1 - k] : pair[k];
            sums[k] += graph->odds[i] * bound;
            least[k] = lesser(bound, least[k]);
        }
    }
    bool rose = false;
    for (int k = 0; k < 2; k++) {
        rose |= gs_chance_raise(&node->lower[first + k], least[k]);
        rose |=
            gs_chance_raise(&node->lower[first + k], sums[k] - (vertex.count + 3) * DBL_EPSILON);
    }
    return rose;
}

static bool raise_margins(const GsChanceGraph *graph, uint32_t number)
{
    GsChanceNode *node = &graph->nodes[number];
    GsVertex vertex = graph->explorer.vertices[number];
    if (vertex.outcome == GS_CHANCE) {
        return raise_to_mean(graph, number, GS_BOUND_MOVER);
    }
    double most = node->lower[GS_BOUND_MOVER];
    double least = 1;
    const GsArc *choice = NULL;
    const GsArc *arcs = graph->explorer.arcs + vertex.first;
    for (const GsArc *arc = arcs; arc < arcs + vertex.count; arc++) {
        double lower = gs_chance_lower(graph, *arc, GS_BOUND_MOVER);
        least = lesser(gs_chance_lower(graph, *arc, GS_BOUND_OTHER), least);
        if (lower > most) {
            most = lower;
            choice = arc;
        }
    }
    if (choice) {
        node->lower[GS_BOUND_MOVER] = most;
        node->choice = *choice;
    }
    return gs_chance_raise(&node->lower[GS_BOUND_OTHER], least) || choice;
}

static bool raise_levels(const GsChanceGraph *graph, uint32_t number)
{
    GsChanceNode *node = &graph->nodes[number];
    GsVertex vertex = graph->explorer.vertices[number];
    if (vertex.outcome == GS_CHANCE) {
        return raise_to_mean(graph, number, GS_BOUND_LEVEL);
    }
    const double *chosen = gs_chance_child(graph, node->choice)->lower;
    bool rose = gs_chance_raise(&node->lower[GS_BOUND_LEVEL], chosen[GS_BOUND_LEVEL]);
    return gs_chance_raise(&node->lower[GS_BOUND_DECIDED], chosen[GS_BOUND_DECIDED]) || rose;
}

/* The arcs that can be played once the choices are made. */
static const GsArc *played_arcs(const GsChanceGraph *graph, uint32_t number, uint32_t *count)
{
    GsVertex vertex = graph->explorer.vertices[number];
    *count = vertex.outcome == GS_CHANCE ? vertex.count : 1;
    return vertex.outcome == GS_CHANCE ? graph->explorer.arcs + vertex.first
                                       : &graph->nodes[number].choice;
}

static bool find_way_out(const GsChanceGraph *graph, uint32_t number)
{
    GsChanceNode *node = &graph->nodes[number];
    uint32_t count = 0;
    const GsArc *arcs = played_arcs(graph, number, &count);
    for (uint32_t i = 0; i < count && !node->leaves; i++) {
        const GsChanceNode *child = gs_chance_child(graph, arcs[i]);
        if (child->solved || child->leaves) {
            node->leaves = true;
            return true;
        }
    }
    return false;
}

/* For each member and player, the greatest t that the player may yet be lifted to. */
typedef double Targets[2];

/* The best t that a player can keep to by the next move, whatever the dice do. */
static double target_after_move(const GsChanceGraph *graph, uint32_t number, Targets *targets,
                                int player, GsArc *way)
{
    GsVertex vertex = graph->explorer.vertices[number];
    bool chooses = player == GS_BOUND_MOVER && vertex.outcome == GS_PLAYING;
    double best = chooses ? -2 : 2;
    for (uint64_t i = vertex.first; i < vertex.first + vertex.count; i++) {
        const GsChanceNode *child = gs_chance_child(graph, graph->explorer.arcs[i]);
        int there = gs_chance_across(graph->explorer.arcs[i], player);
        double target = child->lower[there];
        if (!child->solved) {
            gs_chance_raise(&target, targets[child->mark][there]);
        }
        if (chooses ? target > best : target < best) {
            best = target;
            *way = graph->explorer.arcs[i];
        }
    }
    return best;
}

/* Lowers the targets from 0 until every one that is above its bound can be kept to. */
static bool lower_targets(const GsChanceComponent *component, Targets *targets)
{
    memset(targets, 0, component->count * sizeof *targets);
    for (bool fell = true; fell;) {
        fell = false;
        for (uint32_t i = 0; i < component->count; i++) {
            const GsChanceNode *node = member(component, i);
            for (int player = 0; player < 2; player++) {
                GsArc way = 0;
                if (targets[i][player] > node->lower[player]) {
                    double target = target_after_move(component->graph, component->members[i],
                                                      targets, player, &way);
                    fell |= target < targets[i][player];
                    targets[i][player] = lesser(target, targets[i][player]);
                }
            }
            if (!gs_chance_advance(component->graph, component->members[i])) {
                return false;
            }
        }
    }
    return true;
}

/* The step for endless play. False if nothing rose, or the run has failed. */
static bool lift(const GsChanceComponent *component, Targets *targets)
{
    if (!lower_targets(component, targets)) {
        return false;
    }
    bool rose = false;
    for (uint32_t i = 0; i < component->count; i++) {
        GsChanceNode *node = member(component, i);
        if (gs_chance_raise(&node->lower[GS_BOUND_MOVER], targets[i][GS_BOUND_MOVER])) {
            target_after_move(component->graph, component->members[i], targets, GS_BOUND_MOVER,
                              &node->choice);
            rose = true;
        }
        rose |= gs_chance_raise(&node->lower[GS_BOUND_OTHER], targets[i][GS_BOUND_OTHER]);
    }
    return rose;
}

static bool settle_margins(const GsChanceComponent *component)
{
    GsRun *run = component->graph->explorer.caller->run;
    Targets *targets = gs_run_alloc(run, component->count, sizeof *targets);
    /* Most games cannot be kept going, so lifting waits for the sweeps to stop until it helps. */
    bool rose = true;
    for (bool lifted = false; rose && gs_run_ok(run);) {
        rose = gs_chance_sweep(component, raise_margins);
        if ((lifted || !rose) && gs_run_ok(run)) {
            lifted = lift(component, targets);
            rose |= lifted;
        }
    }
    gs_block_free(targets);
    return gs_run_ok(run);
}

/* Members with no way out play for ever. From the rest the play is sure to reach one of those or a
 * solved node, so they start from the least bound among these, which is often the answer. */
static void start_levels(const GsChanceComponent *component, int kind)
{
    double endless = kind == GS_BOUND_LEVEL;
    double least = 1;
    for (uint32_t i = 0; i < component->count; i++) {
        uint32_t count = 0;
        const GsArc *arcs = played_arcs(component->graph, component->members[i], &count);
        for (uint32_t k = 0; k < count; k++) {
            const GsChanceNode *child = gs_chance_child(component->graph, arcs[k]);
            if (child->solved || !child->leaves) {
                least = lesser(child->solved ? child->lower[kind] : endless, least);
            }
        }
    }
    for (uint32_t i = 0; i < component->count; i++) {
        GsChanceNode *node = member(component, i);
        gs_chance_raise(&node->lower[kind], node->leaves ? least : endless);
    }
}

static bool settle_levels(const GsChanceComponent *component)
{
    GsRun *run = component->graph->explorer.caller->run;
    while (gs_chance_sweep(component, find_way_out)) {
    }
    if (!gs_run_ok(run)) {
        return false;
    }
    start_levels(component, GS_BOUND_LEVEL);
    start_levels(component, GS_BOUND_DECIDED);
    while (gs_chance_sweep(component, raise_levels)) {
    }
    return gs_run_ok(run);
}

static bool has_cycle(const GsChanceComponent *component)
{
    GsVertex vertex = component->graph->explorer.vertices[component->members[0]];
    for (uint64_t i = vertex.first; i < vertex.first + vertex.count; i++) {
        if (!gs_chance_child(component->graph, component->graph->explorer.arcs[i])->solved) {
            return true;
        }
    }
    return false;
}

bool gs_chance_settle(const GsChanceComponent *component)
{
    const GsExplorer *explorer = &component->graph->explorer;
    uint32_t number = component->members[0];
    if (has_cycle(component)) {
        return (!(explorer->caller->game->flags & GS_GAME_ACYCLIC) ||
                gs_cycle_seek(explorer->caller, gs_explorer_position(explorer, number),
                              UINT64_MAX)) &&
               gs_chance_eliminate(component) && settle_margins(component) &&
               gs_chance_choose(component, true) && settle_levels(component);
    }
    raise_margins(component->graph, number);
    if (explorer->vertices[number].outcome == GS_PLAYING && !gs_chance_choose(component, false)) {
        return false;
    }
    raise_levels(component->graph, number);
    return gs_chance_advance(component->graph, number);
}
