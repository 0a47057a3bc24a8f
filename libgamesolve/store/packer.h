/* Packing a section's blocks on all threads, a round at a time.
 *
 * A round gives a batch: the index records of its blocks, with ends that count from its first
 * block, and then the packed blocks. Its bytes do not depend on the number of threads. */
#ifndef GS_STORE_PACKER_H
#define GS_STORE_PACKER_H

#include "store/codec.h"
#include "store/format.h"

typedef struct GsBlockSource {
    /* Optional. Called before each round, with the blocks that it will ask for. */
    bool (*prepare)(void *data, uint64_t first, uint64_t end);
    /* Gives a block's plain bytes, in `room` or elsewhere. Called from any thread. */
    const void *(*give)(void *data, GsCodec *codec, uint64_t block, uint8_t *room);
    void *data;
} GsBlockSource;

typedef struct GsPacker GsPacker;

/* How many blocks a round should have, to keep the run's threads busy. */
uint64_t gs_packer_round(const GsRun *run, const GsSection *shape);

/* For rounds of at most `round` blocks. NULL after failing the run. */
GsPacker *gs_packer_new(GsRun *run, const GsSection *shape, GsBlockSource source, uint64_t round);
void gs_packer_free(GsPacker *packer);

/* The batch of the blocks from `first` up to `end`, until the next call; NULL after failing the
 * run.
 */
const uint8_t *gs_packer_pack(GsPacker *packer, uint64_t first, uint64_t end, size_t *length);

#endif
