/* The positions that a search has reached, each with the way back to where it began. */
#ifndef GS_PATH_TRAIL_H
#define GS_PATH_TRAIL_H

#include "base/set.h"
#include "solvers/path/quest.h"

typedef struct GsMark {
    uint32_t from;  /* the number of the position before it; GS_SET_NONE at the beginning */
    uint32_t depth; /* moves from the beginning */
} GsMark;

/* Begin with {.set.words = N}. */
typedef struct GsTrail {
    GsSet set;
    GsMark *marks; /* one for each of the set's positions */
    uint64_t capacity;
} GsTrail;

/* Frees all, and leaves an empty trail. */
void gs_trail_clear(GsTrail *trail);

/* Adds a position, or marks it anew. Returns its number, or GS_SET_NONE after failing the run. */
uint32_t gs_trail_put(GsTrail *trail, GsRun *run, const uint64_t *position, GsMark mark);

/* Has the processor fetch what it needs to look all of these up. */
void gs_trail_prefetch(const GsTrail *trail, const GsPositions *list);

/* These append to the quest's route the positions from the beginning to the one numbered, or from
 * that one to the beginning. GS_SET_NONE appends nothing. */
bool gs_trail_follow_to(const GsTrail *trail, uint32_t number, GsQuest *quest);
bool gs_trail_follow_from(const GsTrail *trail, uint32_t number, GsQuest *quest);

#endif
