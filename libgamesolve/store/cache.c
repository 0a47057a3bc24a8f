/* A direct-mapped cache of blocks. Slots share a few locks, each with a decompressor of its own. */
#include "store/cache.h"

#include <glib.h>
#include <stdlib.h>

enum { LOCKS = 32, DEFAULT_BYTES = 64 << 20 };

struct GsCache {
    const GsFile *file;
    uint64_t slot_count;
    size_t slot_bytes;
    uint64_t *tags; /* each slot's block, counted through the file from 1; 0 for none */
    uint8_t *slots;
    struct {
        pthread_mutex_t lock;
        GsCodec codec;
    } locks[LOCKS];
};

static size_t slot_bytes(const GsFile *file)
{
    return (MAX(file->largest_block, 1) + 7) / 8 * 8;
}

static uint64_t slot_count(const GsFile *file, GsRun *run)
{
    uint64_t bytes = run->options.cache_bytes ? run->options.cache_bytes : DEFAULT_BYTES;
    bytes = MIN(bytes, gs_budget_limit(run->budget) / (run->options.cache_bytes ? 2 : 8));
    return MAX(MIN(bytes / slot_bytes(file), file->block_count), 1);
}

uint64_t gs_cache_bytes(const GsFile *file, GsRun *run)
{
    return slot_count(file, run) * (slot_bytes(file) + sizeof(uint64_t));
}

GsCache *gs_cache_new(const GsFile *file, GsRun *run)
{
    GsCache *cache = calloc(1, sizeof *cache);
    if (!cache) {
        gs_run_fail_memory(run);
        return NULL;
    }
    for (int i = 0; i < LOCKS; i++) {
        pthread_mutex_init(&cache->locks[i].lock, NULL);
    }
    cache->file = file;
    cache->slot_count = slot_count(file, run);
    cache->slot_bytes = slot_bytes(file);
    cache->tags = gs_run_alloc(run, cache->slot_count, sizeof *cache->tags);
    cache->slots = gs_run_alloc(run, cache->slot_count, cache->slot_bytes);
    if (!cache->tags || !cache->slots) {
        gs_cache_free(cache);
        return NULL;
    }
    return cache;
}

void gs_cache_free(GsCache *cache)
{
    if (!cache) {
        return;
    }
    for (int i = 0; i < LOCKS; i++) {
        pthread_mutex_destroy(&cache->locks[i].lock);
        gs_codec_clear(&cache->locks[i].codec);
    }
    gs_block_free(cache->tags);
    gs_block_free(cache->slots);
    free(cache);
}

uint8_t *gs_cache_lock(GsCache *cache, GsRun *run, const GsSection *section, uint64_t block)
{
    uint64_t number = section->first_block + block;
    uint64_t slot = number % cache->slot_count;
    uint8_t *plain = cache->slots + slot * cache->slot_bytes;
    pthread_mutex_lock(&cache->locks[slot % LOCKS].lock);
    if (cache->tags[slot] != number + 1) {
        cache->tags[slot] = 0;
        GsCodec *codec = &cache->locks[slot % LOCKS].codec;
        if (!gs_file_read_block(cache->file, run, codec, section, block, plain)) {
            gs_cache_unlock(cache, section, block);
            return NULL;
        }
        cache->tags[slot] = number + 1;
    }
    return plain;
}

void gs_cache_unlock(GsCache *cache, const GsSection *section, uint64_t block)
{
    uint64_t slot = (section->first_block + block) % cache->slot_count;
    pthread_mutex_unlock(&cache->locks[slot % LOCKS].lock);
}
