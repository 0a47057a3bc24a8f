/* A cluster: the ranks that share a run, and how they keep in step.
 *
 * All ranks run the same code, and so make the same *collective* calls in the same order. A rank
 * whose run fails just unwinds, as it would alone: its next collective call, whichever that is,
 * meets the one that the others are in, and all then have the same failure and no message under
 * way. Collective calls are made by the calling thread, outside gs_run_parallel(), and return
 * gs_run_ok(). Those of this header do nothing else in a run with no cluster. */
#ifndef GS_CLUSTER_CLUSTER_H
#define GS_CLUSTER_CLUSTER_H

#include "base/run.h"
#include "cluster/stripes.h"

#include <gamesolve/result.h>

enum { GS_TALLY_SUMS = 4, GS_TALLY_MAXIMA = 3 };

/* Checks GsOptions::transport, if there is one, and sets `run->cluster` if it has several ranks.
 * Call it before the run is used. `any_threads` says that their number was left to the library. */
bool gs_cluster_join(GsRun *run, bool any_threads);
void gs_cluster_free(GsCluster *cluster);

/* Rank 0 of 1 in a run with no cluster. */
GsShare gs_cluster_share(const GsRun *run);

/* These bracket each public call, inside gs_run_begin() and gs_run_end(). The second is collective,
 * and gives all ranks the same status. */
void gs_cluster_begin(GsRun *run);
void gs_cluster_end(GsRun *run);

/* Puts in all ranks' nodes and bytes sent in the last call, and the greatest peak of memory. */
void gs_cluster_stats(const GsRun *run, GsStats *stats);

typedef struct GsTally {
    uint64_t sums[GS_TALLY_SUMS], maxima[GS_TALLY_MAXIMA];
    /* Must be equal on all ranks, or else the run fails as they "have different `subject`". */
    uint64_t digest;
    const char *subject;
} GsTally;

/* Collective. Replaces the tally by that of all ranks. */
bool gs_cluster_agree(GsRun *run, GsTally *tally);

/* Collective. A barrier, which also shares any failure. */
static inline bool gs_cluster_meet(GsRun *run)
{
    return gs_cluster_agree(run, &(GsTally){0});
}

/* Collective. The greatest of the ranks' numbers, which means nothing once the run has failed. */
static inline uint64_t gs_cluster_most(GsRun *run, uint64_t number)
{
    GsTally tally = {.maxima = {number}};
    gs_cluster_agree(run, &tally);
    return tally.maxima[0];
}

/* gs_run_forgive() of a lack of memory, on all ranks or none. The work that failed must have begun
 * just after a collective call, and ended with one. */
bool gs_cluster_forgive_memory(GsRun *run);

#endif
