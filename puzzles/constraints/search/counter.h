/* Counting the solutions below one state, on one thread, depth first. It can be paused. */
#ifndef GS_PUZZLE_COUNTER_H
#define GS_PUZZLE_COUNTER_H

#include "constraints/search/lanes.h"
#include "constraints/search/memo.h"
#include "constraints/search/twins.h"

typedef struct GsCounter {
    GsWalker walker;
    /* The owner sets these. */
    bool sweeps;     /* it takes cells in order, so that many paths leave the same rest */
    bool first_only; /* it stops at the first solution, which stays in the walker's hand */
    GsLanes *lanes;  /* or NULL; the counter frees it */
    GsTwins *twins;  /* likewise */

    uint64_t count;   /* once it has finished */
    double effort;    /* the nodes that it would have taken so far with no cache */
    double solutions; /* so far */

    /* The rest is private. */
    GsMemo memo;
    uint32_t *sizes; /* by the number of open cells: the usual nodes below such a state */
    uint64_t *frames;
    uint64_t frame_room, frame_words, depth;
    bool alive;
} GsCounter;

/* `sharers` counters have caches at once. Call gs_counter_clear() also after a failure. */
bool gs_counter_init(GsCounter *counter, const GsProblem *problem, GsRun *run, uint32_t sharers);
void gs_counter_clear(GsCounter *counter);

/* Starts anew from a state, which is copied. The cache stays. */
void gs_counter_begin(GsCounter *counter, const uint64_t *state);

/* Goes on for up to `nodes` nodes. True if it finished; false if it paused, or the run failed. */
bool gs_counter_go(GsCounter *counter, uint64_t nodes);

/* Adds `count` times `weight` to `*sum`, or fails the run if that is beyond 64 bits. */
bool gs_count_add(GsRun *run, uint64_t *sum, uint64_t count, uint64_t weight);

#endif
