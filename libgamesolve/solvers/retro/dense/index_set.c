/* Marks: sets of indices, and the one loop by which threads share out a tier's work. */
#include "solvers/retro/dense/index_set.h"

#include "solvers/retro/remote/sender.h"

enum { CHUNK_WORDS = GS_CHUNK_SIZE / 64, CHUNKS_FOR_THREADS = 16, MOST_CLAIMED = 16 };
enum { FILLED_A_TICK = 1 << 25 };

typedef struct Tour {
    GsMarks *marks;
    GsCrew *crew;
    uint32_t tier;
    GsVisitFunc visit;
    void *data;
    uint64_t claim;          /* chunks that a thread takes at a time */
    _Atomic uint64_t cursor; /* the first chunk that none has taken */
} Tour;

static uint64_t chunk_count(uint64_t size)
{
    return (size + GS_CHUNK_SIZE - 1) / GS_CHUNK_SIZE;
}

uint64_t gs_marks_words(uint64_t size)
{
    return chunk_count(size) * CHUNK_WORDS + chunk_count(size) / 64 + 1;
}

bool gs_marks_init(GsMarks *marks, void *block, uint64_t size)
{
    *marks = (GsMarks){.words = block, .size = size};
    if (block) {
        marks->chunks = marks->words + chunk_count(size) * CHUNK_WORDS;
    }
    return block != NULL;
}

void gs_marks_clear(GsMarks *marks)
{
    gs_block_free((void *)marks->words);
    *marks = (GsMarks){0};
}

static void fill_bits(_Atomic uint64_t *words, uint64_t count)
{
    memset((void *)words, 0xff, count / 64 * sizeof *words);
    if (count % 64) {
        words[count / 64] = ((uint64_t)1 << count % 64) - 1;
    }
}

bool gs_marks_fill(GsMarks *marks, GsRun *run)
{
    for (uint64_t first = 0; first < marks->size; first += FILLED_A_TICK) {
        uint64_t left = marks->size - first;
        fill_bits(marks->words + first / 64, left < FILLED_A_TICK ? left : FILLED_A_TICK);
        if (left > FILLED_A_TICK && !gs_run_advance(run, 0)) {
            return false;
        }
    }
    fill_bits(marks->chunks, chunk_count(marks->size));
    return true;
}

/* The first chunk from `chunk` on that may have a mark, or the number of chunks. */
static uint64_t next_chunk(const GsMarks *marks, uint64_t chunk)
{
    uint64_t count = chunk_count(marks->size);
    for (; chunk < count; chunk = (chunk | 63) + 1) {
        uint64_t bits = marks->chunks[chunk / 64] >> chunk % 64;
        if (bits) {
            return chunk + __builtin_ctzll(bits);
        }
    }
    return count;
}

static bool chunk_is_empty(const GsMarks *marks, uint64_t chunk)
{
    for (uint64_t word = chunk * CHUNK_WORDS; word < (chunk + 1) * CHUNK_WORDS; word++) {
        if (marks->words[word]) {
            return false;
        }
    }
    return true;
}

/* Clears the second level before the last look, so that a mark added meanwhile is not lost. */
static void forget_if_empty(GsMarks *marks, uint64_t chunk)
{
    uint64_t bit = (uint64_t)1 << chunk % 64;
    atomic_fetch_and(&marks->chunks[chunk / 64], ~bit);
    if (!chunk_is_empty(marks, chunk)) {
        atomic_fetch_or(&marks->chunks[chunk / 64], bit);
    }
}

bool gs_marks_any(GsMarks *marks)
{
    uint64_t count = chunk_count(marks->size);
    for (uint64_t chunk = 0; (chunk = next_chunk(marks, chunk)) < count; chunk++) {
        if (!chunk_is_empty(marks, chunk)) {
            return true;
        }
        forget_if_empty(marks, chunk);
    }
    return false;
}

static bool flush(Tour *tour, GsWorker *worker, uint64_t count)
{
    worker->batch.count = count;
    tour->visit(tour->data, worker);
    return gs_run_advance(tour->crew->run, 0) &&
           (!tour->crew->errand || gs_courier_step(tour->crew, worker));
}

/* Appends a chunk's marks to the `*waiting` codes of the worker, handing over full batches. */
static bool gather(Tour *tour, GsWorker *worker, uint64_t chunk, uint64_t *waiting)
{
    const _Atomic uint64_t *words = tour->marks->words + chunk * CHUNK_WORDS;
    uint64_t count = *waiting, seen = 0;
    for (uint64_t word = 0; word < CHUNK_WORDS; word++) {
        uint64_t bits = atomic_load_explicit(&words[word], memory_order_relaxed);
        GsCode first = gs_code(tour->tier, chunk * GS_CHUNK_SIZE + word * 64);
        for (seen |= bits; bits; bits &= bits - 1) {
            worker->codes[count++] = first + __builtin_ctzll(bits);
            if (count >= worker->quota) {
                if (!flush(tour, worker, count)) {
                    return false;
                }
                count = 0;
            }
        }
    }
    if (!seen) {
        forget_if_empty(tour->marks, chunk);
    }
    *waiting = count;
    return true;
}

static void make_tour(void *data, uint32_t number)
{
    Tour *tour = data;
    GsWorker *worker = gs_crew_worker(tour->crew, number);
    uint64_t count = chunk_count(tour->marks->size), waiting = 0;
    uint64_t cursor = tour->cursor, chunk = 0;
    while (worker && (chunk = next_chunk(tour->marks, cursor)) < count) {
        uint64_t end = chunk + tour->claim < count ? chunk + tour->claim : count;
        if (!atomic_compare_exchange_strong(&tour->cursor, &cursor, end)) {
            continue;
        }
        for (; chunk < end; chunk = next_chunk(tour->marks, chunk + 1)) {
            if (!gather(tour, worker, chunk, &waiting)) {
                return;
            }
        }
        cursor = tour->cursor;
    }
    if (waiting) {
        flush(tour, worker, waiting);
    }
    if (worker && tour->crew->errand) {
        gs_courier_flush(tour->crew, worker);
    }
}

bool gs_marks_visit(GsMarks *marks, GsCrew *crew, uint32_t tier, GsVisitFunc visit, void *data)
{
    uint32_t threads = crew->run->options.threads;
    uint64_t busy = 0;
    for (uint64_t word = 0; word * 64 < chunk_count(marks->size); word++) {
        uint64_t bits = marks->chunks[word];
        busy += bits ? __builtin_popcountll(bits) : 0;
    }
    /* Neighbours have their children in common, so longer claims keep threads off each other's
     * cache lines; shorter ones end more evenly. */
    uint64_t claim = busy / (64 * threads) + 1;
    Tour tour = {marks, crew, tier, visit, data, claim < MOST_CLAIMED ? claim : MOST_CLAIMED, 0};
    if (busy >= CHUNKS_FOR_THREADS && threads > 1) {
        return gs_run_parallel(crew->run, busy < threads ? busy : threads, make_tour, &tour);
    }
    make_tour(&tour, 0);
    return gs_run_ok(crew->run);
}
