/* Scores for all that a position can reach. No finite tree proves a draw, and trees prove very
 * long distances slowly, so the search falls back on this. Not for scored games. */
#ifndef GS_SEARCH_CLOSURE_H
#define GS_SEARCH_CLOSURE_H

#include "game/retrograde.h"

/* Begin with {0}. */
typedef struct GsClosure {
    GsSet keys;
    GsLabels labels;
} GsClosure;

/* Replaces the closure by that of `position`. Returns false, leaving it as it was, if there are
 * more than about `most` positions or after failing the run. */
bool gs_closure_solve(GsClosure *closure, GsCaller *caller, const uint64_t *position,
                      uint64_t most);

/* False if the key is not in it. */
bool gs_closure_find(const GsClosure *closure, const uint64_t *key, GsResult *result);

void gs_closure_clear(GsClosure *closure);

#endif
