/* Writing an explored table. Its positions are sorted in memory, so the file does not depend on
 * the order in which they were found. Cost: a word more than each position, and n log n time. */
#include "store/sorted.h"

#include "base/hash.h"
#include "cluster/cluster.h"
#include "store/merge.h"
#include "store/writer.h"

#include <glib.h>

enum { TICK_STEP = 1 << 16, FEW = 12 };

/* A record is a position's words and then its entry. */
typedef struct Records {
    GsRun *run;
    uint64_t *items;
    uint64_t count; /* on this rank */
    uint32_t words;
    GsSection shape;
    GsMerge *merge;       /* in a cluster; `items` then holds one round of blocks */
    uint64_t first_block; /* of that round */
} Records;

typedef struct Range {
    uint64_t first, end;
} Range;

static uint64_t *record_at(const Records *records, uint64_t index)
{
    return records->items + index * (records->words + 1);
}

static bool precedes(const Records *records, uint64_t a, uint64_t b)
{
    return gs_record_precedes(record_at(records, a), record_at(records, b), records->words);
}

static void swap(Records *records, uint64_t a, uint64_t b)
{
    uint64_t *left = record_at(records, a);
    uint64_t *right = record_at(records, b);
    for (uint32_t word = 0; word <= records->words; word++) {
        uint64_t kept = left[word];
        left[word] = right[word];
        right[word] = kept;
    }
}

static void sort_few(Records *records, Range range)
{
    for (uint64_t i = range.first + 1; i < range.end; i++) {
        for (uint64_t j = i; j > range.first && precedes(records, j, j - 1); j--) {
            swap(records, j, j - 1);
        }
    }
}

/* Splits a range about one of its records, and returns where that ends up. */
static uint64_t partition(Records *records, Range range, uint64_t pivot)
{
    uint64_t last = range.end - 1;
    uint64_t split = range.first;
    swap(records, pivot, last);
    for (uint64_t i = range.first; i < last; i++) {
        bool before = precedes(records, i, last);
        swap(records, i, split); /* harmless when it is not, and cheaper than a branch */
        split += before;
        if (i % TICK_STEP == 0 && !gs_run_advance(records->run, 0)) {
            break;
        }
    }
    swap(records, split, last);
    return split;
}

/* Quicksort, because qsort() can be neither cancelled nor kept within the budget. */
static bool sort(Records *records)
{
    Range waiting[64] = {{0, records->count}}; /* the smaller half goes first, so few wait */
    uint64_t seed = 0;
    for (int depth = 1; depth > 0 && gs_run_ok(records->run);) {
        Range range = waiting[--depth];
        uint64_t length = range.end - range.first;
        if (length <= FEW) {
            sort_few(records, range);
            continue;
        }
        uint64_t split = partition(records, range, range.first + gs_random(&seed) % length);
        Range halves[2] = {{range.first, split}, {split + 1, range.end}};
        bool smaller = split - range.first > length / 2;
        waiting[depth++] = halves[!smaller];
        waiting[depth++] = halves[smaller];
    }
    return gs_run_ok(records->run);
}

static bool gather(Records *records, GsTable *table, GsCaller *caller)
{
    GsSection *shape = &records->shape;
    uint64_t cursor = 0;
    for (uint64_t i = 0; i < records->count; i++) {
        uint64_t *record = record_at(records, i);
        GsEntry entry = table->kind->next(table, caller, &cursor, record);
        if (entry == GS_ENTRY_NONE) {
            return gs_run_fail(records->run, GS_ERROR_DAMAGED,
                               "the table holds fewer positions than it says");
        }
        record[records->words] = entry;
        while (shape->bits < 64 && entry >> shape->bits) {
            shape->bits *= 2;
        }
        if (i % TICK_STEP == 0 && !gs_run_advance(records->run, TICK_STEP)) {
            return false;
        }
    }
    shape->bits = (uint32_t)gs_cluster_most(records->run, shape->bits);
    shape->block_entries = MAX(GS_BLOCK_BYTES / (shape->key_size + shape->bits / 8), 1);
    return gs_run_ok(records->run);
}

static const void *give_block(void *data, GsCodec *codec, uint64_t block, uint8_t *room)
{
    const Records *records = data;
    const GsSection *shape = &records->shape;
    size_t count = gs_block_entries(shape, block);
    for (size_t i = 0; i < count; i++) {
        const uint64_t *record =
            record_at(records, (block - records->first_block) * shape->block_entries + i);
        for (size_t byte = 0; byte < shape->key_size; byte++) {
            room[byte * count + i] = ((const uint8_t *)record)[byte];
        }
        for (size_t byte = 0; byte < shape->bits / 8; byte++) {
            room[(shape->key_size + byte) * count + i] = record[records->words] >> 8 * byte;
        }
    }
    return room;
}

static bool merge_round(void *data, uint64_t first, uint64_t end)
{
    Records *records = data;
    const GsSection *shape = &records->shape;
    uint64_t count = MIN(end * shape->block_entries, shape->size) - first * shape->block_entries;
    records->first_block = first;
    records->items = gs_merge_take(records->merge, count);
    return records->items != NULL;
}

static bool write_records(Records records, GsFile *file)
{
    GsRun *run = records.run;
    GsBlockSource source = {.give = give_block, .data = &records};
    if (!run->cluster) {
        return gs_writer_add(file, run, &records.shape, source);
    }
    source.prepare = merge_round;
    records.merge = gs_merge_open(run, records.items, records.count, records.words);
    if (records.merge && file) {
        gs_writer_add(file, run, &records.shape, source);
    }
    return records.merge && gs_merge_close(records.merge);
}

/* A table's counts are those of all ranks. */
static uint64_t count_own(GsTable *table, GsCaller *caller)
{
    uint64_t count = 0, cursor = 0;
    while (table->kind->next(table, caller, &cursor, caller->spare) != GS_ENTRY_NONE) {
        count++;
    }
    return count;
}

bool gs_sorted_write(GsTable *table, GsRun *run, GsFile *file)
{
    Records records = {
        .run = run,
        .words = table->rules->words,
        .shape = {.bits = 8,
                  .size = gs_counts_total(&table->counts),
                  .counts = table->counts,
                  .key_size = table->rules->game.position_size},
    };
    GsCaller *caller = gs_caller_new(table->rules, run);
    if (!caller) {
        return false;
    }
    records.count = run->cluster ? count_own(table, caller) : records.shape.size;
    gs_run_phase(run, "saving", records.count);
    records.items = gs_run_alloc(run, records.count, (records.words + 1) * sizeof(uint64_t));
    bool written = records.items && gather(&records, table, caller) && sort(&records) &&
                   write_records(records, file);
    gs_caller_free(caller);
    gs_block_free(records.items);
    return written;
}
