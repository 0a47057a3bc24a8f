/* The limits of one call: its time, nodes and memory, with progress and cancelling. */
#ifndef TOUR_WATCH_H
#define TOUR_WATCH_H

#include <gamesolve/options.h>

typedef struct {
    GsOptions options;
    GsError error; /* the first failure; its status is GS_OK until then */
    const char *phase;
    uint64_t done, total; /* for progress; a total of 0 reports the nodes */
    uint64_t nodes, next_look, bytes, random;
    double began, last_report;
} Watch;

/* `options` may be NULL. False if they are bad. */
bool gs_chess_watch_begin(Watch *watch, const GsOptions *options);
double gs_chess_watch_seconds(const Watch *watch);

static inline bool watch_ok(const Watch *watch)
{
    return watch->error.status == GS_OK;
}

/* Tests every limit, and reports progress. */
bool gs_chess_watch_look(Watch *watch);

/* Counts nodes, each about as costly as a look-up, and now and then tests the limits. */
static inline bool watch_tick(Watch *watch, uint64_t nodes)
{
    watch->nodes += nodes;
    return watch->nodes < watch->next_look || gs_chess_watch_look(watch);
}

/* Zeroed memory from the budget, or NULL after failing. */
void *gs_chess_watch_alloc(Watch *watch, uint64_t count, uint64_t size);
void gs_chess_watch_free(Watch *watch, void *memory);

/* A number below `count`, from the sequence that GsOptions::seed picks. */
uint32_t gs_chess_watch_random(Watch *watch, uint32_t count);

#endif
