/* When the cache of counts grows. */
#include "constraints/search/memo.h"

enum { BUCKET = 4, FIRST_SLOTS = 256, GROWTH = 4, STORES_A_HIT = 16, SMALL_BYTES = 2 << 20 };

GsMemo gs_memo_empty(GsRun *run, uint32_t key_words, uint32_t sharers)
{
    return (GsMemo){.run = run,
                    .sharers = sharers,
                    .table = {.key_words = key_words,
                              .value_words = sizeof(GsMemoEntry) / sizeof(uint64_t),
                              .ways = BUCKET}};
}

void gs_memo_clear(GsMemo *memo)
{
    gs_lossy_clear(&memo->table);
}

const GsMemoEntry *gs_memo_find(GsMemo *memo, const uint64_t *key)
{
    const GsLossyTable *table = &memo->table;
    const GsMemoEntry *entry =
        table->slots ? gs_lossy_find(table, gs_lossy_bucket(table, key), key) : NULL;
    memo->hits += entry != NULL;
    return entry;
}

static void grow(GsMemo *memo)
{
    uint64_t slots = memo->table.slots ? GROWTH * memo->table.slots : FIRST_SLOTS;
    uint64_t bytes = slots * gs_lossy_record_bytes(&memo->table);
    uint64_t limit = memo->run->options.cache_bytes;
    bool small = bytes <= SMALL_BYTES;
    bool pays = memo->hits * STORES_A_HIT >= memo->stores;
    memo->stores = memo->hits = 0;
    if (!small && !pays) {
        return;
    }
    bool fits = (small && !memo->run->options.max_bytes) ||
                bytes <= gs_budget_left(memo->run->budget) / 2 / memo->sharers;
    fits = fits && (!limit || bytes <= limit / memo->sharers);
    memo->full = !fits || !gs_lossy_resize(&memo->table, memo->run->budget, slots);
}

void gs_memo_store(GsMemo *memo, const uint64_t *key, uint64_t count, double effort)
{
    const GsLossyTable *table = &memo->table;
    if (++memo->stores > table->slots / 2 && !memo->full) {
        grow(memo);
    }
    if (table->slots) {
        GsMemoEntry *entry = gs_lossy_claim(table, gs_lossy_bucket(table, key), key);
        *entry = (GsMemoEntry){.effort = effort, .count = count};
    }
}
