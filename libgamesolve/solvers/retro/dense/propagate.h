/* Propagating results backwards along the moves inside a space. */
#ifndef GS_RETRO_PROPAGATE_H
#define GS_RETRO_PROPAGATE_H

#include "solvers/retro/dense/space.h"

/* In a weak table, marks a tie that a move inside the space may yet turn into a win. */
enum { GS_ENTRY_TIE_SO_FAR = 4 + GS_ENTRY_TIE };

/* On entry, the space's entries reflect only the moves to other tiers, and `moves` is the number of
 * moves that stay inside it. On return each entry is final, except that a draw may be any open
 * entry, and a weak tie may be GS_ENTRY_TIE_SO_FAR. */
bool gs_propagate(GsSpace *space, uint64_t moves);

/* Gives the entries their next greater width. */
bool gs_space_widen(GsSpace *space);

#endif
