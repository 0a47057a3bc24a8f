/* Marks: a set of a tier's indices, a bit each, that threads change and go through together.
 *
 * A second level of bits says which chunks may have a mark, so that going through a nearly empty
 * set is cheap: a long game does that once for each ply. */
#ifndef GS_RETRO_MARKS_H
#define GS_RETRO_MARKS_H

#include "solvers/retro/workers.h"

enum { GS_CHUNK_SIZE = 4096 };

typedef struct GsMarks {
    _Atomic uint64_t *words;  /* the block; NULL if the set has not been made */
    _Atomic uint64_t *chunks; /* the second level, in the same block */
    uint64_t size;
} GsMarks;

/* How many 64-bit words the block of a set needs. */
uint64_t gs_marks_words(uint64_t size);

/* An empty set that owns a zeroed `block`. False if that is NULL. */
bool gs_marks_init(GsMarks *marks, void *block, uint64_t size);
void gs_marks_clear(GsMarks *marks);

/* Marks every index. */
bool gs_marks_fill(GsMarks *marks, GsRun *run);

/* No other thread may be changing the set. */
bool gs_marks_any(GsMarks *marks);

static inline bool gs_marks_has(const GsMarks *marks, uint64_t index)
{
    return atomic_load_explicit(&marks->words[index / 64], memory_order_relaxed) >> index % 64 & 1;
}

/* Adds bits to the word that has `index`. */
static inline void gs_marks_add_word(GsMarks *marks, uint64_t index, uint64_t bits)
{
    atomic_fetch_or(&marks->words[index / 64], bits);
    uint64_t chunk = index / GS_CHUNK_SIZE;
    if (!(marks->chunks[chunk / 64] >> chunk % 64 & 1)) {
        atomic_fetch_or(&marks->chunks[chunk / 64], (uint64_t)1 << chunk % 64);
    }
}

static inline void gs_marks_add(GsMarks *marks, uint64_t index)
{
    gs_marks_add_word(marks, index, (uint64_t)1 << index % 64);
}

static inline void gs_marks_remove(GsMarks *marks, uint64_t index)
{
    atomic_fetch_and(&marks->words[index / 64], ~((uint64_t)1 << index % 64));
}

/* Handles `worker->batch.codes`, which it may change. Reports failure through the run. */
typedef void (*GsVisitFunc)(void *data, GsWorker *worker);

/* Gives every marked index to `visit` as a code of `tier`, in rising batches, on all threads if
 * there are many. One thread has all of a chunk. A mark added meanwhile may be left for next time.
 * If the crew is on an errand, its couriers are kept going, and have finished at the end. */
bool gs_marks_visit(GsMarks *marks, GsCrew *crew, uint32_t tier, GsVisitFunc visit, void *data);

#endif
