/* Raises the floors of one component until they stop, by value iteration from below for each
 * player, with every rounding taken downwards.
 *
 * That alone would count endless play as a loss for both, so the floors would never meet. The
 * other step lifts a player to any t <= 0 if, whatever the opponent and the dice do, he can keep
 * the play going for ever or bring it to a floor of at least t. Where neither step raises anything,
 * the floors are the values: else the nodes furthest below theirs would be such a set.
 *
 * A node's `choice` changes only when its floor rises. So no cycle of choices holds up a positive
 * floor, and a player who is ahead does not go round for ever.
 *
 * Cost: a sweep is linear in the component's links, and each digit takes about as many sweeps as
 * the play is expected to go round. */
#include "solvers/chance/graph.h"

#include <float.h>

static GsChanceNode *member(const GsChanceComponent *component, uint32_t place)
{
    return &component->graph->nodes[component->members[place]];
}

/* Counts the work on one node, and tests the limits now and then. */
static bool keep_going(GsChanceGraph *graph, const GsChanceNode *node)
{
    enum { LINKS_BETWEEN_TICKS = 1 << 16 };
    graph->work += node->count;
    if (graph->work < LINKS_BETWEEN_TICKS) {
        return true;
    }
    graph->work = 0;
    return gs_run_advance(graph->caller->run, 0);
}

static double lesser(double a, double b)
{
    return a < b ? a : b;
}

/* Raises the pair of floors from `first` to the mean of the children's, less the most that the
 * odds and the sum can be out. The least child is a bound too, and keeps sure results exact. */
static inline bool raise_to_mean(const GsChanceGraph *graph, GsChanceNode *node, int first)
{
    double sums[2] = {0, 0};
    double least[2] = {1, 1};
    for (uint64_t i = node->first; i < node->first + node->count; i++) {
        for (int k = 0; k < 2; k++) {
            double floor = gs_chance_floor(graph, graph->links[i], first + k);
            sums[k] += graph->odds[i] * floor;
            least[k] = lesser(floor, least[k]);
        }
    }
    bool rose = false;
    for (int k = 0; k < 2; k++) {
        rose |= gs_chance_raise(&node->floors[first + k], least[k]);
        rose |=
            gs_chance_raise(&node->floors[first + k], sums[k] - (node->count + 3) * DBL_EPSILON);
    }
    return rose;
}

static bool raise_margins(const GsChanceGraph *graph, GsChanceNode *node)
{
    if (node->outcome == GS_CHANCE) {
        return raise_to_mean(graph, node, GS_FLOOR_MOVER);
    }
    bool rose = false;
    double least = 1;
    for (uint64_t i = node->first; i < node->first + node->count; i++) {
        GsChanceLink link = graph->links[i];
        least = lesser(gs_chance_floor(graph, link, GS_FLOOR_OTHER), least);
        if (gs_chance_raise(&node->floors[GS_FLOOR_MOVER],
                            gs_chance_floor(graph, link, GS_FLOOR_MOVER))) {
            node->choice = link;
            rose = true;
        }
    }
    return gs_chance_raise(&node->floors[GS_FLOOR_OTHER], least) || rose;
}

static bool raise_levels(const GsChanceGraph *graph, GsChanceNode *node)
{
    if (node->outcome == GS_CHANCE) {
        return raise_to_mean(graph, node, GS_FLOOR_LEVEL);
    }
    const double *chosen = gs_chance_child(graph, node->choice)->floors;
    bool rose = gs_chance_raise(&node->floors[GS_FLOOR_LEVEL], chosen[GS_FLOOR_LEVEL]);
    return gs_chance_raise(&node->floors[GS_FLOOR_DECIDED], chosen[GS_FLOOR_DECIDED]) || rose;
}

/* The links that can be played once the choices are made. */
static const GsChanceLink *played_links(const GsChanceGraph *graph, const GsChanceNode *node,
                                        uint32_t *count)
{
    *count = node->outcome == GS_CHANCE ? node->count : 1;
    return node->outcome == GS_CHANCE ? graph->links + node->first : &node->choice;
}

static bool find_way_out(const GsChanceGraph *graph, GsChanceNode *node)
{
    uint32_t count = 0;
    const GsChanceLink *links = played_links(graph, node, &count);
    for (uint32_t i = 0; i < count && !node->leaves; i++) {
        const GsChanceNode *child = gs_chance_child(graph, links[i]);
        if (child->solved || child->leaves) {
            node->leaves = true;
            return true;
        }
    }
    return false;
}

/* Updates every member once. False if nothing changed, or the run has failed. */
static inline bool sweep(const GsChanceComponent *component,
                         bool (*update)(const GsChanceGraph *, GsChanceNode *))
{
    bool changed = false;
    for (uint32_t i = 0; i < component->count; i++) {
        changed |= update(component->graph, member(component, i));
        if (!keep_going(component->graph, member(component, i))) {
            return false;
        }
    }
    return changed;
}

/* For each member and player, the t that he may yet be lifted to. */
typedef double Hopes[2];

/* The best t that a player can keep to by the next move, if the dice are against him. */
static double hope_after_move(const GsChanceGraph *graph, const GsChanceNode *node, Hopes *hopes,
                              int player, GsChanceLink *way)
{
    bool chooses = player == GS_FLOOR_MOVER && node->outcome == GS_PLAYING;
    double best = chooses ? -2 : 2;
    for (uint64_t i = node->first; i < node->first + node->count; i++) {
        const GsChanceNode *child = gs_chance_child(graph, graph->links[i]);
        int there = gs_chance_across(graph->links[i], player);
        double hope = child->floors[there];
        if (!child->solved) {
            gs_chance_raise(&hope, hopes[child->mark][there]);
        }
        if (chooses ? hope > best : hope < best) {
            best = hope;
            *way = graph->links[i];
        }
    }
    return best;
}

/* Lowers the hopes from 0 until every one that is above its floor can be kept to. */
static bool lower_hopes(const GsChanceComponent *component, Hopes *hopes)
{
    memset(hopes, 0, component->count * sizeof *hopes);
    for (bool fell = true; fell;) {
        fell = false;
        for (uint32_t i = 0; i < component->count; i++) {
            const GsChanceNode *node = member(component, i);
            for (int player = 0; player < 2; player++) {
                GsChanceLink way = 0;
                if (hopes[i][player] > node->floors[player]) {
                    double hope = hope_after_move(component->graph, node, hopes, player, &way);
                    fell |= hope < hopes[i][player];
                    hopes[i][player] = lesser(hope, hopes[i][player]);
                }
            }
            if (!keep_going(component->graph, node)) {
                return false;
            }
        }
    }
    return true;
}

/* The step for endless play. False if nothing rose, or the run has failed. */
static bool lift(const GsChanceComponent *component, Hopes *hopes)
{
    if (!lower_hopes(component, hopes)) {
        return false;
    }
    bool rose = false;
    for (uint32_t i = 0; i < component->count; i++) {
        GsChanceNode *node = member(component, i);
        if (gs_chance_raise(&node->floors[GS_FLOOR_MOVER], hopes[i][GS_FLOOR_MOVER])) {
            hope_after_move(component->graph, node, hopes, GS_FLOOR_MOVER, &node->choice);
            rose = true;
        }
        rose |= gs_chance_raise(&node->floors[GS_FLOOR_OTHER], hopes[i][GS_FLOOR_OTHER]);
    }
    return rose;
}

static bool settle_margins(const GsChanceComponent *component)
{
    GsRun *run = component->graph->caller->run;
    Hopes *hopes = gs_run_alloc(run, component->count, sizeof *hopes);
    /* Most games cannot be kept going, so lifting waits for the sweeps to stop until it helps. */
    bool rose = true;
    for (bool lifted = false; rose && gs_run_ok(run);) {
        rose = sweep(component, raise_margins);
        if ((lifted || !rose) && gs_run_ok(run)) {
            lifted = lift(component, hopes);
            rose |= lifted;
        }
    }
    gs_block_free(hopes);
    return gs_run_ok(run);
}

/* Members with no way out play for ever. From the rest the play is sure to reach one of those or a
 * solved node, so they start from the least floor among these, which is often the answer. */
static void start_levels(const GsChanceComponent *component, int floor)
{
    double endless = floor == GS_FLOOR_LEVEL;
    double least = 1;
    for (uint32_t i = 0; i < component->count; i++) {
        uint32_t count = 0;
        const GsChanceLink *links = played_links(component->graph, member(component, i), &count);
        for (uint32_t k = 0; k < count; k++) {
            const GsChanceNode *child = gs_chance_child(component->graph, links[k]);
            if (child->solved || !child->leaves) {
                least = lesser(child->solved ? child->floors[floor] : endless, least);
            }
        }
    }
    for (uint32_t i = 0; i < component->count; i++) {
        GsChanceNode *node = member(component, i);
        gs_chance_raise(&node->floors[floor], node->leaves ? least : endless);
    }
}

static bool settle_levels(const GsChanceComponent *component)
{
    GsRun *run = component->graph->caller->run;
    while (sweep(component, find_way_out)) {
    }
    if (!gs_run_ok(run)) {
        return false;
    }
    start_levels(component, GS_FLOOR_LEVEL);
    start_levels(component, GS_FLOOR_DECIDED);
    while (sweep(component, raise_levels)) {
    }
    return gs_run_ok(run);
}

static bool has_cycle(const GsChanceComponent *component)
{
    const GsChanceNode *node = member(component, 0);
    for (uint64_t i = node->first; i < node->first + node->count; i++) {
        if (!gs_chance_child(component->graph, component->graph->links[i])->solved) {
            return true;
        }
    }
    return false;
}

bool gs_chance_settle(const GsChanceComponent *component)
{
    if (has_cycle(component)) {
        return gs_chance_eliminate(component) && settle_margins(component) &&
               settle_levels(component);
    }
    raise_margins(component->graph, member(component, 0));
    raise_levels(component->graph, member(component, 0));
    return keep_going(component->graph, member(component, 0));
}
