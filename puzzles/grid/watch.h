/* The limits of one call that solves many times, and its first failure. */
#ifndef GRID_WATCH_H
#define GRID_WATCH_H

#include "board.h"

typedef struct {
    GsOptions options;
    GsError *error;
    GsStatus status;
    const char *phase; /* for progress */
    uint64_t ticks;
    int64_t began;
    double last_report;
} Watch;

/* Like all that follow, it returns false once the call has failed. */
bool gs_grid_watch_begin(Watch *watch, const GsOptions *options, const char *phase, GsError *error);

/* As in `gs_grid_watch_check(watch, gs_call(..., watch->error))`. */
bool gs_grid_watch_check(Watch *watch, GsStatus status);

/* Counts a node, tests the limits, and reports progress. */
bool gs_grid_watch_tick(Watch *watch);

/* Zeroed memory for free(), of which `used` bytes will be touched; or NULL. */
void *gs_grid_watch_alloc(Watch *watch, size_t size, size_t used);

/* Finds up to `limit` solutions in the time that is left. Returns how many, and 0 on failure. */
int gs_grid_watch_solve(Watch *watch, GsPuzzle *puzzle, int limit, uint8_t *solutions);

#endif
