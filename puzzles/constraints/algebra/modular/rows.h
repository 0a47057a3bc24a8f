/* Arithmetic modulo the working prime, and lists of sparse rows over it. A row is a polynomial, if
 * its entries are at monomials, or a row of a matrix, if they are at columns. */
#ifndef GS_ALGEBRA_ROWS_H
#define GS_ALGEBRA_ROWS_H

#include "base/run.h"

/* Larger than any constraint, so that the model is right; below 2^20, so that 2^24 products can be
 * summed in 64 bits before one division. */
enum { GS_PRIME = 1048573 };

static inline uint32_t gs_mod_times(uint32_t a, uint32_t b)
{
    return (uint64_t)a * b % GS_PRIME;
}

/* The integer nearest to zero with this residue. */
static inline int32_t gs_mod_lift(uint32_t residue)
{
    return residue > GS_PRIME / 2 ? (int32_t)residue - GS_PRIME : (int32_t)residue;
}

typedef struct GsEntry {
    uint32_t at, value;
} GsEntry;

/* Valid until its list grows. */
typedef struct GsRow {
    GsEntry *entries;
    uint32_t count;
} GsRow;

/* Begin with {0}. */
typedef struct GsRows {
    GsEntry *entries;
    uint64_t *ends;
    uint32_t count;
    uint64_t used, entry_capacity, end_capacity;
} GsRows;

static inline void gs_rows_clear(GsRows *rows)
{
    gs_block_free(rows->entries);
    gs_block_free(rows->ends);
    *rows = (GsRows){0};
}

static inline uint64_t gs_rows_start(const GsRows *rows, uint32_t index)
{
    return index ? rows->ends[index - 1] : 0;
}

static inline GsRow gs_rows_get(const GsRows *rows, uint32_t index)
{
    uint64_t start = gs_rows_start(rows, index);
    return (GsRow){rows->entries + start, rows->ends[index] - start};
}

/* Adds an entry to the row that is being written. */
static inline void gs_rows_push(GsRows *rows, GsRun *run, uint32_t at, uint32_t value)
{
    if (gs_run_reserve(run, &rows->entries, &rows->entry_capacity, rows->used + 1,
                       sizeof *rows->entries)) {
        rows->entries[rows->used++] = (GsEntry){at, value};
    }
}

/* Ends that row. Returns false, and adds none, if it is empty or the run has failed. */
static inline bool gs_rows_end(GsRows *rows, GsRun *run)
{
    if (rows->used == gs_rows_start(rows, rows->count) || !gs_run_ok(run) ||
        !gs_run_reserve(run, &rows->ends, &rows->end_capacity, rows->count + 1,
                        sizeof *rows->ends)) {
        return false;
    }
    rows->ends[rows->count++] = rows->used;
    return true;
}

/* `row` must be of another list. */
static inline bool gs_rows_add(GsRows *rows, GsRun *run, GsRow row)
{
    for (uint32_t i = 0; i < row.count; i++) {
        gs_rows_push(rows, run, row.entries[i].at, row.entries[i].value);
    }
    return gs_rows_end(rows, run);
}

#endif
