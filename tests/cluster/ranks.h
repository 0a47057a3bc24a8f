/* Ranks as threads of one process, over a transport that delays messages and reorders them. */
#ifndef TEST_CLUSTER_RANKS_H
#define TEST_CLUSTER_RANKS_H

#include <gamesolve/gamesolve.h>

enum { MOST_RANKS = 12 };

typedef struct Network {
    uint32_t size;
    uint32_t seed;       /* if it is odd, the transport has an all_reduce of its own */
    uint64_t sends_left; /* until the last rank's `send` fails; 0 for never */
    bool signed_maxima;  /* its all_reduce has the fault of some MPI libraries */
} Network;

/* Runs `work` on a thread for each rank. Returns how many messages were left undelivered. */
uint64_t ranks_run(Network network, void (*work)(const GsTransport *transport, void *data),
                   void *data);

#endif
