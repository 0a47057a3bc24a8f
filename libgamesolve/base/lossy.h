/* A lossy table: a cache of records by exact key, which forgets old records to make room for new.
 *
 * A record is the user's struct, of `value_words` words, and then its key. Its first word is its
 * worth, which must not be 0: a full bucket gives up the record of least worth. One thread may use
 * a table. */
#ifndef GS_BASE_LOSSY_H
#define GS_BASE_LOSSY_H

#include "base/budget.h"
#include "base/hash.h"

#include <string.h>

/* Begin with the first three members set, and call gs_lossy_resize() before any look-up. */
typedef struct GsLossyTable {
    uint32_t key_words, value_words;
    uint32_t ways;  /* records in a bucket: a power of two */
    uint64_t slots; /* records in all: a power of two, and at least `ways` */
    uint64_t *records;
} GsLossyTable;

/* Moves the records to a table of this size. If that does not fit, it returns false and leaves the
 * table as it was. */
bool gs_lossy_resize(GsLossyTable *table, GsBudget *budget, uint64_t slots);
void gs_lossy_clear(GsLossyTable *table);

static inline uint64_t gs_lossy_record_bytes(const GsLossyTable *table)
{
    return ((uint64_t)table->value_words + table->key_words) * sizeof(uint64_t);
}

/* Where a key belongs. Valid until the table is resized. */
static inline uint64_t *gs_lossy_bucket(const GsLossyTable *table, const uint64_t *key)
{
    uint64_t slot = gs_hash_words(key, table->key_words) * table->ways & (table->slots - 1);
    return table->records + slot * (table->value_words + table->key_words);
}

static inline uint64_t gs_lossy_worth(const uint64_t *record)
{
    uint64_t worth;
    memcpy(&worth, record, sizeof worth); /* it was written as a member of the user's struct */
    return worth;
}

/* The key's record in its bucket, or NULL. */
static inline void *gs_lossy_find(const GsLossyTable *table, uint64_t *bucket, const uint64_t *key)
{
    for (uint32_t left = table->ways; gs_lossy_worth(bucket);) {
        const uint64_t *held = bucket + table->value_words;
        uint32_t same = 0;
        while (held[same] == key[same]) {
            if (++same == table->key_words) {
                return bucket;
            }
        }
        if (--left == 0) {
            break;
        }
        bucket += table->value_words + table->key_words;
    }
    return NULL;
}

/* Gives the key the record of least worth in its bucket, which the caller must then fill. With
 * several ways, the key must not be in the table. */
static inline void *gs_lossy_claim(const GsLossyTable *table, uint64_t *bucket, const uint64_t *key)
{
    uint64_t *least = bucket;
    for (uint32_t way = 1; way < table->ways && gs_lossy_worth(least); way++) {
        bucket += table->value_words + table->key_words;
        least = gs_lossy_worth(bucket) < gs_lossy_worth(least) ? bucket : least;
    }
    for (uint32_t i = 0, words = table->key_words; i < words; i++) {
        least[table->value_words + i] = key[i];
    }
    return least;
}

#endif
