/* Search under a puzzle's lower bound: A*, and then IDA* from the positions that it left open. */
#ifndef GS_PATH_ASTAR_H
#define GS_PATH_ASTAR_H

#include "solvers/path/trail.h"

enum { GS_ASTAR_SHELVES = 64 };

/* A position that is still to be searched. It is stale if the trail has another depth for it. */
typedef struct GsOpen {
    uint32_t number, depth;
} GsOpen;

typedef struct GsShelf {
    GsOpen *items;
    uint64_t count, capacity;
} GsShelf;

/* Some shortest solution, if there is one, runs through an open position on a shelf that is for no
 * more than its length. The shelves form a ring, from the one for `quest->least`. */
typedef struct GsAstar {
    GsQuest *quest;
    GsTrail trail;
    GsShelf shelves[GS_ASTAR_SHELVES];
    uint64_t beyond; /* the least length above `quest->most` that was met, or GS_UNSOLVABLE */
} GsAstar;

static inline GsShelf *gs_astar_shelf(GsAstar *astar)
{
    return &astar->shelves[astar->quest->least % GS_ASTAR_SHELVES];
}

static inline bool gs_astar_is_stale(const GsAstar *astar, GsOpen open)
{
    return astar->trail.marks[open.number].depth != open.depth;
}

/* Answers the quest, whose `least` is a bound on entry, or returns false after failing the run. */
bool gs_astar(GsQuest *quest);

#endif
