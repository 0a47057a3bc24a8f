/* An exchange is a period of work in which ranks send each other requests, and answer those of the
 * others.
 *
 * Every request is answered, if only with nothing. So a rank that limits how many it has in flight
 * limits the memory of the others too, and the exchange is over when each rank has had its answers.
 * Calls that take a `thread` may be made from that worker of gs_run_parallel(). All calls need a
 * cluster, and return false once the run has failed. */
#ifndef GS_CLUSTER_EXCHANGE_H
#define GS_CLUSTER_EXCHANGE_H

#include "cluster/cluster.h"
#include "cluster/rank_request.h"

/* Always close an exchange that was opened. Closing is collective, and serves the other ranks until
 * they too have closed it. This rank's own requests must have been answered by then. */
void gs_exchange_open(GsRun *run, GsServeFunc serve, void *data);
bool gs_exchange_close(GsRun *run);

/* Sends a request to any rank. One for this rank is answered at once. */
bool gs_exchange_ask(GsRun *run, uint32_t to, uint32_t topic, GsRequest *request);

/* Handles the messages that have arrived, without waiting. Call it every 10 to 100 microseconds of
 * work. */
bool gs_exchange_serve(GsRun *run, uint32_t thread);

/* Serves the other ranks until this request has its answer. */
bool gs_exchange_await(GsRun *run, uint32_t thread, const GsRequest *request);

/* Whole exchanges. The first gives every rank the bytes of rank 0. The second fills `all` with the
 * `length` bytes of each rank in turn. */
bool gs_exchange_broadcast(GsRun *run, void *bytes, uint64_t length);
bool gs_exchange_gather(GsRun *run, const void *own, uint64_t length, void *all);

#endif
