/* The cache of counts: a key may lie in any slot of one small bucket. */
#include "constraints/search/memo.h"

#include "base/hash.h"

#include <string.h>

enum { BUCKET = 4, FIRST_SLOTS = 256, GROWTH = 4, STORES_A_HIT = 16, SMALL_BYTES = 2 << 20 };

static size_t entry_words(const GsMemo *memo)
{
    return sizeof(GsMemoEntry) / sizeof(uint64_t) + memo->key_words;
}

static GsMemoEntry *entry_at(const GsMemo *memo, uint64_t slot)
{
    return (GsMemoEntry *)(memo->entries + slot * entry_words(memo));
}

static uint64_t bucket_of(const GsMemo *memo, const uint64_t *key)
{
    return gs_hash_words(key, memo->key_words) * BUCKET & (memo->slots - 1);
}

void gs_memo_clear(GsMemo *memo)
{
    gs_block_free(memo->entries);
    memo->entries = NULL;
    memo->slots = 0;
}

const GsMemoEntry *gs_memo_find(GsMemo *memo, const uint64_t *key)
{
    uint64_t first = bucket_of(memo, key);
    for (uint64_t slot = first; memo->slots && slot < first + BUCKET; slot++) {
        const GsMemoEntry *entry = entry_at(memo, slot);
        if (entry->effort == 0) {
            break;
        }
        if (memcmp(entry->key, key, memo->key_words * sizeof *key) == 0) {
            memo->hits++;
            return entry;
        }
    }
    return NULL;
}

static void put(GsMemo *memo, const uint64_t *key, uint64_t count, double effort)
{
    uint64_t first = bucket_of(memo, key);
    GsMemoEntry *victim = entry_at(memo, first);
    for (uint64_t slot = first + 1; victim->effort > 0 && slot < first + BUCKET; slot++) {
        GsMemoEntry *entry = entry_at(memo, slot);
        victim = entry->effort < victim->effort ? entry : victim;
    }
    victim->count = count;
    victim->effort = effort;
    memcpy(victim->key, key, memo->key_words * sizeof *key);
}

static void grow(GsMemo *memo)
{
    GsMemo old = *memo;
    uint64_t slots = old.slots ? GROWTH * old.slots : FIRST_SLOTS;
    uint64_t bytes = slots * entry_words(memo) * sizeof(uint64_t);
    uint64_t limit = memo->run->options.cache_bytes;
    bool small = bytes <= SMALL_BYTES;
    memo->stores = memo->hits = 0;
    if (!small && old.hits * STORES_A_HIT < old.stores) {
        return;
    }
    bool fits = (small && !memo->run->options.max_bytes) ||
                bytes <= gs_budget_left(memo->run->budget) / 2 / memo->sharers;
    fits = fits && (!limit || bytes <= limit / memo->sharers);
    uint64_t *entries = fits ? gs_budget_alloc(memo->run->budget, bytes, 1) : NULL;
    if (!entries) {
        memo->full = true;
        return;
    }
    memo->entries = entries;
    memo->slots = slots;
    for (uint64_t slot = 0; slot < old.slots; slot++) {
        const GsMemoEntry *entry = entry_at(&old, slot);
        if (entry->effort > 0) {
            put(memo, entry->key, entry->count, entry->effort);
        }
    }
    gs_memo_clear(&old);
}

void gs_memo_store(GsMemo *memo, const uint64_t *key, uint64_t count, double effort)
{
    if (++memo->stores > memo->slots / 2 && !memo->full) {
        grow(memo);
    }
    if (memo->slots) {
        put(memo, key, count, effort);
    }
}
