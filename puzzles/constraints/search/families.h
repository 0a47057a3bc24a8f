/* Structure that the puzzle does not declare. A *family* is a set of disjoint "exactly one" needs,
 * such as a board's rows. Where two families cover the same cells, a solution matches their needs
 * one to one, and each connected part of that is a *pairing*. */
#ifndef GS_PUZZLE_FAMILIES_H
#define GS_PUZZLE_FAMILIES_H

#include "constraints/search/net.h"

enum { GS_MOST_FAMILIES = 6, GS_PAIRING_SIDE = 64 };

typedef struct GsPairing {
    uint32_t count;
    uint16_t needs[GS_PAIRING_SIDE]; /* of the one family */
    const uint8_t *partners;         /* for each of their cells, its need in the other, from 0 */
} GsPairing;

struct GsFamilies {
    uint32_t count, pairing_count;
    uint64_t *cells[GS_MOST_FAMILIES]; /* the set that each covers */
    uint64_t *needs[GS_MOST_FAMILIES]; /* the set of its members */
    GsPairing *pairings;
    uint64_t pairing_room;
};

/* Sets `net->families` unless it is set. */
bool gs_families_find(GsNet *net, GsRun *run);
void gs_families_free(GsFamilies *families);

#endif
