/* Proofs that a player can be kept from every line. */
#ifndef MARKS_BLOCKING_H
#define MARKS_BLOCKING_H

#include "tally.h"

/* Whether the opponent can surely stop `maker`, by playing only to block. */
bool blocking_holds(Tally *tally, int maker, bool maker_moves);

#endif
