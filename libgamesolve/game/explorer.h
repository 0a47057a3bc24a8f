/* The serial explorer: a set of positions, numbered from 0 as they are met, and the moves between
 * them as arcs. Its user decides which positions to expand and in what order, and keeps what else
 * belongs to a position or an arc in arrays of its own, by that number.
 *
 * gs_explorer_expand() gives a position an arc for each move. To choose among the moves, or to keep
 * more of each, write its loop out:
 *
 *     gs_cursor_open(&cursor, caller, gs_explorer_begin(explorer, number));
 *     while (gs_cursor_next(&cursor, explorer->child) &&
 *            gs_explorer_link(explorer, cursor.step.turn)) {
 *     }
 *     gs_explorer_end(explorer, number, cursor.outcome);
 *
 * A call that fails the run returns false or GS_SET_NONE, and leaves the graph usable. */
#ifndef GS_GAME_EXPLORER_H
#define GS_GAME_EXPLORER_H

#include "base/set.h"
#include "game/children.h"

/* Which positions share a number. */
typedef enum GsMerge {
    GS_MERGE_EQUAL,     /* those with equal bytes */
    GS_MERGE_SYMMETRIC, /* those with one canonical form, which is what is kept */
    GS_MERGE_KEYS,      /* those with one result from gs_call_key(), of which one is kept */
} GsMerge;

/* A move: the number of the position at its other end, times two, plus one if the turn passes. */
typedef uint32_t GsArc;

static inline GsArc gs_arc(uint32_t number, GsTurn turn)
{
    return number << 1 | (turn == GS_TURN_PASSES);
}

static inline uint32_t gs_arc_end(GsArc arc)
{
    return arc >> 1;
}

static inline bool gs_arc_passes(GsArc arc)
{
    return arc & 1;
}

/* A position's arcs are `count` items of GsExplorer::arcs from `first`. */
typedef struct GsVertex {
    uint64_t first;
    uint32_t count;
    GsOutcome outcome; /* 0 until the position is expanded */
} GsVertex;

typedef struct GsExplorer {
    GsCaller *caller;
    GsSet keys; /* its count is the number of positions */
    GsVertex *vertices;
    GsArc *arcs;
    uint64_t arc_count;
    uint64_t *parent; /* a copy of the position that is being expanded */
    uint64_t *child;  /* where the user writes the position to add */

    /* The rest is private. */
    GsMerge merge;
    uint32_t words;
    uint64_t *positions; /* only where they are not their own keys */
    uint64_t first_arc;  /* of `parent` */
    uint64_t position_capacity, vertex_capacity, arc_capacity;
} GsExplorer;

/* Each position is followed by `tag_words` words of the user's, which also tell positions apart;
 * GS_MERGE_KEYS allows none. Call gs_explorer_clear() afterwards, even on failure. */
bool gs_explorer_init(GsExplorer *explorer, GsCaller *caller, GsMerge merge, uint32_t tag_words);
/* Frees everything. The explorer may be all zero. */
void gs_explorer_clear(GsExplorer *explorer);
/* Frees the positions and arcs, and leaves an empty graph. */
void gs_explorer_forget(GsExplorer *explorer);

/* Valid until the next position is added. */
static inline const uint64_t *gs_explorer_position(const GsExplorer *explorer, uint32_t number)
{
    return (explorer->merge == GS_MERGE_KEYS ? explorer->positions : explorer->keys.keys) +
           (size_t)number * explorer->words;
}

/* These give the number of a position, which may be `explorer->child` and is copied there. The
 * first adds it if it is new. The second gives GS_SET_NONE if it is, with the run unharmed. */
uint32_t gs_explorer_add(GsExplorer *explorer, const uint64_t *position);
uint32_t gs_explorer_find(GsExplorer *explorer, const uint64_t *position);

/* Begins the arcs of a position, and returns `explorer->parent`. */
const uint64_t *gs_explorer_begin(GsExplorer *explorer, uint32_t number);
/* Adds `explorer->child`, and an arc to it. */
bool gs_explorer_link(GsExplorer *explorer, GsTurn turn);
/* Gives the position its arcs and outcome, unless the run has failed. Returns gs_run_ok(). */
bool gs_explorer_end(GsExplorer *explorer, uint32_t number, GsOutcome outcome);

bool gs_explorer_expand(GsExplorer *explorer, uint32_t number);

/* The arcs reversed: those into position n are `arcs[starts[n]]` up to `arcs[starts[n + 1]]`. */
typedef struct GsParentArcs {
    uint64_t *starts;
    GsArc *arcs;
} GsParentArcs;

/* Call gs_parent_arcs_clear() afterwards, even on failure. */
bool gs_parent_arcs_list(GsParentArcs *parents, const GsExplorer *explorer);
void gs_parent_arcs_clear(GsParentArcs *parents);

#endif
