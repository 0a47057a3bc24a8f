/* An owner: one part of a graph while it is explored, and the three steps of its work. It sorts the
 * children of its positions into parcels, one for each shard; it numbers the positions in a parcel
 * for its own shard; and it makes edges of the numbers that come back. */
#ifndef GS_RETRO_OWNER_H
#define GS_RETRO_OWNER_H

#include "solvers/retro/explored/move_graph.h"
#include "solvers/retro/remote/sender.h"

typedef struct GsOwner {
    _Alignas(64) GsPart *part;
    uint32_t expanded, level_end;
    bool looks_back;      /* a move has led here to a position of no later level */
    uint64_t addressed;   /* with no cluster: a bit for each parcel with something in it */
    GsLoad load;          /* and those parcels */
    pthread_mutex_t lock; /* in a cluster: of the shard, to which any thread may add */
    uint32_t highest[GS_MAX_SHARDS];
} GsOwner;

/* Expands the owner's next `count` positions, which are at `positions`, into a load. */
bool gs_owner_expand(const GsGraph *graph, GsOwner *owner, GsWorker *worker,
                     const uint64_t *positions, uint64_t count, GsLoad *load);

/* Adds the positions in so many words to the shard, and answers with their 32-bit numbers. */
bool gs_owner_receive(const GsGraph *graph, GsOwner *owner, const uint64_t *words, uint64_t count,
                      GsWords *answer);

/* Makes the edges of a load whose parcels have their answers, and empties it. */
bool gs_owner_connect(const GsGraph *graph, GsOwner *owner, GsLoad *load);

#endif
