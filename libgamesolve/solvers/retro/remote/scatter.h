/* Dealing words out to the ranks that own them, which a rank does for every move. */
#ifndef GS_RETRO_DEAL_H
#define GS_RETRO_DEAL_H

#include "cluster/exchange.h"

/* A word has an index in its low bits, as a code has. Each goes, in order and with the slot in
 * place of the index, into the question of its owner's parcel. Its tag, if `tags` is not NULL,
 * stays at the same place in the parcel's. Returns false after failing the run. */
bool gs_deal(GsRun *run, GsShare share, const uint64_t *words, const uint64_t *tags, uint64_t count,
             GsParcel *parcels);

#endif
