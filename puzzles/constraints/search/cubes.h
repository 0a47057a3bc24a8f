/* Splitting a problem into *cubes*: states that threads count separately. Symmetric parts are kept
 * once, with a weight. */
#ifndef GS_PUZZLE_CUBES_H
#define GS_PUZZLE_CUBES_H

#include "constraints/group.h"
#include "constraints/search/walker.h"

typedef struct GsCube {
    uint64_t weight;
    uint64_t size; /* a guess, for comparing; 0 if it is a solution */
    uint64_t symmetries[GS_PUZZLE_MAX_SYMMETRIES / 64]; /* the members that map it onto itself */
    uint64_t state[];
} GsCube;

/* Begin with {0}. Free `items` with gs_block_free(). */
typedef struct GsCubes {
    uint64_t *items;
    uint64_t count, room, item_words;
} GsCubes;

/* The cubes do not depend on the number of threads. */
bool gs_cubes_split(GsCubes *cubes, GsWalker *walker, const uint64_t *root, const GsGroup *group);

static inline GsCube *gs_cubes_at(const GsCubes *cubes, uint64_t number)
{
    return (GsCube *)(cubes->items + number * cubes->item_words);
}

#endif
