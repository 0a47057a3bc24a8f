/* One thread's cache of counts, by exact key. It grows while it pays, and then forgets the entries
 * that were cheapest to compute. Running out of memory is no failure. */
#ifndef GS_PUZZLE_MEMO_H
#define GS_PUZZLE_MEMO_H

#include "base/run.h"

typedef struct GsMemoEntry {
    uint64_t count;
    double effort; /* the nodes that it would take with no cache; 0 in an empty slot */
    uint64_t key[];
} GsMemoEntry;

/* Begin with the first three members set, and the rest zero. */
typedef struct GsMemo {
    GsRun *run;
    uint32_t key_words;
    uint32_t sharers; /* of the budget */
    bool full;
    uint64_t *entries;
    uint64_t slots, stores, hits;
} GsMemo;

void gs_memo_clear(GsMemo *memo);

/* Valid until the next store; NULL if it is not there. */
const GsMemoEntry *gs_memo_find(GsMemo *memo, const uint64_t *key);
void gs_memo_store(GsMemo *memo, const uint64_t *key, uint64_t count, double effort);

#endif
