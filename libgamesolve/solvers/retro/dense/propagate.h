/* Spreading results backwards along the moves inside a space. */
#ifndef GS_RETRO_SPREAD_H
#define GS_RETRO_SPREAD_H

#include "solvers/retro/dense/space.h"

/* In a weak table, marks a tie that a move inside the space may yet turn into a win. */
enum { GS_ENTRY_TIE_SO_FAR = 4 + GS_ENTRY_TIE };

/* Takes entries that know only the other tiers, and `moves` moves inside the space. Leaves each
 * entry final, except that a draw may be any open entry, and a weak tie may be one so far. */
bool gs_spread(GsSpace *space, uint64_t moves);

/* Gives the entries their next greater width. */
bool gs_space_widen(GsSpace *space);

#endif
