/* Backward induction over an explored graph. */
#ifndef GS_RETRO_INDUCE_H
#define GS_RETRO_INDUCE_H

#include "solvers/retro/explored/move_graph.h"
#include "store/tier.h"

/* Both fill `entries`, which must be zero, and set their counts to the totals of all ranks. The
 * positions of each part are stored in order, from that part's slot in `bases`. */

/* For a layered graph. The entries must be wide enough for one ply for each segment. */
bool gs_induce_layered(const GsMoveGraph *graph, const uint64_t *bases, GsTier *entries);

/* For any graph, whose packed edges it frees. */
bool gs_induce_unlayered(GsMoveGraph *graph, const uint64_t *bases, GsTier *entries);

#endif
