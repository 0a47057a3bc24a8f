/* A request is a question for another rank, with room for the answer. Both are arrays of 64-bit
 * words. exchange.h sends requests and answers them. */
#ifndef GS_CLUSTER_RANK_REQUEST_H
#define GS_CLUSTER_RANK_REQUEST_H

#include "base/run.h"

/* A growing array, with hidden room after it for a message's address. Begin with {0}, and free the
 * items with gs_block_free(). */
typedef struct GsWords {
    uint64_t *items;
    uint64_t count, capacity;
} GsWords;

/* In a cluster the memory is not charged to the run's budget. It is bounded, and saving a table
 * needs it most when the budget has run out. */
bool gs_words_grow(GsRun *run, GsWords *words, uint64_t capacity);

static inline bool gs_words_reserve(GsRun *run, GsWords *words, uint64_t capacity)
{
    return capacity <= words->capacity || gs_words_grow(run, words, capacity);
}

/* Resizes the array to the fewest words that hold this many bytes, and returns them; NULL after
 * failing the run. */
static inline void *gs_words_for_bytes(GsRun *run, GsWords *words, uint64_t bytes)
{
    uint64_t count = (bytes + 7) / 8;
    if (!gs_words_reserve(run, words, count + 1)) {
        return NULL;
    }
    words->count = count;
    return words->items;
}

/* Begin with {0}. While it is in flight, touch only the question, unless the run has failed. */
typedef struct GsRequest {
    GsWords question, answer;
    GsWords tags; /* for the asker's own use */
    _Atomic bool in_flight;
} GsRequest;

/* Frees an array of requests, which may be NULL. */
void gs_requests_free(GsRequest *requests, uint64_t count);

/* A request as its receiver sees it. */
typedef struct GsQuestion {
    const uint64_t *words;
    uint64_t count;
    uint32_t from, topic;
} GsQuestion;

/* Fills `answer`, which is empty, on any thread. Reports failure through the run. */
typedef void (*GsServeFunc)(void *data, const GsQuestion *question, GsWords *answer);

#endif
