/* Play without an exact answer, for games that cannot be solved within the limits.
 *
 * Each call needs a position where a player is to move. It succeeds, leaving the run's status
 * GS_OK, unless it is cancelled, a hook fails or there is no memory at all. */
#ifndef GS_OPPONENT_OPPONENT_H
#define GS_OPPONENT_OPPONENT_H

#include "game/engine.h"

/* Thinks until the run's deadline, node limit or `depth_plies`, or briefly if it has none, and
 * appends the line that it expects, of one move at least. `*result` is written only if a win or a
 * loss is proved on the way. */
bool gs_opponent_think(GsRules *rules, GsRun *run, const uint64_t *position, GsResult *result,
                       GsMoves *line);

/* A careless move: it sees wins and losses within `plies`, and beyond that picks by `seed`. */
bool gs_opponent_glance(GsRules *rules, GsRun *run, const uint64_t *position, uint32_t plies,
                        uint64_t seed, GsMove *move);

#endif
