/* Writing to the transposition table, and growing it. A new entry always gets in, in place of the
 * one whose proof was cheapest, and entries from earlier problems go first. */
#include "solvers/search/cache.h"

#include <glib.h>

enum {
    BOUND_MASK = (1 << GS_CACHE_BOUND_BITS) - 1,
    WORK_SHIFT = 2 * GS_CACHE_BOUND_BITS,
    WORK_MASK = 15,
    AGE_SHIFT = WORK_SHIFT + 4,
    AGE_MASK = 3,
    FIRST_BYTES = 4096,
    GROWTH = 4,
    CHEAP_BUCKETS = 1 << 14,
    BUCKETS_PER_TICK = 1 << 14,
};

static uint64_t tail_bytes(const GsCache *cache)
{
    return cache->ways == GS_CACHE_WAYS ? sizeof(uint64_t) * GS_CACHE_WAYS * cache->tail_words : 0;
}

/* Gives a cache new, empty arrays, or returns false. */
static bool allocate(GsCache *cache, GsBudget *budget, uint64_t count)
{
    cache->bucket_count = count;
    cache->buckets = gs_budget_alloc(budget, count, sizeof(GsBucket));
    cache->tails = tail_bytes(cache) ? gs_budget_alloc(budget, count, tail_bytes(cache)) : NULL;
    if (!cache->buckets || (tail_bytes(cache) && !cache->tails)) {
        gs_cache_clear(cache);
        return false;
    }
    return true;
}

/* The size that follows one: at least GROWTH times as large, or else the largest. Small sizes are
 * the same whatever the largest is, and so is a small search. Later ones are the largest divided by
 * powers of GROWTH, so that the last step is a whole one. */
static uint64_t size_above(const GsCache *cache, uint64_t count)
{
    uint64_t least = count * GROWTH;
    if (least < CHEAP_BUCKETS && least * GROWTH <= cache->most_buckets) {
        return least;
    }
    uint64_t size = cache->most_buckets;
    while (size / GROWTH >= least) {
        size /= GROWTH;
    }
    return size;
}

static bool allocate_first(GsCache *cache, GsBudget *budget)
{
    cache->tail_words = cache->other_words + (cache->wide ? 2 : 0);
    cache->ways = cache->tail_words == 1 ? GS_CACHE_INLINE_WAYS : GS_CACHE_WAYS;
    uint64_t bucket_bytes = sizeof(GsBucket) + tail_bytes(cache);
    cache->most_buckets = CLAMP(cache->most_bytes / bucket_bytes, 1, UINT32_MAX);
    return allocate(cache, budget, size_above(cache, MAX(FIRST_BYTES / bucket_bytes, 1)));
}

bool gs_cache_init(GsCache *cache, GsRun *run, uint32_t key_words, bool scored, uint64_t most_bytes)
{
    *cache = (GsCache){.other_words = key_words - 1, .scored = scored, .most_bytes = most_bytes};
    return allocate_first(cache, run->budget) || gs_run_fail_memory(run);
}

void gs_cache_clear(GsCache *cache)
{
    gs_block_free(cache->buckets);
    gs_block_free(cache->tails);
    *cache = (GsCache){0};
}

static bool has_filled(const GsCache *cache)
{
    uint64_t added = atomic_load_explicit(&cache->added, memory_order_relaxed);
    uint64_t entries = cache->bucket_count * cache->ways;
    /* Clearing and filling a large table costs more than the cheap entries that a full one loses.
     */
    return added > (cache->bucket_count < CHEAP_BUCKETS ? entries * 2 / 5 : entries);
}

bool gs_cache_is_crowded(const GsCache *cache)
{
    return (cache->bucket_count < cache->most_buckets && has_filled(cache)) ||
           atomic_load_explicit(&cache->too_narrow, memory_order_relaxed);
}

void gs_cache_age(GsCache *cache)
{
    if (has_filled(cache) && !gs_cache_is_crowded(cache)) {
        cache->age = (cache->age + 1) & AGE_MASK;
        cache->added = 0;
    }
}

static void put32(_Atomic uint32_t *word, uint32_t value)
{
    atomic_store_explicit(word, value, memory_order_release);
}

static void put64(_Atomic uint64_t *word, uint64_t value)
{
    atomic_store_explicit(word, value, memory_order_release);
}

/* Copies an entry to the first free way of its bucket in another cache, or else the last. */
static void move_entry(const GsCache *from, uint64_t index, uint32_t way, GsCache *to)
{
    uint64_t hash = *gs_bucket_hash(&from->buckets[index], way);
    uint64_t new_index = gs_cache_index(to, hash);
    GsBucket *bucket = &to->buckets[new_index];
    uint32_t new_way = 0;
    while (new_way < to->ways - 1 && bucket->facts[new_way]) {
        new_way++;
    }
    put32(&bucket->facts[new_way], from->buckets[index].facts[way]);
    put64(gs_bucket_hash(bucket, new_way), hash);
    for (uint32_t i = 0; i < to->tail_words; i++) {
        put64(gs_cache_tail(to, new_index, new_way) + i, gs_cache_tail(from, index, way)[i]);
    }
}

typedef struct Growth {
    const GsCache *from;
    GsCache *to;
    GsRun *run;
    uint32_t workers;
} Growth;

/* Fills one worker's range of the new buckets. A bucket's index rises with its hashes, so their
 * entries come from one range of the old. */
static void fill_range(void *data, uint32_t worker)
{
    const Growth *growth = data;
    const GsCache *from = growth->from;
    GsCache *to = growth->to;
    uint64_t first = to->bucket_count * worker / growth->workers;
    uint64_t end = to->bucket_count * (worker + 1) / growth->workers;
    uint64_t last = MIN(end * from->bucket_count / to->bucket_count, from->bucket_count - 1);
    for (uint64_t index = first * from->bucket_count / to->bucket_count; index <= last; index++) {
        if (index % BUCKETS_PER_TICK == 0 && !gs_run_tick(growth->run, 0)) {
            return;
        }
        /* Reading a page first would map a shared page of zeros, and then fault a second time. */
        put32(&to->buckets[index * GROWTH].version, 0);
        GsBucket *bucket = &from->buckets[index];
        for (uint32_t way = 0; way < from->ways; way++) {
            uint64_t new_index = gs_cache_index(to, *gs_bucket_hash(bucket, way));
            if (bucket->facts[way] && new_index >= first && new_index < end) {
                move_entry(from, index, way, to);
            }
        }
    }
}

/* Starts again, with room for any margin. Without the memory for that, large margins are lost. */
static void widen(GsCache *cache, GsBudget *budget)
{
    GsCache wide = {.other_words = cache->other_words,
                    .most_bytes = cache->most_bytes,
                    .scored = true,
                    .wide = true};
    cache->too_narrow = false;
    if (allocate_first(&wide, budget)) {
        gs_cache_clear(cache);
        *cache = wide;
    }
}

/* It moves to a new block, since one that is resized in place loses its huge pages. */
void gs_cache_grow(GsCache *cache, GsRun *run)
{
    if (cache->too_narrow) {
        widen(cache, run->budget);
        return;
    }
    GsCache grown = *cache;
    if (!allocate(&grown, run->budget, size_above(cache, cache->bucket_count))) {
        cache->most_buckets = cache->bucket_count;
        return;
    }
    Growth growth = {cache, &grown, run, cache->shared ? run->options.threads : 1};
    if (!gs_run_parallel(run, growth.workers, fill_range, &growth)) {
        gs_cache_clear(&grown);
        return;
    }
    gs_cache_clear(cache);
    *cache = grown;
}

/* The code of a lower bound, or of the next weaker one that has a code. Codes rise with bounds. */
static uint32_t encode(GsScore lower, bool scored)
{
    if (scored) {
        return (uint32_t)CLAMP(lower + GS_CACHE_LEVEL, 0, BOUND_MASK);
    }
    int64_t plies = gs_score_min(gs_score_plies(lower), GS_CACHE_PLIES);
    int64_t won = lower ? 2 * GS_CACHE_LEVEL - 1 - plies : GS_CACHE_LEVEL;
    return (uint32_t)(lower < 0 ? gs_score_max(plies, 0) : won);
}

static uint32_t larger(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

/* From 1 to 15: about log2 of the nodes, in coarser steps for the largest proofs. */
static uint32_t work_of(uint64_t nodes)
{
    uint32_t bits = 64 - (uint32_t)__builtin_clzll(nodes | 1);
    uint32_t work = bits < 10 ? bits : 5 + bits / 2;
    return work < WORK_MASK ? work : WORK_MASK;
}

static GS_TEMPLATE uint32_t choose_victim(const GsCache *cache, const GsBucket *bucket,
                                          uint32_t ways)
{
    uint32_t least = UINT32_MAX;
    for (uint32_t way = 0; way < ways; way++) {
        uint32_t facts = atomic_load_explicit(&bucket->facts[way], memory_order_relaxed);
        uint32_t work = facts >> WORK_SHIFT & WORK_MASK;
        uint32_t worth = (facts >> AGE_SHIFT == cache->age ? 4 * work : work) << 3 | way;
        least = worth < least ? worth : least;
    }
    return least & 7;
}

static void raise_margin(_Atomic uint64_t *word, GsScore lower, bool fresh)
{
    GsScore known = fresh ? 0 : (GsScore)atomic_load_explicit(word, memory_order_relaxed);
    put64(word, (uint64_t)gs_score_max(known, lower + GS_SCORE_MAX));
}

static GS_TEMPLATE bool write_entry(GsCache *cache, uint64_t index, uint64_t hash,
                                    const uint64_t *key, GsBounds bounds, uint64_t nodes,
                                    uint32_t ways)
{
    uint32_t other_words = ways == GS_CACHE_INLINE_WAYS ? 1 : cache->other_words;
    GsBucket *bucket = &cache->buckets[index];
    uint32_t way = gs_cache_find(cache, index, hash, key);
    bool fresh = way == GS_CACHE_WAYS;
    uint32_t known = 0;
    if (fresh) {
        /* A different key with this very hash would hide the new one, so it is the one to go. */
        way = choose_victim(cache, bucket, ways);
        for (uint32_t i = 0; other_words && i < ways; i++) {
            way = atomic_load_explicit(gs_bucket_hash(bucket, i), memory_order_relaxed) == hash
                      ? i
                      : way;
        }
        put64(gs_bucket_hash(bucket, way), hash);
        for (uint32_t i = 0; i < other_words; i++) {
            put64(gs_cache_tail(cache, index, way) + i, key[i]);
        }
    } else {
        known = atomic_load_explicit(&bucket->facts[way], memory_order_relaxed);
    }

    uint32_t facts = cache->age << AGE_SHIFT;
    facts |= larger(known >> WORK_SHIFT & WORK_MASK, work_of(nodes)) << WORK_SHIFT;
    if (cache->wide) {
        _Atomic uint64_t *margins = gs_cache_tail(cache, index, way) + cache->other_words;
        raise_margin(&margins[0], bounds.lower, fresh);
        raise_margin(&margins[1], -bounds.upper, fresh);
    } else {
        facts |= larger(known & BOUND_MASK, encode(bounds.lower, cache->scored));
        facts |=
            larger(known >> GS_CACHE_BOUND_BITS & BOUND_MASK, encode(-bounds.upper, cache->scored))
            << GS_CACHE_BOUND_BITS;
    }
    put32(&bucket->facts[way], facts);
    return fresh;
}

bool gs_cache_store(GsCache *cache, uint64_t hash, const uint64_t *key, GsBounds bounds,
                    uint64_t nodes)
{
    uint64_t index = gs_cache_index(cache, hash);
    _Atomic uint32_t *lock = &cache->buckets[index].version;
    uint32_t version = atomic_load_explicit(lock, memory_order_relaxed) & ~1U;
    /* An entry may be lost, so a thread that finds the bucket busy need not wait. */
    if (cache->shared && !atomic_compare_exchange_strong(lock, &version, version + 1)) {
        return false;
    }
    bool fresh = cache->ways == GS_CACHE_WAYS
                     ? write_entry(cache, index, hash, key, bounds, nodes, GS_CACHE_WAYS)
                     : write_entry(cache, index, hash, key, bounds, nodes, GS_CACHE_INLINE_WAYS);
    put32(lock, version + 2);
    return fresh;
}
