/* Depth-first search for solutions, one after another, on the calling thread. It can be paused. */
#ifndef GS_PUZZLE_HUNT_H
#define GS_PUZZLE_HUNT_H

#include "constraints/search/walker.h"

typedef struct GsHunt {
    GsWalker walker;
    uint64_t *frames; /* each a state, and the literal that was tried first in it */
    uint64_t frame_room;
    uint8_t *solution;
    uint64_t depth;
    bool alive; /* the deepest state may have a solution that has not been given */
    bool found;
    uint64_t failures, restart_at;
} GsHunt;

/* Call gs_hunt_clear() also after a failure. */
bool gs_hunt_init(GsHunt *hunt, const GsProblem *problem, GsRun *run, uint64_t seed);
void gs_hunt_clear(GsHunt *hunt);

/* Passes on solutions for up to `nodes` more nodes. True once there are no more, or `visit` has had
 * enough; false if it paused, or if the run failed. */
bool gs_hunt_go(GsHunt *hunt, uint64_t nodes, GsSolutionFunc visit, void *data);

#endif
