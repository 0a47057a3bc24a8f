/* Sums and maxima over all ranks: by the transport, or else up and down a tree of messages. A rank
 * goes on serving the others while it waits. */
#include "base/error.h"
#include "cluster/message.h"

#include <glib.h>
#include <string.h>

enum { BRANCHES = 8 };

_Static_assert(sizeof(GsReduced) == GS_REDUCED_WORDS * sizeof(uint64_t),
               "a reduction is an array of words");

typedef struct Reduction {
    uint64_t words[GS_REDUCED_WORDS + GS_ADDRESS_WORDS];
    bool passed_up, done;
} Reduction;

static void step_tree(GsRun *run, Reduction *reduction, const GsReduced *own)
{
    GsCluster *cluster = run->cluster;
    uint32_t rank = cluster->transport.rank, size = cluster->transport.size;
    uint32_t first = MIN(rank * BRANCHES + 1, size), end = MIN(first + BRANCHES, size);
    if (!reduction->passed_up && cluster->partial_count == end - first) {
        gs_reduced_merge(&cluster->partial, own);
        memcpy(reduction->words, &cluster->partial, sizeof cluster->partial);
        cluster->partial = (GsReduced){0};
        cluster->partial_count = 0;
        reduction->passed_up = true;
        reduction->done = rank == 0;
        if (rank > 0) {
            gs_message_send(run, (rank - 1) / BRANCHES, (GsAddress){.kind = GS_MESSAGE_PARTIAL},
                            reduction->words, GS_REDUCED_WORDS);
        }
    }
    if (cluster->has_total) {
        memcpy(reduction->words, &cluster->total, sizeof cluster->total);
        cluster->has_total = false;
        reduction->done = true;
    }
    for (uint32_t to = first; reduction->done && to < end; to++) {
        gs_message_send(run, to, (GsAddress){.kind = GS_MESSAGE_TOTAL}, reduction->words,
                        GS_REDUCED_WORDS);
    }
}

static void step_transport(GsRun *run, Reduction *reduction)
{
    const GsTransport *transport = &run->cluster->transport;
    /* One more maximum, whose answer is known, tests the transport: some MPI libraries compare
     * unsigned numbers as signed, which would give wrong values. */
    const uint64_t top_bit = UINT64_C(1) << 63;
    uint64_t *known = &reduction->words[GS_REDUCED_WORDS];
    if (!reduction->passed_up) {
        *known = transport->rank == 0 ? top_bit : 1;
        reduction->passed_up = true;
    }
    GsError cause;
    cause.message[0] = '\0';
    if (!transport->all_reduce(transport->data, reduction->words, GS_REDUCED_SUMS,
                               GS_REDUCED_MAXIMA + 1, &reduction->done, &cause)) {
        gs_message_fail_transport(run, &cause);
    } else if (reduction->done && *known != top_bit) {
        gs_error_set(&cause, GS_ERROR_IO,
                     "its all_reduce does not find the maximum of unsigned "
                     "64-bit numbers; leave that hook out");
        gs_message_fail_transport(run, &cause);
    }
}

bool gs_reduce(GsRun *run, GsReduced *values, bool checks_limits)
{
    GsCluster *cluster = run->cluster;
    Reduction reduction = {0};
    memcpy(reduction.words, values, sizeof *values);
    for (uint32_t idle = 0; !cluster->broken;) {
        if (cluster->transport.all_reduce) {
            step_transport(run, &reduction);
        } else {
            step_tree(run, &reduction, values);
        }
        if (reduction.done) {
            break;
        }
        if (checks_limits && !gs_run_advance(run, 0)) {
            gs_message_announce_failure(run);
        }
        if (gs_message_receive(run, 0)) {
            idle = 0;
        } else {
            gs_message_back_off(&idle);
        }
    }
    memcpy(values, reduction.words, sizeof *values);
    cluster->phase++;
    return !cluster->broken || gs_run_fail_with(run, &cluster->failures.error);
}
