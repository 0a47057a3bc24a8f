/* The ideal of a set of points, by the algorithm of Buchberger and Moeller, in exact arithmetic.
 *
 * Monomials are taken in rising order, as vectors of their values at the points. One that depends
 * on the standard monomials before it leads an element of the basis; any other is standard. */
#include "constraints/algebra/interpolate.h"

#include "constraints/algebra/list.h"
#include "platform/platform.h"

#include <stdlib.h>

typedef struct Interpolator {
    GsCellRing *ring;
    const GsSet *points;
    uint32_t size;
    /* A row is a polynomial's values at the points, then its coefficients. It is 1 at its own
     * pivot, and 0 at the others'. One more row is for the monomial in hand. */
    GsNumber *rows;
    GsList standard, pivots;
    GsPolynomial *basis;
    uint64_t count, capacity;
} Interpolator;

static GsNumber *row_at(const Interpolator *self, uint64_t index)
{
    return self->rows + index * 2 * self->size;
}

static GsNumber evaluate(const Interpolator *self, GsMonomial monomial, uint32_t point)
{
    const uint64_t *bits = gs_monomial_bits(&self->ring->monomials, monomial);
    const uint64_t *truths = gs_set_key(self->points, point);
    int falses = 0;
    for (uint32_t i = 0; i < self->points->words; i++) {
        falses += __builtin_popcountll(bits[i] & ~truths[i]);
    }
    bool truth = self->ring->signs ? falses % 2 == 0 : falses == 0;
    return gs_number_of(&self->ring->field, gs_cell_value(self->ring, truth));
}

/* Subtracts the multiple of a row that clears its pivot. */
static void clear_pivot(Interpolator *self, GsNumber *to, uint64_t index)
{
    GsField *field = &self->ring->field;
    GsNumber factor = to[self->pivots.items[index]];
    if (gs_number_is_zero(factor) || !gs_run_advance(self->ring->run, 0)) {
        return;
    }
    factor = gs_number_negate(field, factor);
    const GsNumber *from = row_at(self, index);
    for (uint64_t i = 0; i < self->size + self->standard.count; i++) {
        if (!gs_number_is_zero(from[i])) {
            to[i] = gs_number_add(field, to[i], gs_number_times(field, factor, from[i]));
        }
    }
}

static GsPolynomial *new_element(Interpolator *self)
{
    bool fits = gs_run_reserve(self->ring->run, &self->basis, &self->capacity, self->count + 1,
                               sizeof *self->basis);
    return fits ? &self->basis[self->count++] : NULL;
}

static void add_standard(Interpolator *self, GsMonomial monomial, uint32_t pivot)
{
    GsCellRing *ring = self->ring;
    uint64_t index = self->standard.count;
    GsNumber *row = row_at(self, index);
    if (!gs_list_push(&self->pivots, ring->run, pivot) ||
        !gs_list_push(&self->standard, ring->run, monomial)) {
        return;
    }
    ring->monomials.notes[monomial].element = 1;
    row[self->size + index] = GS_ONE;
    GsNumber inverse = gs_number_invert(&ring->field, row[pivot]);
    for (uint64_t i = 0; i <= self->size + index; i++) {
        row[i] = gs_number_times(&ring->field, row[i], inverse);
    }
    for (uint64_t i = 0; i < index; i++) {
        clear_pivot(self, row_at(self, i), index);
    }
    GsPolynomial *square = ring->monomials.notes[monomial].degree == 1 ? new_element(self) : NULL;
    if (square) {
        gs_polynomial_put_square(ring, square, ring->monomials.notes[monomial].first);
    }
}

static void place(Interpolator *self, GsMonomial monomial)
{
    GsNumber *row = row_at(self, self->standard.count);
    for (uint32_t i = 0; i < self->size; i++) {
        row[i] = evaluate(self, monomial, i);
        row[self->size + i] = GS_ZERO;
    }
    for (uint64_t i = 0; i < self->standard.count; i++) {
        clear_pivot(self, row, i);
    }
    for (uint32_t i = 0; i < self->size && gs_run_ok(self->ring->run); i++) {
        if (!gs_number_is_zero(row[i])) {
            add_standard(self, monomial, i);
            return;
        }
    }
    GsPolynomial *element = new_element(self);
    if (element) {
        gs_polynomial_put(self->ring, element, monomial, 1);
        for (uint64_t i = self->standard.count; i-- > 0;) {
            gs_polynomial_push(self->ring, element,
                               (GsTerm){self->standard.items[i], 0, row[self->size + i]});
        }
    }
}

/* Lists the multiples of a standard monomial by one later variable whose divisors are standard. */
static void list_multiples(Interpolator *self, GsMonomial monomial, GsList *multiples)
{
    GsMonomials *table = &self->ring->monomials;
    uint16_t variables[GS_MAX_VARIABLES];
    uint32_t degree = gs_monomial_list(table, monomial, variables);
    uint64_t bits[GS_MONOMIAL_WORDS];
    memcpy(bits, gs_monomial_bits(table, monomial), table->set.words * sizeof *bits);
    for (uint32_t last = degree ? variables[degree - 1] + 1 : 0; last < table->variables; last++) {
        bool minimal = true;
        gs_bit_flip(bits, last);
        for (uint32_t i = 0; i < degree && minimal; i++) {
            gs_bit_flip(bits, variables[i]);
            uint32_t divisor = gs_set_find(&table->set, bits);
            minimal = divisor != GS_SET_NONE && table->notes[divisor].element;
            gs_bit_flip(bits, variables[i]);
        }
        if (minimal) {
            gs_list_push(multiples, table->run, gs_monomial_of(table, bits));
        }
        gs_bit_flip(bits, last);
    }
}

static int larger_lead_first(const void *a, const void *b, void *ring)
{
    return gs_term_compare(ring, ((const GsPolynomial *)a)->terms,
                           ((const GsPolynomial *)b)->terms);
}

bool gs_interpolate(GsCellRing *ring, const GsSet *points, GsWriting *text)
{
    GsRun *run = ring->run;
    Interpolator self = {.ring = ring, .points = points, .size = points->count};
    self.rows = gs_run_alloc(run, (self.size + UINT64_C(1)) * self.size, 2 * sizeof *self.rows);
    gs_run_phase(run, "intersecting", self.size);
    GsList next = {0};
    gs_list_push(&next, run, GS_MONOMIAL_ONE);
    while (next.count && gs_run_ok(run)) {
        uint64_t before = self.standard.count;
        gs_monomials_sort(&ring->monomials, next.items, next.count);
        while (next.count && gs_run_ok(run)) {
            uint64_t known = self.standard.count;
            place(&self, next.items[--next.count]);
            gs_run_advance(run, self.standard.count - known);
        }
        for (uint64_t i = before; i < self.standard.count && gs_run_advance(run, 0); i++) {
            list_multiples(&self, self.standard.items[i], &next);
        }
    }
    if (self.basis && gs_run_ok(run)) {
        gs_sort(self.basis, self.count, sizeof *self.basis, larger_lead_first, ring);
        for (uint64_t i = 0; i < self.count; i++) {
            gs_polynomial_write(ring, &self.basis[i], "", text);
            gs_writing_put(text, "\n");
        }
    }
    gs_polynomials_free(self.basis, self.count);
    gs_list_clear(&next);
    gs_list_clear(&self.standard);
    gs_list_clear(&self.pivots);
    gs_block_free(self.rows);
    return gs_run_ok(run);
}
