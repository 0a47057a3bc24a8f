/* What the two ways of thinking share. Each runs until the run fails or nothing is left to learn,
 * and keeps in `line` the best that it has found. */
#ifndef GS_OPPONENT_THINKER_H
#define GS_OPPONENT_THINKER_H

#include "base/hash.h"
#include "game/children.h"

#include <gamesolve/result.h>

enum {
    GS_THINK_PLIES = 64,   /* the furthest that either looks */
    GS_THINK_WIDTH = 1024, /* the most moves of a position that either considers */
    GS_THINK_TICK = 64,
};

typedef struct GsThinker {
    GsCaller *caller;
    GsRun *run;
    const uint64_t *root;
    uint32_t plies;  /* how far to look, up to GS_THINK_PLIES */
    bool blind;      /* `evaluate` is not to be used */
    bool shuffled;   /* equal moves are picked by `random`, not by their order */
    uint64_t random; /* for gs_random() */
    uint32_t uncounted;
    GsMove moves[GS_THINK_WIDTH];

    GsMove line[GS_THINK_PLIES];
    uint32_t length;
    GsValue proved; /* a win, a loss or unknown */
} GsThinker;

/* Counts a visited position. False when it is time to stop. */
static inline bool gs_thinker_visit(GsThinker *thinker)
{
    if (++thinker->uncounted < GS_THINK_TICK) {
        return gs_run_ok(thinker->run);
    }
    thinker->uncounted = 0;
    return gs_run_tick(thinker->run, GS_THINK_TICK);
}

/* Fills `thinker->moves`, and returns how many. Of too many moves it takes the first and the last,
 * and sets `*partial`: no loss can then be proved. */
static inline uint32_t gs_thinker_list(GsThinker *thinker, const uint64_t *position, bool *partial)
{
    const uint64_t half = GS_THINK_WIDTH / 2;
    uint64_t total = gs_call_page(thinker->caller, position, 0, thinker->moves, GS_THINK_WIDTH);
    *partial = total > GS_THINK_WIDTH;
    if (*partial) {
        gs_call_page(thinker->caller, position, total - half, thinker->moves + half, half);
    }
    return gs_run_ok(thinker->run) ? (uint32_t)(*partial ? GS_THINK_WIDTH : total) : 0;
}

void gs_think_by_deepening(GsThinker *thinker);
void gs_think_by_playouts(GsThinker *thinker);

#endif
