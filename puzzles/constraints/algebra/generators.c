/* The generators of a puzzle's ideal. */
#include "constraints/algebra/generators.h"

#include <glib.h>

enum { MOST_TERMS = 1 << 16 };

static bool has_products(const GsConstraint *constraint, bool signs)
{
    return !signs && constraint->hi == 1 && constraint->lo <= 1;
}

static bool is_prime(uint32_t number)
{
    for (uint64_t divisor = 2; divisor * divisor <= number; divisor++) {
        if (number % divisor == 0) {
            return false;
        }
    }
    return number > 1;
}

/* The largest difference between a count that the constraint allows and one that it does not. */
static uint32_t widest_gap(const GsConstraint *constraint)
{
    uint32_t above = constraint->hi < constraint->count ? constraint->count - constraint->lo : 0;
    return constraint->lo > constraint->hi ? 0 : MAX(above, constraint->lo ? constraint->hi : 0);
}

bool gs_generators_check_field(const GsPuzzle *puzzle, GsRun *run, bool signs, uint32_t prime)
{
    if (prime == 0) {
        return true;
    }
    if (!is_prime(prime)) {
        return gs_run_fail(run, GS_ERROR_INPUT,
                           "%u is not a prime, so the integers modulo %u are not a field; use Q or "
                           "a prime such as 32003",
                           prime, prime);
    }
    GsConstraint worst = {0};
    for (uint32_t i = 0; i < puzzle->constraint_count; i++) {
        const GsConstraint *constraint = &puzzle->constraints[i];
        if (!has_products(constraint, signs) && widest_gap(constraint) > widest_gap(&worst)) {
            worst = *constraint;
        }
    }
    uint32_t gap = MAX(widest_gap(&worst), 2);
    if (prime == 2) {
        return gs_run_fail(run, GS_ERROR_INPUT,
                           "the model is wrong in characteristic 2, where 1 = -1 and a sum tells "
                           "only its parity; use Q or a prime greater than %u",
                           gap);
    }
    if (prime <= gap) {
        bool above = worst.hi < worst.count && worst.lo + prime <= worst.count;
        uint32_t wrong =
            above ? MAX(worst.lo + prime, worst.hi + 1) : MIN(worst.hi - prime, worst.lo - 1);
        return gs_run_fail(run, GS_ERROR_INPUT,
                           "the model is wrong in characteristic %u, where a sum cannot tell %u of "
                           "%u cells, which is allowed, from %u, which is not; use Q or a prime "
                           "greater than %u",
                           prime, above ? wrong - prime : wrong + prime, worst.count, wrong, gap);
    }
    return true;
}

/* At most the terms of a symmetric polynomial of this degree. */
static double count_terms(uint32_t variables, uint32_t degree)
{
    double terms = 1;
    double choices = 1;
    for (uint32_t k = 1; k <= degree && terms <= MOST_TERMS; k++) {
        choices = choices * (variables - k + 1) / k;
        terms += choices;
    }
    return terms;
}

/* Multiplies by a constant times (s - allowed). */
static void allow_count(GsCellRing *ring, GsGenerator *generator, uint32_t allowed)
{
    const GsLiteral *literals = gs_generator_literals(generator);
    GsPolynomial factor = {0};
    int32_t constant = ring->signs ? (int32_t)(generator->count - 2 * allowed) : -(int32_t)allowed;
    for (uint32_t i = 0; i < generator->count; i++) {
        gs_polynomial_put(ring, &factor, gs_monomial_variable(gs_literal_cell(literals[i])),
                          literals[i] < 0 ? -1 : 1);
        constant += literals[i] < 0 && !ring->signs;
    }
    gs_polynomial_put(ring, &factor, GS_MONOMIAL_ONE, constant);
    gs_polynomial_multiply(ring, &generator->polynomial, &factor);
    gs_polynomial_clear(&factor);
}

/* Appends a generator whose polynomial is 1 so far. */
static GsGenerator *append(GsGenerators *generators, GsCellRing *ring, GsGenerator generator)
{
    if ((generators->count % 256 == 0 && !gs_run_advance(ring->run, 0)) ||
        !gs_run_reserve(ring->run, &generators->items, &generators->capacity, generators->count + 1,
                        sizeof generator)) {
        return NULL;
    }
    gs_polynomial_put(ring, &generator.polynomial, GS_MONOMIAL_ONE, 1);
    generators->items[generators->count] = generator;
    return &generators->items[generators->count++];
}

static void add_sum(GsGenerators *generators, GsCellRing *ring, const GsConstraint *constraint)
{
    uint32_t lo = constraint->lo;
    uint32_t hi = constraint->hi;
    if (lo <= hi && count_terms(constraint->count, hi - lo + 1) > MOST_TERMS) {
        gs_run_fail(ring->run, GS_ERROR_UNSUPPORTED,
                    "\"between %u and %u of %u\" is too wide for the algebra: its polynomial has "
                    "more than %d terms",
                    lo, hi, constraint->count, MOST_TERMS);
        return;
    }
    /* Beside the products, the sum need only be right about too few, as it is in any field. */
    GsGenerator *generator =
        append(generators, ring,
               (GsGenerator){.borrowed = gs_constraint_literals(ring->puzzle, constraint),
                             .count = constraint->count,
                             .lo = lo,
                             .hi = has_products(constraint, ring->signs) ? constraint->count : hi});
    for (uint32_t allowed = lo; generator && allowed <= hi; allowed++) {
        allow_count(ring, generator, allowed);
    }
    if (generator && gs_run_ok(ring->run)) {
        GsNumber lead = generator->polynomial.terms[0].coefficient;
        gs_polynomial_scale(ring, &generator->polynomial, gs_number_invert(&ring->field, lead));
    }
}

/* The product that says that one or two literals are not all true. */
static void add_product(GsGenerators *generators, GsCellRing *ring, GsLiteral a, GsLiteral b)
{
    uint32_t count = a == b ? 1 : 2;
    GsGenerator *generator =
        append(generators, ring, (GsGenerator){.own = {a, b}, .count = count, .hi = count - 1});
    if (!generator || !gs_run_ok(ring->run)) {
        return;
    }
    if (!ring->signs && a >= 0 && b >= 0) {
        generator->polynomial.terms[0].monomial =
            gs_monomial_union(&ring->monomials, gs_monomial_variable(a), gs_monomial_variable(b));
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        gs_polynomial_require(ring, &generator->polynomial, generator->own[i]);
    }
}

static uint32_t literal_number(GsLiteral literal)
{
    return 2 * gs_literal_cell(literal) + (literal < 0);
}

static void add_products(GsGenerators *generators, GsCellRing *ring)
{
    const GsPuzzle *puzzle = ring->puzzle;
    uint32_t side = 2 * puzzle->cells;
    uint64_t *seen = gs_run_alloc(ring->run, side * side / 64 + 1, sizeof *seen);
    for (uint32_t c = 0; c < puzzle->constraint_count && gs_run_ok(ring->run); c++) {
        const GsConstraint *constraint = &puzzle->constraints[c];
        const GsLiteral *literals = gs_constraint_literals(puzzle, constraint);
        uint32_t count = has_products(constraint, ring->signs) ? constraint->count : 0;
        for (uint32_t i = 0; i < count && (i % 64 != 63 || gs_run_advance(ring->run, 0)); i++) {
            for (uint32_t j = i + 1; j < count && gs_run_ok(ring->run); j++) {
                uint32_t a = literal_number(literals[i]);
                uint32_t b = literal_number(literals[j]);
                uint32_t pair = MIN(a, b) * side + MAX(a, b);
                if (!gs_bit(seen, pair)) {
                    gs_bit_set(seen, pair);
                    add_product(generators, ring, literals[i], literals[j]);
                }
            }
        }
    }
    gs_block_free(seen);
}

bool gs_generators_build(GsGenerators *generators, GsCellRing *ring)
{
    const GsPuzzle *puzzle = ring->puzzle;
    for (uint32_t i = 0; i < puzzle->constraint_count && gs_run_ok(ring->run); i++) {
        const GsConstraint *constraint = &puzzle->constraints[i];
        bool needless = constraint->lo == 0 && (constraint->hi == constraint->count ||
                                                has_products(constraint, ring->signs));
        if (!needless) {
            add_sum(generators, ring, constraint);
        }
    }
    add_products(generators, ring);
    for (GsLiteral cell = 0; cell < (GsLiteral)puzzle->cells && gs_run_ok(ring->run); cell++) {
        if (puzzle->marks[cell] != GS_MARK_OPEN) {
            GsLiteral wrong = puzzle->marks[cell] == GS_MARK_TRUE ? ~cell : cell;
            add_product(generators, ring, wrong, wrong);
        }
    }
    return gs_run_ok(ring->run);
}

void gs_generators_clear(GsGenerators *generators)
{
    for (uint64_t i = 0; i < generators->count; i++) {
        gs_polynomial_clear(&generators->items[i].polynomial);
    }
    gs_block_free(generators->items);
    *generators = (GsGenerators){0};
}

void gs_generators_write(const GsGenerators *generators, GsCellRing *ring, const char *suffix,
                         const char *separator, GsWriting *text)
{
    GsPolynomial square = {0};
    for (uint32_t cell = 0; cell < ring->puzzle->cells; cell++) {
        square.count = 0;
        gs_polynomial_put_square(ring, &square, cell);
        gs_polynomial_write(ring, &square, suffix, text);
        gs_writing_put(text, separator);
    }
    gs_polynomial_clear(&square);
    for (uint64_t i = 0; i < generators->count && gs_run_ok(ring->run); i++) {
        gs_polynomial_write(ring, &generators->items[i].polynomial, suffix, text);
        gs_writing_put(text, separator);
    }
}
