/* The regions of a board of free cells that fits one word. */
#ifndef GS_KIT_PACKING_REGIONS_H
#define GS_KIT_PACKING_REGIONS_H

#include <gamesolve/kit/packing.h>

typedef struct Packing {
    GsBoard board;
    bool corners; /* the contact is GS_CONTACT_CORNERS */
    uint64_t first_column, last_column;
} Packing;

/* Gives the game its `split` and `canonical`. */
void gs_packing_add_regions(Packing *packing, GsGame *game);

#endif
