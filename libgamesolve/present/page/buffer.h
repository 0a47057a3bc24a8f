/* Budgeted text, and lists that hold each distinct item once. A failure fails the run, after which
 * nothing more is added. */
#ifndef GS_PAGE_BUFFER_H
#define GS_PAGE_BUFFER_H

#include "base/set.h"

/* Begin with {.run}. Free `bytes` with gs_block_free(); a zero always follows them. */
typedef struct GsBuffer {
    GsRun *run;
    char *bytes;
    uint64_t length, capacity;
} GsBuffer;

void gs_buffer_add(GsBuffer *buffer, const void *bytes, uint64_t length);
void gs_buffer_put(GsBuffer *buffer, const char *text);

/* A JSON string that is safe inside a script element; null for NULL. */
void gs_buffer_put_json(GsBuffer *buffer, const char *text);

/* A number as data.js reads it: five bits a character, lowest first. */
void gs_buffer_pack(GsBuffer *buffer, uint64_t number);

/* Begin with gs_pool(). */
typedef struct GsPool {
    GsSet hashes;   /* a key's hash, and how many earlier keys share it */
    GsBuffer keys;  /* one after another */
    uint64_t *ends; /* of each key */
    uint64_t end_capacity;
    GsBuffer items; /* the members of a JSON array, which the caller adds */
} GsPool;

GsPool gs_pool(GsRun *run);
void gs_pool_clear(GsPool *pool);

/* Finds a key's number. If the key is new it returns true, and the caller must add its item. */
bool gs_pool_add(GsPool *pool, const void *key, uint64_t length, uint32_t *number);

/* The number of an item of JSON that is its own key. */
uint32_t gs_pool_add_json(GsPool *pool, const char *json);

#endif
