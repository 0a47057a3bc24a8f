/* The group that a puzzle's symmetries generate. */
#ifndef GS_PUZZLE_GROUP_H
#define GS_PUZZLE_GROUP_H

#include "base/set.h"
#include "constraints/model.h"

typedef struct GsGroup {
    uint32_t order; /* 0 if there are no symmetries */
    GsSet members;  /* the first is the identity */
} GsGroup;

/* Checks the symmetries against the constraints and the marks, unless the run's options say to
 * ignore them. Call gs_group_clear() also after a failure. */
bool gs_group_init(GsGroup *group, const GsPuzzle *puzzle, GsRun *run);
void gs_group_clear(GsGroup *group);

/* Each cell's image. */
static inline const uint32_t *gs_group_member(const GsGroup *group, uint32_t number)
{
    return (const uint32_t *)gs_set_key(&group->members, number);
}

/* Adds constraints that keep only the solutions which a member leaves alone. */
bool gs_puzzle_keep_symmetric(GsPuzzle *puzzle, const uint32_t *images, GsRun *run);

/* Counts a puzzle's solutions. */
typedef bool (*GsCountFunc)(GsPuzzle *puzzle, void *data, uint64_t *count);

/* The classes of the puzzle's `count` solutions, which the group maps onto themselves. */
bool gs_group_count_classes(const GsGroup *group, const GsPuzzle *puzzle, GsRun *run,
                            uint64_t count, GsCountFunc counter, void *data, uint64_t *classes);

#endif
