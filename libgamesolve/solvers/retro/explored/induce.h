/* Backward induction over an explored graph. */
#ifndef GS_RETRO_INDUCE_H
#define GS_RETRO_INDUCE_H

#include "solvers/retro/explored/move_graph.h"
#include "store/tier.h"

/* Both fill `entries`, which are zero, and their counts, which are those of all ranks. The
 * positions of each part are in order, from the slot in `bases`. */

/* For a layered graph. The entries must be wide enough for as many plies as there are stretches. */
bool gs_induce_layers(const GsGraph *graph, const uint64_t *bases, GsTier *entries);

/* For any graph, whose packed edges it frees. */
bool gs_induce_tangle(GsGraph *graph, const uint64_t *bases, GsTier *entries);

#endif
