/* A game's moves and un-moves on dense codes, in batches, and checked.
 *
 * `limits` has the size of each tier that a link may lead to, and 0 for every other tier. */
#ifndef GS_RETRO_LINKS_H
#define GS_RETRO_LINKS_H

#include "solvers/retro/workers.h"

/* As GsSpace::children: from `expand_codes`, or else through positions. */
bool gs_link_children(GsWorker *worker, const uint64_t *limits);

/* As GsSpace::parents, for a game with `parent_codes`. */
bool gs_link_parents(GsWorker *worker, const uint64_t *limits);

/* Whether the code is a position, and canonical if that matters. Writes it, and uses the room of
 * one more position after it. */
bool gs_decode_member(GsWorker *worker, GsCode code, uint64_t *position);

/* Fails the run with GS_ERROR_GAME, naming the position that has this code. Returns false. */
bool gs_blame_code(GsWorker *worker, GsCode code, const char *fault);

#endif
