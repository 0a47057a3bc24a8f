/* The inside of a cluster, and its messages.
 *
 * A *phase* is the number of reductions that a rank has finished in this call. Ranks are at most
 * one apart, and a message from the next phase is put by until its receiver gets there. */
#ifndef GS_CLUSTER_MAIL_H
#define GS_CLUSTER_MAIL_H

#include "cluster/exchange.h"

#include <gamesolve/transport.h>

typedef enum GsMailKind {
    GS_MAIL_QUESTION,
    GS_MAIL_ANSWER,
    GS_MAIL_FAILURE, /* a GsError, to every other rank */
    GS_MAIL_PARTIAL, /* of a reduction, towards rank 0 */
    GS_MAIL_TOTAL,   /* and back */
} GsMailKind;

/* It ends a message, so that a parcel needs no copying to get one. */
typedef struct GsAddress {
    uint16_t kind, from;
    uint32_t topic;
    uint64_t phase;
    uint64_t ticket; /* the asker's parcel */
} GsAddress;

enum { GS_ADDRESS_WORDS = sizeof(GsAddress) / sizeof(uint64_t) };

/* What one reduction carries: a GsTally, and the state of the ranks. */
enum { GS_REDUCED_SUMS = GS_TALLY_SUMS + 2, GS_REDUCED_MAXIMA = GS_TALLY_MAXIMA + 4 };
typedef struct GsReduced {
    uint64_t sums[GS_TALLY_SUMS], failures, undelivered;
    uint64_t maxima[GS_TALLY_MAXIMA], stage, inverted_stage, digest, inverted_digest;
} GsReduced;

typedef struct GsEarlyMail GsEarlyMail;

/* The failures that a rank knows of, and the one of them that all will report. */
typedef struct GsFailures {
    uint32_t count, rank;
    GsError error;
    bool announced; /* this rank has told the others of its own, or has none to tell */
    bool shared;    /* all ranks have it */
} GsFailures;

struct GsCluster {
    GsTransport transport;
    GsBudget *budget; /* for parcels */
    GsServeFunc serve;
    void *serve_data;
    GsWords questions[GS_MAX_THREADS], answers[GS_MAX_THREADS]; /* what each thread is serving */
    uint64_t nodes, peak_bytes, all_bytes_sent;                 /* of the last call */

    pthread_mutex_t lock; /* of the transport, and of all that follows */
    uint64_t phase;
    uint64_t undelivered; /* messages sent less those received, but for reductions; it may wrap */
    uint64_t bytes_sent;
    GsEarlyMail *early, *last_early;
    GsFailures failures;
    GsReduced partial, total;
    uint32_t partial_count;
    bool has_total;
    _Atomic bool broken; /* the transport has failed, for good */
};

/* Sends `count` words, and uses the room of an address after them. The lock must not be held. */
bool gs_mail_send(GsRun *run, uint32_t to, GsAddress address, uint64_t *words, uint64_t count);

/* Deals with one message, and says whether there was one. It works in a run that has failed too. */
bool gs_mail_receive(GsRun *run, uint32_t thread);

/* Gives the processor away, for longer the more often it was called since `*idle` was 0. */
void gs_mail_doze(uint32_t *idle);

/* Fails the run, and every later one, for a hook that gave this error. Returns false. */
bool gs_mail_break(GsRun *run, const GsError *cause);

/* Tells the others of this rank's failure, if it has one that they do not know of. */
void gs_mail_announce(GsRun *run);

/* Forgets mail that was put by. */
void gs_mail_discard(GsCluster *cluster);

/* In reduce.c. Begins the next phase, or returns false as the transport has failed. A `watchful`
 * rank minds its limits as it waits, and announces a failure. */
bool gs_reduce(GsRun *run, GsReduced *values, bool watchful);
void gs_reduced_merge(GsReduced *into, const GsReduced *more);

#endif
