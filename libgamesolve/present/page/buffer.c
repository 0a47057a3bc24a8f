/* Budgeted text, and lists that hold each distinct item once. */
#include "present/page/buffer.h"

#include "base/hash.h"
#include "present/graph/scribe.h"

void gs_buffer_add(GsBuffer *buffer, const void *bytes, uint64_t length)
{
    if (length > 0 && gs_run_ok(buffer->run) &&
        gs_run_reserve(buffer->run, &buffer->bytes, &buffer->capacity, buffer->length + length + 1,
                       1)) {
        memcpy(buffer->bytes + buffer->length, bytes, length);
        buffer->length += length;
        buffer->bytes[buffer->length] = '\0';
    }
}

void gs_buffer_put(GsBuffer *buffer, const char *text)
{
    gs_buffer_add(buffer, text, strlen(text));
}

void gs_buffer_put_json(GsBuffer *buffer, const char *text)
{
    g_autoptr(GString) json = g_string_new(text ? "" : "null");
    if (text) {
        g_autofree char *valid = g_utf8_make_valid(text, -1);
        gs_scribe_json_text(json, valid);
    }
    gs_buffer_add(buffer, json->str, json->len);
}

void gs_buffer_pack(GsBuffer *buffer, uint64_t number)
{
    /* The second half says that more follow. */
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char packed[13];
    size_t length = 0;
    for (; number >= 32; number /= 32) {
        packed[length++] = digits[32 + number % 32];
    }
    packed[length++] = digits[number];
    gs_buffer_add(buffer, packed, length);
}

GsPool gs_pool(GsRun *run)
{
    return (GsPool){.hashes.words = 2, .keys.run = run, .items.run = run};
}

void gs_pool_clear(GsPool *pool)
{
    gs_set_clear(&pool->hashes);
    gs_block_free(pool->keys.bytes);
    gs_block_free(pool->ends);
    gs_block_free(pool->items.bytes);
}

static uint64_t hash_bytes(const char *bytes, uint64_t length)
{
    uint64_t hash = length;
    for (uint64_t done = 0; done < length; done += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, bytes + done, MIN(length - done, sizeof word));
        hash = gs_mix(hash + word);
    }
    return hash;
}

bool gs_pool_add(GsPool *pool, const void *key, uint64_t length, uint32_t *number)
{
    GsRun *run = pool->keys.run;
    uint32_t count = pool->hashes.count;
    *number = 0;
    for (uint64_t name[2] = {hash_bytes(key, length), 0}; gs_run_ok(run); name[1]++) {
        uint32_t found = gs_set_add(&pool->hashes, run, name);
        if (found == count &&
            gs_run_reserve(run, &pool->ends, &pool->end_capacity, count + 1, sizeof *pool->ends)) {
            gs_buffer_add(&pool->keys, key, length);
            pool->ends[count] = pool->keys.length;
            gs_buffer_put(&pool->items, count ? ",\n" : "");
            *number = count;
            return true;
        }
        uint64_t start = found > 0 && found < count ? pool->ends[found - 1] : 0;
        if (found < count && pool->ends[found] - start == length &&
            memcmp(pool->keys.bytes + start, key, length) == 0) {
            *number = found;
            break;
        }
    }
    return false;
}

uint32_t gs_pool_add_json(GsPool *pool, const char *json)
{
    uint32_t number;
    if (gs_pool_add(pool, json, strlen(json), &number)) {
        gs_buffer_put(&pool->items, json);
    }
    return number;
}
