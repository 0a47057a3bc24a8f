/* How walks that ask the same question divide the work. */
#ifndef GS_SEARCH_SHARE_H
#define GS_SEARCH_SHARE_H

#include "solvers/search/frame.h"

/* Between slices: leaves what has been settled meanwhile or is no longer the best use of this walk,
 * and tells the others where it is. */
void gs_share_review(GsWalk *walk);

/* Puts next in a watched frame's order the move that this walk should try. */
void gs_share_pick(GsWalk *walk, const GsFrame *frame);

/* Withdraws the claim of a frame that has one. */
void gs_share_release(GsWalk *walk, const GsFrame *frame);

/* Takes the top frame off the stack. It stays valid until the next is opened. */
static inline GsFrame *gs_share_pop(GsWalk *walk)
{
    GsFrame *frame = &walk->frames[--walk->depth];
    if (frame->claimed) {
        gs_share_release(walk, frame);
    }
    return frame;
}

/* Gives up all frames but the first `depth`. */
void gs_share_unwind(GsWalk *walk, uint64_t depth);

#endif
