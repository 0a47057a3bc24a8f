/* Gaussian elimination of an F4 matrix modulo the working prime.
 *
 * Several rows are reduced at once, as the lanes of one dense array, so that a sparse reducer is
 * read once for all of them and the arithmetic is done in vector registers. */
#include "constraints/algebra/modular/matrix.h"

#include "constraints/algebra/number.h"
#include "platform/platform.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

enum { LANES = 8 };

/* No sum may gather 2^24 products between two divisions. */
enum { SAFE_WORK = 1 << 22 };

typedef struct Column {
    uint64_t lanes[LANES];
} Column;

typedef struct Eliminator {
    GsMatrix *matrix;
    GsRun *run;
    Column *dense; /* zero between batches */
    uint32_t width;
    uint32_t first;  /* the leftmost column that the batch has touched */
    GsList left;     /* the columns that it has left, with no reducer */
    uint64_t work;   /* entries of reducers applied */
    uint64_t unsafe; /* the same, since the last division */
} Eliminator;

static void add_multiples(Column *restrict dense, GsRow row, const uint32_t *restrict factors)
{
    for (uint32_t i = 1; i < row.count; i++) {
        GsEntry entry = row.entries[i];
        for (int lane = 0; lane < LANES; lane++) {
            dense[entry.at].lanes[lane] += (uint64_t)factors[lane] * entry.value;
        }
    }
}

#ifdef __x86_64__
#include <immintrin.h>

__attribute__((target("avx2"))) static void add_multiples_avx2(Column *dense, GsRow row,
                                                               const uint32_t *factors)
{
    __m256i low = _mm256_cvtepu32_epi64(_mm_loadu_si128((const __m128i *)factors));
    __m256i high = _mm256_cvtepu32_epi64(_mm_loadu_si128((const __m128i *)factors + 1));
    for (uint32_t i = 1; i < row.count; i++) {
        __m256i value = _mm256_set1_epi32((int)row.entries[i].value);
        __m256i *sums = (__m256i *)&dense[row.entries[i].at];
        sums[0] = _mm256_add_epi64(sums[0], _mm256_mul_epu32(low, value));
        sums[1] = _mm256_add_epi64(sums[1], _mm256_mul_epu32(high, value));
    }
}
#endif

static void add_fastest(Column *dense, GsRow row, const uint32_t *factors)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) {
        add_multiples_avx2(dense, row, factors);
        return;
    }
#endif
    add_multiples(dense, row, factors);
}

static bool divide_column(Column *column)
{
    uint64_t any = 0;
    for (int lane = 0; lane < LANES; lane++) {
        column->lanes[lane] %= GS_PRIME;
        any |= column->lanes[lane];
    }
    return any != 0;
}

static bool count_work(Eliminator *self, uint32_t from, uint32_t work)
{
    self->work += work;
    self->unsafe += work;
    if (self->unsafe < SAFE_WORK) {
        return true;
    }
    self->unsafe = 0;
    for (uint32_t i = from; i < self->width; i++) {
        divide_column(&self->dense[i]);
    }
    return gs_run_advance(self->run, 0);
}

/* Clears every column that has a reducer, and lists the others that are not zero. */
static bool sweep(Eliminator *self)
{
    const GsMatrix *matrix = self->matrix;
    self->left.count = 0;
    self->unsafe = 0;
    for (uint32_t at = self->first; at < self->width; at++) {
        Column *column = &self->dense[at];
        uint64_t any = 0;
        for (int lane = 0; lane < LANES; lane++) {
            any |= column->lanes[lane];
        }
        if (!any || !divide_column(column)) {
            continue;
        }
        if (!matrix->pivots[at]) {
            gs_list_push(&self->left, self->run, at);
            continue;
        }
        uint32_t factors[LANES];
        for (int lane = 0; lane < LANES; lane++) {
            factors[lane] = column->lanes[lane] ? GS_PRIME - column->lanes[lane] : 0;
        }
        *column = (Column){0};
        GsRow reducer = gs_rows_get(&matrix->reducers, matrix->pivots[at] - 1);
        add_fastest(self->dense, reducer, factors);
        if (!count_work(self, at, reducer.count)) {
            return false;
        }
    }
    self->first = self->width;
    return gs_run_ok(self->run);
}

static void load(Eliminator *self, int lane, GsRow row, uint32_t skip)
{
    for (uint32_t i = skip; i < row.count; i++) {
        self->dense[row.entries[i].at].lanes[lane] += row.entries[i].value;
        self->first = MIN(self->first, row.entries[i].at);
    }
}

/* Makes a lane a new reducer, unless it is zero, and reduces the later lanes by it. */
static void promote(Eliminator *self, int lane)
{
    GsMatrix *matrix = self->matrix;
    uint32_t inverse = 0;
    for (uint64_t i = 0; i < self->left.count; i++) {
        uint64_t *sum = &self->dense[self->left.items[i]].lanes[lane];
        uint32_t value = *sum % GS_PRIME;
        *sum = 0;
        if (value) {
            inverse = inverse ? inverse : gs_residue_inverse(value, GS_PRIME);
            gs_rows_push(&matrix->reducers, self->run, self->left.items[i],
                         gs_mod_times(value, inverse));
        }
    }
    if (!gs_rows_end(&matrix->reducers, self->run)) {
        return;
    }
    GsRow row = gs_rows_get(&matrix->reducers, matrix->reducers.count - 1);
    Column *lead = &self->dense[row.entries[0].at];
    matrix->pivots[row.entries[0].at] = matrix->reducers.count;
    uint32_t factors[LANES];
    for (int later = 0; later < LANES; later++) {
        factors[later] = (GS_PRIME - lead->lanes[later] % GS_PRIME) % GS_PRIME;
    }
    *lead = (Column){0};
    add_multiples(self->dense, row, factors);
}

static uint32_t column_degree(const GsMatrix *matrix, uint32_t column)
{
    return gs_monomial_degree(&matrix->basis->monomials, matrix->columns.items[column]);
}

static int shorter_first(const void *a, const void *b, void *rows)
{
    uint32_t x = *(const uint32_t *)a;
    uint32_t y = *(const uint32_t *)b;
    uint32_t x_length = gs_rows_get(rows, x).count;
    uint32_t y_length = gs_rows_get(rows, y).count;
    return x_length != y_length ? (x_length > y_length) - (x_length < y_length) : (x > y) - (x < y);
}

/* Returns whether a new reducer is linear. */
static bool reduce_batch(Eliminator *self, const uint32_t *order, uint32_t count)
{
    GsMatrix *matrix = self->matrix;
    for (uint32_t lane = 0; lane < count; lane++) {
        load(self, (int)lane, gs_rows_get(&matrix->rows, order[lane]), 0);
    }
    uint32_t before = matrix->reducers.count;
    bool swept = sweep(self);
    for (int lane = 0; swept && lane < LANES; lane++) {
        promote(self, lane);
    }
    bool linear = false;
    for (uint32_t i = before; i < matrix->reducers.count; i++) {
        linear |= column_degree(matrix, gs_rows_get(&matrix->reducers, i).entries[0].at) <= 1;
    }
    return linear;
}

/* Short rows go first, which keeps the reducers sparse. Returns whether it stopped early. */
static bool reduce_rows(Eliminator *self, bool hurry)
{
    GsRows *rows = &self->matrix->rows;
    uint32_t *order = gs_run_alloc(self->run, rows->count, sizeof *order);
    if (!order) {
        return false;
    }
    for (uint32_t i = 0; i < rows->count; i++) {
        order[i] = i;
    }
    gs_sort(order, rows->count, sizeof *order, shorter_first, rows);
    uint64_t enough = UINT64_MAX;
    for (uint32_t i = 0; i < rows->count && self->work <= enough; i += LANES) {
        uint32_t count = MIN(LANES, rows->count - i);
        if (!gs_run_tick(self->run, count)) {
            break;
        }
        if (reduce_batch(self, order + i, count) && hurry && enough == UINT64_MAX) {
            enough = self->work + self->work / 2; /* more usually follow */
        }
    }
    gs_block_free(order);
    return enough != UINT64_MAX;
}

/* Reduces the tails of the reducers at these columns, and writes them out as polynomials. */
static void finish_batch(Eliminator *self, const uint32_t *leads, int count, GsRows *found)
{
    GsMatrix *matrix = self->matrix;
    for (int lane = 0; lane < count; lane++) {
        load(self, lane, gs_rows_get(&matrix->reducers, matrix->pivots[leads[lane]] - 1), 1);
    }
    if (!sweep(self)) {
        return;
    }
    for (int lane = 0; lane < count; lane++) {
        gs_rows_push(found, self->run, matrix->columns.items[leads[lane]], 1);
        gs_rows_push(&matrix->reducers, self->run, leads[lane], 1);
        for (uint64_t i = 0; i < self->left.count; i++) {
            uint32_t at = self->left.items[i];
            uint64_t *value = &self->dense[at].lanes[lane];
            if (*value) {
                gs_rows_push(found, self->run, matrix->columns.items[at], *value);
                gs_rows_push(&matrix->reducers, self->run, at, *value);
                *value = 0;
            }
        }
        gs_rows_end(found, self->run);
        gs_rows_end(&matrix->reducers, self->run);
        matrix->pivots[leads[lane]] = matrix->reducers.count;
    }
}

bool gs_matrix_eliminate(GsMatrix *matrix, bool hurry, GsRows *found)
{
    GsRun *run = matrix->basis->run;
    uint32_t width = matrix->columns.count;
    uint32_t known = matrix->reducers.count;
    Eliminator self = {.matrix = matrix, .run = run, .width = width, .first = width};
    self.dense = gs_run_alloc(run, width, sizeof *self.dense);
    if (!self.dense) {
        return false;
    }
    bool hurried = reduce_rows(&self, hurry);
    uint32_t leads[LANES];
    int count = 0;
    for (uint32_t at = width; at-- > 0 && gs_run_ok(run);) {
        if (matrix->pivots[at] > known && (!hurried || column_degree(matrix, at) <= 2)) {
            leads[count++] = at;
        }
        if (count == LANES || (at == 0 && count)) {
            finish_batch(&self, leads, count, found);
            gs_run_advance(run, 0);
            count = 0;
        }
    }
    gs_block_free(self.dense);
    gs_list_clear(&self.left);
    return gs_run_ok(run);
}
