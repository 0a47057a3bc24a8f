/* The shelf: a ring that keeps the edges of recent nodes. Proof-number search comes back to a node
 * many times, and a game's knowledge can cost far more than a copy. */
#ifndef GS_PROOF_SHELF_H
#define GS_PROOF_SHELF_H

#include "solvers/proof/edges.h"

/* Begin with {0}, and free `records` with gs_block_free(). */
typedef struct GsShelf {
    char *records;
    uint32_t capacity, next;
} GsShelf;

/* Keeps the edges from `first` to the top of the stack, if there is room, and returns a ticket. */
uint32_t gs_shelf_put(GsShelf *shelf, const GsEdges *edges, uint64_t first, const uint64_t *key,
                      int target);

/* How many edges the ticket, which may be any number, holds for this question; 0 if they are gone.
 */
uint32_t gs_shelf_count(const GsShelf *shelf, const GsEdges *edges, uint32_t ticket,
                        const uint64_t *key, int target);

/* Pushes the `count` edges that gs_shelf_count() found. */
bool gs_shelf_take(const GsShelf *shelf, GsEdges *edges, uint32_t ticket, uint32_t count);

#endif
