/* Scattering words to the ranks that own them, which a rank does once for every move. */
#ifndef GS_RETRO_SCATTER_H
#define GS_RETRO_SCATTER_H

#include "cluster/exchange.h"

/* Each word has an index in its low bits, as a code has. It is appended to the question for the
 * rank that owns that index, with the index replaced by its slot. If `tags` is not NULL, the word's
 * tag is stored at the same place in the request's tags. Returns false after failing the run. */
bool gs_scatter(GsRun *run, GsShare share, const uint64_t *words, const uint64_t *tags,
                uint64_t count, GsRequest *requests);

#endif
