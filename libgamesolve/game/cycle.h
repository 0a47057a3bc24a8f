/* Reporting a cycle in a game that must end: one that is scored, or flagged GS_GAME_ACYCLIC. */
#ifndef GS_GAME_CYCLE_H
#define GS_GAME_CYCLE_H

#include "game/caller.h"

/* The position numbered `index`, from 0, along a cycle. */
typedef const uint64_t *(*GsCycleFunc)(const void *data, uint64_t index);

/* Fails the run with GS_ERROR_GAME, naming the cycle's first position and its moves. A move leads
 * from each of its `length` positions to the next, and from the last to the first, up to
 * `canonical`. It overwrites `caller->moves`. Returns false. */
bool gs_cycle_blame(GsCaller *caller, uint64_t length, GsCycleFunc position_at, const void *data);

/* Searches depth first from `position`, and blames the first cycle that it meets. It gives up after
 * listing about `most_moves` moves. Returns gs_run_ok(). */
bool gs_cycle_seek(GsCaller *caller, const uint64_t *position, uint64_t most_moves);

#endif
