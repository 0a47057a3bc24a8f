/* One thread's cache of counts, by exact key. It grows while it pays, and then forgets the entries
 * that were cheapest to compute. Running out of memory is no failure. */
#ifndef GS_PUZZLE_MEMO_H
#define GS_PUZZLE_MEMO_H

#include "base/lossy.h"
#include "base/run.h"

typedef struct GsMemoEntry {
    /* The nodes that it would take with no cache. It serves as the record's worth, as positive
     * doubles are in the order of their bits. */
    double effort;
    uint64_t count;
} GsMemoEntry;

typedef struct GsMemo {
    GsRun *run;
    uint32_t sharers; /* of the budget */
    bool full;
    GsLossyTable table;
    uint64_t stores, hits;
} GsMemo;

GsMemo gs_memo_empty(GsRun *run, uint32_t key_words, uint32_t sharers);
void gs_memo_clear(GsMemo *memo);

/* Valid until the next store; NULL if it is not there. */
const GsMemoEntry *gs_memo_find(GsMemo *memo, const uint64_t *key);
void gs_memo_store(GsMemo *memo, const uint64_t *key, uint64_t count, double effort);

#endif
