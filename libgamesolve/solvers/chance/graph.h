/* The graph of a game of chance, and what is proved of each of its positions.
 *
 * Invariant: every number in GsChanceNode::lower is a lower bound at all times, rounding included,
 * and only ever rises. Each quantity has a partner that bounds it from the other side, so the error
 * is known whenever the work stops. */
#ifndef GS_CHANCE_GRAPH_H
#define GS_CHANCE_GRAPH_H

#include "game/explorer.h"

/* The indices of GsChanceNode::lower. */
enum {
    GS_BOUND_MOVER,   /* the margin, P(win) - P(loss), that the mover can make sure of */
    GS_BOUND_OTHER,   /* the same for the opponent */
    GS_BOUND_LEVEL,   /* P(tie or endless play), when both play each node's `choice` */
    GS_BOUND_DECIDED, /* P(someone wins), likewise */
    GS_BOUND_KINDS,
};

/* What is known of one of the explorer's positions. */
typedef struct GsChanceNode {
    double lower[GS_BOUND_KINDS];
    GsArc choice; /* a mover who always plays these gets at least the lower bound */
    /* Until it is solved: 0 unless the walk holds it, and then its low-link, or its index in its
     * component. Afterwards: a number that only the members of its component share. */
    uint32_t mark;
    uint32_t steps; /* see policy.c */
    bool solved;
    bool leaves; /* the choices can lead out of its component */
} GsChanceNode;

/* Begin with {0} and gs_explorer_init(). */
typedef struct GsChanceGraph {
    GsExplorer explorer;
    GsChanceNode *nodes;
    double *odds; /* of each arc of a GS_CHANCE position */
    uint64_t node_capacity, odds_capacity;
    uint64_t work; /* since the limits were last tested */
} GsChanceGraph;

/* A strongly connected component whose arcs all lead to itself or to solved nodes. Each member's
 * `mark` is its index in `members`. */
typedef struct GsChanceComponent {
    GsChanceGraph *graph;
    const uint32_t *members;
    uint32_t count;
} GsChanceComponent;

static inline GsChanceNode *gs_chance_child(const GsChanceGraph *graph, GsArc arc)
{
    return &graph->nodes[gs_arc_end(arc)];
}

/* Which of a child's bounds stands for its parent's bound of this kind. */
static inline int gs_chance_across(GsArc arc, int kind)
{
    return kind <= GS_BOUND_OTHER ? kind ^ (int)gs_arc_passes(arc) : kind;
}

static inline double gs_chance_lower(const GsChanceGraph *graph, GsArc arc, int kind)
{
    return gs_chance_child(graph, arc)->lower[gs_chance_across(arc, kind)];
}

static inline bool gs_chance_raise(double *lower, double bound)
{
    bool rises = bound > *lower;
    *lower = rises ? bound : *lower;
    return rises;
}

/* Counts the work on one position, and tests the limits now and then. */
static inline bool gs_chance_advance(GsChanceGraph *graph, uint32_t number)
{
    enum { ARCS_PER_TICK = 1 << 16 };
    graph->work += graph->explorer.vertices[number].count;
    if (graph->work < ARCS_PER_TICK) {
        return true;
    }
    graph->work = 0;
    return gs_run_advance(graph->explorer.caller->run, 0);
}

/* Updates every member once. False if nothing changed, or the run has failed. */
static inline bool gs_chance_sweep(const GsChanceComponent *component,
                                   bool (*update)(const GsChanceGraph *graph, uint32_t number))
{
    bool changed = false;
    for (uint32_t i = 0; i < component->count; i++) {
        changed |= update(component->graph, component->members[i]);
        if (!gs_chance_advance(component->graph, component->members[i])) {
            return false;
        }
    }
    return changed;
}

/* Frees the nodes and leaves an empty graph. */
void gs_chance_forget(GsChanceGraph *graph);

/* The number of a position; GS_SET_NONE after failing the run. */
uint32_t gs_chance_add(GsChanceGraph *graph, const uint64_t *position);

/* Finds a position's outcome and arcs. One that is over is then solved. */
bool gs_chance_expand(GsChanceGraph *graph, uint32_t number);

/* Solves all that can be reached from a node. What it proves is kept even if it is stopped. */
bool gs_chance_walk(GsChanceGraph *graph, uint32_t root);

/* Raises a component's lower bounds as far as they go. */
bool gs_chance_settle(const GsChanceComponent *component);

/* A head start for that, where it applies: see eliminate.c. */
bool gs_chance_eliminate(const GsChanceComponent *component);

/* Makes the final choices of a component whose margins are known. */
bool gs_chance_choose(const GsChanceComponent *component, bool has_cycle);

/* Whether a move of a solved position is best: a player who makes only such moves gets the margin.
 */
bool gs_chance_is_best(const GsChanceGraph *graph, uint32_t number, GsArc arc);

#endif
