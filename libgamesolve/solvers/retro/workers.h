/* The workers of backward induction: each thread's hook context and batch buffers. */
#ifndef GS_RETRO_CREW_H
#define GS_RETRO_CREW_H

#include "cluster/cluster.h"
#include "game/caller.h"

#include <gamesolve/codes.h>

enum { GS_BATCH_MOST = 512 };

/* See courier.h. */
typedef struct GsCourier GsCourier;
typedef struct GsErrand GsErrand;

typedef struct GsWorker {
    GsCaller *caller;
    GsCourier *courier;  /* in a cluster, once it is needed */
    uint32_t number;     /* of its thread */
    uint32_t quota;      /* how many positions the next batch should have */
    GsCodeBatch batch;   /* points into the three arrays below */
    uint64_t *positions; /* room to decode a batch */
    uint64_t position_capacity;
    GsCode codes[GS_BATCH_MOST];
    uint64_t ends[GS_BATCH_MOST];
    uint8_t outcomes[GS_BATCH_MOST];
} GsWorker;

/* Begin with the first three members. */
typedef struct GsCrew {
    GsRules *rules;
    GsRun *run;
    GsShare share;
    const GsErrand *errand; /* while the crew is on one */
    GsWorker *workers[GS_MAX_THREADS];
} GsCrew;

/* Frees the workers, which come back on demand. */
void gs_crew_clear(GsCrew *crew);

/* The worker of one thread, made on first use. NULL after failing the run. */
GsWorker *gs_crew_worker(GsCrew *crew, uint32_t number);

/* Sets the quota from the last batch, so that batches stay in the cache and take little time
 * however many moves a position has. */
void gs_worker_pace(GsWorker *worker, uint64_t positions, uint64_t links);

/* Makes room for `count` links in the worker's batch. */
static inline bool gs_worker_reserve(GsWorker *worker, uint64_t count)
{
    GsCodeBatch *batch = &worker->batch;
    return gs_run_reserve(worker->caller->run, &batch->links, &batch->capacity, count,
                          sizeof(GsCode));
}

/* Makes room for `count` decoded positions. */
static inline bool gs_worker_reserve_positions(GsWorker *worker, uint64_t count)
{
    return gs_run_reserve(worker->caller->run, &worker->positions, &worker->position_capacity,
                          count, worker->caller->words * sizeof(uint64_t));
}

/* Whether only canonical positions are solved. */
static inline bool gs_crew_uses_symmetry(const GsCrew *crew)
{
    return crew->rules->game.canonical && !(crew->run->options.flags & GS_OPTION_NO_SYMMETRY);
}

#endif
