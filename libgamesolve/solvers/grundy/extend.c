/* Computing a heap game's values a block at a time, on all threads.
 *
 * Each heap needs all below it, but little of its work needs the nearest. So a block is *prepared*
 * in parallel from the settled heaps below it, and then *finished* in order by one thread.
 * - While rare heaps keep coming, preparing also looks for the rare values, and finishing is exact.
 * - When they have become scarce, finishing takes each guess on trust. The guesses are *confirmed*
 *   in parallel while the next block is prepared, and a wrong one undoes all that came after it.
 *
 * Invariant: the values below `confirmed` are exact, and no others are kept on return.
 * Cost: for each heap and take, a mark for each rare heap, and scans that end early unless the heap
 * is itself rare. */
#include "solvers/grundy/seen.h"

#include <string.h>

enum {
    HEAPS_A_THREAD = 128,     /* in a block */
    MOST_HEAPS = 1024,        /* in a block; the more, the more rare heaps are near */
    QUIET_BLOCKS = 8,         /* with no rare heap, before guesses are trusted */
    LEAST_SHARED_MARKS = 384, /* for each heap; with less work, threads do not pay */
    LEAST_SHARED_HEAP = 4096,
    HEAPS_A_TICK = 64,
};

#define NO_MISTAKE UINT64_MAX

typedef struct Block {
    GsSparse *sparse;
    uint32_t workers;
    uint64_t span;   /* that the tables are made for */
    uint64_t size;   /* of one table */
    uint8_t *common; /* two tables: the common values of even heaps, and of odd ones */
    uint8_t *spare;  /* a group of tables for each worker */
    uint8_t *tables; /* one for each heap of the block */
    uint64_t room;   /* heaps in a full block */

    uint64_t first, end; /* the block; all heaps below it are settled, but perhaps on trust */
    uint64_t near;       /* how many rare heaps are too small to prepare from */
    bool trusting;
    uint64_t confirmed;
    _Atomic uint64_t next_task;
    _Atomic uint64_t mistake; /* the first wrong guess's heap, above 32 bits of its true value */
} Block;

static uint8_t *table_of(const Block *block, uint64_t heap)
{
    return block->tables + (heap - block->first) * block->size;
}

static const uint8_t *common_of(const Block *block, uint64_t heap)
{
    return block->common + heap % 2 * block->size;
}

/* Workers' tables are kept a cache line apart. */
static uint64_t spare_stride(const Block *block)
{
    return GS_GROUP * block->size / 64 * 64 + 128;
}

static bool make_tables(Block *block)
{
    const GsSparse *sparse = block->sparse;
    block->span = sparse->values.span;
    block->size = gs_seen_size(sparse);
    uint64_t spare_bytes = block->workers * spare_stride(block);
    gs_block_free(block->tables);
    block->tables = gs_run_alloc(sparse->run, (block->room + 2) * block->size + spare_bytes, 1);
    if (!block->tables) {
        return false;
    }
    block->spare = block->tables + block->room * block->size;
    block->common = block->spare + spare_bytes;
    for (uint32_t value = 0; value < block->span; value++) {
        block->common[value] = gs_is_common(sparse->classes, 0, value);
        block->common[block->size + value] = gs_is_common(sparse->classes, 1, value);
    }
    return true;
}

static void prepare_group(const Block *block, uint64_t first)
{
    const GsSparse *sparse = block->sparse;
    memset(table_of(block, first), 0, GS_GROUP * block->size);
    gs_see_rares_in_group(sparse, first, block->near, block->first, table_of(block, first));
    if (block->trusting) {
        return;
    }
    gs_see_samples_in_group(sparse, first, table_of(block, first));
    uint64_t end = first + GS_GROUP < block->end ? first + GS_GROUP : block->end;
    for (uint64_t heap = first; block->workers > 1 && heap < end; heap++) {
        uint8_t *seen = table_of(block, heap);
        uint32_t guess = gs_seen_guess(sparse, seen, common_of(block, heap));
        gs_seen_confirm(sparse, heap, block->first, guess, seen);
    }
}

static void confirm_group(Block *block, uint64_t first, uint8_t *tables)
{
    const GsSparse *sparse = block->sparse;
    for (uint32_t lane = 0; lane < GS_GROUP; lane++) {
        memcpy(tables + lane * block->size, common_of(block, first + lane), block->size);
    }
    gs_see_samples_in_group(sparse, first, tables);
    for (uint64_t heap = first; heap < first + GS_GROUP && heap < block->first; heap++) {
        uint32_t guess = gs_values_get(&sparse->values, heap);
        uint8_t *seen = tables + (heap - first) * block->size;
        gs_see_takes(sparse, heap, seen);
        uint32_t value = gs_seen_confirm(sparse, heap, heap, guess, seen);
        if (value != guess) {
            uint64_t mistake = heap << 32 | value;
            uint64_t known = block->mistake;
            while (mistake < known &&
                   !atomic_compare_exchange_weak(&block->mistake, &known, mistake)) {
            }
            return;
        }
    }
}

/* Tasks are taken in order, so every guess before a mistake is confirmed. */
static void work(void *data, uint32_t worker)
{
    Block *block = data;
    uint64_t to_confirm = (block->first - block->confirmed + GS_GROUP - 1) / GS_GROUP;
    uint64_t to_prepare = (block->end - block->first + GS_GROUP - 1) / GS_GROUP;
    while (block->mistake == NO_MISTAKE && gs_run_advance(block->sparse->run, 0)) {
        uint64_t task = block->next_task++;
        if (task < to_confirm) {
            confirm_group(block, block->confirmed + task * GS_GROUP,
                          block->spare + worker * spare_stride(block));
        } else if (task < to_confirm + to_prepare) {
            prepare_group(block, block->first + (task - to_confirm) * GS_GROUP);
        } else {
            break;
        }
    }
}

/* Confirms the last block and prepares this one, which a mistake empties. */
static bool share_work(Block *block)
{
    GsSparse *sparse = block->sparse;
    block->next_task = 0;
    block->mistake = NO_MISTAKE;
    if (!gs_run_parallel(sparse->run, block->workers, work, block)) {
        return false;
    }
    if (block->mistake != NO_MISTAKE) {
        block->end = block->first;
        gs_sparse_truncate(sparse, block->mistake >> 32);
        if (!gs_sparse_append(sparse, (uint32_t)block->mistake)) {
            return false;
        }
    }
    block->confirmed = sparse->values.count;
    return true;
}

/* A value that outgrows the tables ends the block. */
static bool finish(Block *block)
{
    GsSparse *sparse = block->sparse;
    for (uint64_t heap = block->first; heap < block->end && sparse->values.span == block->span;
         heap++) {
        uint8_t *seen = table_of(block, heap);
        gs_see_near_rares(sparse, heap, block->near, block->first, seen);
        gs_see_takes(sparse, heap, seen);
        uint32_t value = gs_seen_guess(sparse, seen, common_of(block, heap));
        if (!block->trusting || value == block->span) {
            value = gs_seen_confirm(sparse, heap, heap, value, seen);
        }
        if (!gs_sparse_append(sparse, value)) {
            return false;
        }
        block->confirmed += !block->trusting;
    }
    return true;
}

static bool is_quiet(const Block *block)
{
    const GsSparse *sparse = block->sparse;
    return sparse->rare_count > 0 &&
           sparse->rares[sparse->rare_count - 1].heap + QUIET_BLOCKS * block->room < block->first;
}

static bool run_block(Block *block, uint64_t count)
{
    GsSparse *sparse = block->sparse;
    if (block->span != sparse->values.span && !make_tables(block)) {
        return false;
    }
    block->first = sparse->values.count;
    block->end = count - block->first < block->room ? count : block->first + block->room;
    block->near = gs_sparse_rares_below(sparse, block->room);
    if (block->workers == 1) {
        prepare_group(block, block->first);
        return finish(block);
    }
    block->trusting = is_quiet(block);
    return share_work(block) && finish(block);
}

/* Only the far rare heaps can be shared. Without classes, a heap costs a scan of all its breaks. */
static uint32_t count_workers(const GsSparse *sparse)
{
    bool classed = sparse->classes.mask | sparse->classes.sized;
    uint64_t far = sparse->rare_count - gs_sparse_rares_below(sparse, 2 * HEAPS_A_THREAD);
    uint64_t marks = sparse->break_count * (classed ? far : sparse->values.count);
    bool pays = marks >= LEAST_SHARED_MARKS && sparse->values.count >= LEAST_SHARED_HEAP;
    uint32_t threads = sparse->run->options.threads;
    return !pays ? 1 : threads < MOST_HEAPS / GS_GROUP ? threads : MOST_HEAPS / GS_GROUP;
}

bool gs_sparse_extend(GsSparse *sparse, uint64_t count)
{
    Block block = {
        .sparse = sparse, .workers = count_workers(sparse), .confirmed = sparse->values.count};
    uint64_t room = block.workers == 1 ? GS_GROUP : block.workers * HEAPS_A_THREAD;
    block.room = room < MOST_HEAPS ? room : MOST_HEAPS;
    uint64_t counted = block.confirmed;
    /* The inner loops form addresses for heaps that are not yet there. */
    bool ok = gs_values_reserve(&sparse->values, sparse->run, count + GS_GROUP, 0) &&
              gs_sparse_sample(sparse, block.room);
    while (ok && block.confirmed < count) {
        ok = run_block(&block, count);
        if (ok && (block.confirmed >= counted + HEAPS_A_TICK || block.confirmed == count)) {
            ok = gs_run_tick(sparse->run, block.confirmed - counted);
            counted = block.confirmed;
        }
    }
    gs_sparse_truncate(sparse, block.confirmed);
    gs_block_free(block.tables);
    return ok;
}
