/* Proofs that a player can be kept from every line. */
#ifndef GS_KIT_IN_A_ROW_BLOCKING_H
#define GS_KIT_IN_A_ROW_BLOCKING_H

#include "kit/in_a_row/tally.h"

/* Whether the opponent can surely stop `maker`, by playing only to block. */
bool gs_blocking_holds(Tally *tally, int maker, bool maker_moves);

#endif
