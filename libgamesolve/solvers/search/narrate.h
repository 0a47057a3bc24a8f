/* The trace of a walk, on one thread. Call these only if the run has a tracer. */
#ifndef GS_SEARCH_NARRATE_H
#define GS_SEARCH_NARRATE_H

#include "solvers/search/frame.h"

/* After gs_walk_begin(), and before gs_walk_end(). */
void gs_narrate_question(GsWalk *walk, GsScore target);
void gs_narrate_answer(GsWalk *walk, GsScore target);

/* The top frame has been opened. */
void gs_narrate_open(GsWalk *walk);

/* The cache has settled a move of the top frame. */
void gs_narrate_recall(GsWalk *walk, GsRecord *record);

/* `frame` has been popped, with these bounds. */
void gs_narrate_close(GsWalk *walk, const GsFrame *frame, GsBounds bounds);

/* The search has turned to its closure, and `solved` if that was enough. */
void gs_narrate_closure(GsTracer *tracer, bool solved);

#endif
