/* A puzzle as *parts*: smaller puzzles that share no constraint but the totals. */
#ifndef GS_PUZZLE_SUBPUZZLES_H
#define GS_PUZZLE_SUBPUZZLES_H

#include "constraints/group.h"

enum { GS_MOST_PARTS = 32 };

/* Its cells are in the order that they have in the whole. It has none of the whole's totals. */
typedef struct GsSubpuzzle {
    GsPuzzle *puzzle;
    GsGroup group; /* of some of the symmetries that keep the part in place */
} GsSubpuzzle;

typedef struct GsSubpuzzles {
    uint32_t count;    /* 0 if the puzzle does not fall apart */
    uint32_t *part_of; /* by cell of the whole */
    uint32_t *cell_of; /* likewise: its number in its part */
    GsSubpuzzle items[GS_MOST_PARTS];
} GsSubpuzzles;

/* Call gs_subpuzzles_clear() also after a failure. */
bool gs_subpuzzles_init(GsSubpuzzles *parts, const GsPuzzle *puzzle, const GsGroup *group,
                        GsRun *run);
void gs_subpuzzles_clear(GsSubpuzzles *parts);

#endif
