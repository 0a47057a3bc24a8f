/* The inside of a cluster, and its messages.
 *
 * A rank's phase is the number of reductions that it has finished in this call. Ranks are at most
 * one phase apart, and a message from the next phase is deferred until its receiver gets there. */
#ifndef GS_CLUSTER_MESSAGE_H
#define GS_CLUSTER_MESSAGE_H

#include "cluster/cluster.h"
#include "cluster/rank_request.h"

#include <gamesolve/transport.h>

typedef enum GsMessageKind {
    GS_MESSAGE_QUESTION,
    GS_MESSAGE_ANSWER,
    GS_MESSAGE_FAILURE, /* a GsError, to every other rank */
    GS_MESSAGE_PARTIAL, /* of a reduction, towards rank 0 */
    GS_MESSAGE_TOTAL,   /* and back */
} GsMessageKind;

/* The address comes at the end of a message, so that a request can be given one without being
 * copied. */
typedef struct GsAddress {
    uint16_t kind, from;
    uint32_t topic;
    uint64_t phase;
    uint64_t ticket; /* identifies the request to the rank that made it */
} GsAddress;

enum { GS_ADDRESS_WORDS = sizeof(GsAddress) / sizeof(uint64_t) };

/* What one reduction carries: a GsTally, and the state of the ranks. */
enum { GS_REDUCED_SUMS = GS_TALLY_SUMS + 2, GS_REDUCED_MAXIMA = GS_TALLY_MAXIMA + 4 };
enum { GS_REDUCED_WORDS = GS_REDUCED_SUMS + GS_REDUCED_MAXIMA };
typedef struct GsReduced {
    uint64_t sums[GS_TALLY_SUMS], failures, undelivered;
    uint64_t maxima[GS_TALLY_MAXIMA], stage, inverted_stage, digest, inverted_digest;
} GsReduced;

typedef struct GsDeferred GsDeferred;

/* The failures that a rank knows of, and the one of them that all will report. */
typedef struct GsFailures {
    uint32_t count, rank;
    GsError error;
    bool announced; /* this rank has told the others of its own, or has none to tell */
    bool shared;    /* all ranks have it */
} GsFailures;

struct GsCluster {
    GsTransport transport;
    GsBudget *budget; /* for requests and answers */
    GsServeFunc serve;
    void *serve_data;
    GsWords questions[GS_MAX_THREADS], answers[GS_MAX_THREADS]; /* what each thread is serving */
    uint64_t nodes, peak_bytes, all_bytes_sent;                 /* of the last call */

    pthread_mutex_t lock; /* of the transport, and of all that follows */
    uint64_t phase;
    uint64_t undelivered; /* messages sent less those received, but for reductions; it may wrap */
    uint64_t bytes_sent;
    GsDeferred *deferred, *last_deferred;
    GsFailures failures;
    GsReduced partial, total;
    uint32_t partial_count;
    bool has_total;
    _Atomic bool broken; /* the transport has failed, for good */
};

/* Sends `count` words, and uses the room of an address after them. The lock must not be held. */
bool gs_message_send(GsRun *run, uint32_t to, GsAddress address, uint64_t *words, uint64_t count);

/* Handles one message, and says whether there was one. It works in a run that has failed too. */
bool gs_message_receive(GsRun *run, uint32_t thread);

/* Spins, yields or sleeps: the longer, the more often it was called since `*idle` was 0. */
void gs_message_back_off(uint32_t *idle);

/* Fails this run and every later one, because a hook of the transport gave this error. Returns
 * false. */
bool gs_message_fail_transport(GsRun *run, const GsError *cause);

/* Tells the others of this rank's failure, if it has one that they do not know of. */
void gs_message_announce_failure(GsRun *run);

/* Frees the messages that were deferred. */
void gs_message_discard_deferred(GsCluster *cluster);

/* Defined in reduce.c. Reduces `values` over all ranks and begins the next phase; returns false if
 * the transport has failed. With `checks_limits`, the rank tests its limits while it waits, and
 * announces a failure. */
bool gs_reduce(GsRun *run, GsReduced *values, bool checks_limits);

/* Adds the sums of `more` to those of `into`, and keeps the greater of each maximum. */
void gs_reduced_merge(GsReduced *into, const GsReduced *more);

#endif
