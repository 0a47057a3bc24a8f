/* Teaching a walk's order from the nodes that cut off. */
#ifndef GS_SEARCH_LESSON_H
#define GS_SEARCH_LESSON_H

#include "solvers/search/frame.h"

/* Learns from the top frame, which has been cut off by the move that it tried last. If that begins
 * an experiment, the frame's next move must be tried as well. */
void gs_lesson_learn(GsWalk *walk, const GsFrame *frame);

typedef enum GsFinding {
    GS_FOUND_GOOD,
    GS_FOUND_BAD,
    GS_FOUND_TOO_LONG,
    GS_FOUND_NOTHING
} GsFinding;

/* Ends the experiment, whose frame is on top again, with what was found of its move. */
void gs_lesson_conclude(GsWalk *walk, GsFinding finding);

#endif
