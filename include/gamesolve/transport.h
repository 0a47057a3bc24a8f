/**
 * @file transport.h
 * @brief Backward induction shared among processes, called *ranks*, on one machine or many.
 *
 * Each rank makes a solver with the same rules and options and with GsOptions::transport, and then
 * makes the same calls on it in the same order. Each holds about an equal share of the tables, and
 * all get the same answer, or the same error. Only rank 0 touches GsOptions::save_path. The limits
 * on threads and memory are each rank's own.
 *
 * A transport only carries bytes. The library calls it from any of a rank's threads, but from one
 * at a time. **No hook may wait for another rank**: the library does the waiting, asleep. A hook
 * returns false, with a message in `error`, if it cannot go on, as when a rank has died.
 */
#ifndef GAMESOLVE_TRANSPORT_H
#define GAMESOLVE_TRANSPORT_H

#include <gamesolve/options.h>

GS_BEGIN_DECLS

/** @brief The most ranks that can share a solve. */
#define GS_MAX_RANKS 1024

/** @brief How one rank reaches the others. All must have the same byte order. */
struct GsTransport {
    uint32_t struct_size; /**< `sizeof(GsTransport)`. */
    uint32_t rank;        /**< This one's number, from 0. */
    uint32_t size;        /**< How many ranks there are. */
    /** How many are on this machine, and so divide its default memory and threads. Default: 1. */
    uint32_t local_size;
    void *data; /**< Passed to each hook. */

    /** Copies a message, and has it delivered whole to another rank, once. Order does not matter.
     */
    bool (*send)(void *data, uint32_t to, const void *bytes, uint64_t length, GsError *error);

    /** Gives any message that has come, valid until the next `poll`; or leaves `*length` 0. */
    bool (*poll)(void *data, const void **bytes, uint64_t *length, GsError *error);

    /**
     * Optional. Replaces the first `sums` of `values` by their sums over all ranks, and the next
     * `maxima` by their maxima as unsigned numbers, which the library tests. It is called with the
     * same arguments again and again, between other hooks, until it sets `*done`. Default: the
     * library does this with messages.
     */
    bool (*all_reduce)(void *data, uint64_t *values, uint32_t sums, uint32_t maxima, bool *done,
                       GsError *error);

    /**
     * Optional. This rank can no longer take part, as a hook has failed: make the others' hooks
     * fail, or end their processes. Any other failure reaches them as a message.
     */
    void (*abort)(void *data, const GsError *error);
};

/**
 * @brief Stop taking part, and wait until every rank has called this.
 *
 * A rank that cannot make the calls that the others make, as it has no such game for instance,
 * calls this instead. Their calls then fail with its error, where they would wait for ever. The
 * transport is idle afterwards, and can be used again.
 *
 * @param transport  The transport.
 * @param failure    What went wrong on this rank, or NULL.
 * @param[out] error The failure of the lowest rank that had one.
 * @return Its status, the same on all ranks; or #GS_OK.
 */
GS_API GsStatus gs_transport_leave(const GsTransport *transport, const GsError *failure,
                                   GsError *error);

GS_END_DECLS

#endif
