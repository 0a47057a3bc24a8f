/* Exact polynomials. */
#include "constraints/algebra/polynomial.h"

#include "platform/platform.h"

#include <stdlib.h>

enum { TERMS_A_TICK = 4096 };

bool gs_cell_ring_init(GsCellRing *ring, GsRun *run, const GsPuzzle *puzzle, bool signs,
                       uint32_t prime)
{
    *ring = (GsCellRing){run, puzzle, signs, {.run = run, .prime = prime}, {0}};
    if (puzzle->cells > GS_MAX_VARIABLES) {
        return gs_run_fail(run, GS_ERROR_UNSUPPORTED,
                           "%u cells are too many for the algebra; the most is %d", puzzle->cells,
                           GS_MAX_VARIABLES);
    }
    return gs_monomials_init(&ring->monomials, run, puzzle->cells);
}

void gs_cell_ring_clear(GsCellRing *ring)
{
    gs_monomials_clear(&ring->monomials);
    gs_field_clear(&ring->field);
}

void gs_polynomial_clear(GsPolynomial *polynomial)
{
    gs_block_free(polynomial->terms);
    *polynomial = (GsPolynomial){0};
}

void gs_polynomials_free(GsPolynomial *polynomials, uint64_t count)
{
    for (uint64_t i = 0; polynomials && i < count; i++) {
        gs_polynomial_clear(&polynomials[i]);
    }
    gs_block_free(polynomials);
}

void gs_polynomial_push(GsCellRing *ring, GsPolynomial *to, GsTerm term)
{
    if (!gs_number_is_zero(term.coefficient) &&
        gs_run_reserve(ring->run, &to->terms, &to->capacity, to->count + 1, sizeof term)) {
        to->terms[to->count++] = term;
    }
}

void gs_polynomial_put(GsCellRing *ring, GsPolynomial *to, GsMonomial monomial, int32_t coefficient)
{
    gs_polynomial_push(ring, to, (GsTerm){monomial, 0, gs_number_of(&ring->field, coefficient)});
}

void gs_polynomial_put_square(GsCellRing *ring, GsPolynomial *to, uint32_t cell)
{
    GsMonomial variable = gs_monomial_variable(cell);
    gs_polynomial_push(ring, to, (GsTerm){variable, variable, GS_ONE});
    gs_polynomial_put(ring, to, ring->signs ? GS_MONOMIAL_ONE : variable, -1);
}

static int power(const GsMonomials *table, const GsTerm *term, uint32_t variable)
{
    return gs_bit(gs_monomial_bits(table, term->monomial), variable) +
           gs_bit(gs_monomial_bits(table, term->squared), variable);
}

int gs_term_compare(const GsCellRing *ring, const GsTerm *a, const GsTerm *b)
{
    const GsMonomials *table = &ring->monomials;
    if (a->squared == GS_MONOMIAL_ONE && b->squared == GS_MONOMIAL_ONE) {
        return gs_monomial_compare(table, a->monomial, b->monomial);
    }
    const GsMonomialNote *notes = table->notes;
    int difference = notes[b->monomial].degree + notes[b->squared].degree -
                     notes[a->monomial].degree - notes[a->squared].degree;
    for (uint32_t i = table->set.words; difference == 0 && i-- > 0;) {
        uint64_t differ =
            (gs_monomial_bits(table, a->monomial)[i] ^ gs_monomial_bits(table, b->monomial)[i]) |
            (gs_monomial_bits(table, a->squared)[i] ^ gs_monomial_bits(table, b->squared)[i]);
        if (differ) {
            uint32_t last = i * 64 + 63 - __builtin_clzll(differ);
            difference = power(table, a, last) - power(table, b, last);
        }
    }
    return difference;
}

static int compare(const void *a, const void *b, void *ring)
{
    return gs_term_compare(ring, a, b);
}

void gs_polynomial_tidy(GsCellRing *ring, GsPolynomial *polynomial)
{
    GsTerm *terms = polynomial->terms;
    if (polynomial->count < 2 || !gs_run_ok(ring->run)) {
        return;
    }
    gs_sort(terms, polynomial->count, sizeof *terms, compare, ring);
    uint64_t kept = 0;
    for (uint64_t i = 0; i < polynomial->count;) {
        GsTerm sum = terms[i];
        while (++i < polynomial->count && terms[i].monomial == sum.monomial &&
               terms[i].squared == sum.squared) {
            sum.coefficient = gs_number_add(&ring->field, sum.coefficient, terms[i].coefficient);
        }
        terms[kept] = sum;
        kept += !gs_number_is_zero(sum.coefficient);
    }
    polynomial->count = kept;
}

void gs_polynomial_scale(GsCellRing *ring, GsPolynomial *polynomial, GsNumber factor)
{
    for (uint64_t i = 0; i < polynomial->count; i++) {
        GsNumber *coefficient = &polynomial->terms[i].coefficient;
        *coefficient = gs_number_times(&ring->field, *coefficient, factor);
    }
}

void gs_polynomial_add(GsCellRing *ring, GsPolynomial *to, const GsPolynomial *a)
{
    for (uint64_t i = 0; i < a->count; i++) {
        gs_polynomial_push(ring, to, a->terms[i]);
    }
    gs_polynomial_tidy(ring, to);
}

void gs_polynomial_add_product(GsCellRing *ring, GsPolynomial *to, const GsPolynomial *a,
                               const GsPolynomial *b)
{
    uint64_t done = 0;
    for (uint64_t i = 0; i < a->count; i++) {
        for (uint64_t j = 0; j < b->count; j++) {
            if (++done % TERMS_A_TICK == 0 && !gs_run_advance(ring->run, 0)) {
                return;
            }
            GsTerm x = a->terms[i];
            GsTerm y = b->terms[j];
            x.monomial = ring->signs ? gs_monomial_either(&ring->monomials, x.monomial, y.monomial)
                                     : gs_monomial_union(&ring->monomials, x.monomial, y.monomial);
            x.coefficient = gs_number_times(&ring->field, x.coefficient, y.coefficient);
            gs_polynomial_push(ring, to, x);
        }
    }
    gs_polynomial_tidy(ring, to);
}

void gs_polynomial_multiply(GsCellRing *ring, GsPolynomial *polynomial, const GsPolynomial *by)
{
    GsPolynomial product = {0};
    gs_polynomial_add_product(ring, &product, polynomial, by);
    gs_polynomial_clear(polynomial);
    *polynomial = product;
}

void gs_polynomial_require(GsCellRing *ring, GsPolynomial *polynomial, GsLiteral literal)
{
    int32_t root = gs_cell_value(ring, literal < 0);
    GsTerm terms[] = {
        {gs_monomial_variable(gs_literal_cell(literal)), 0, GS_ONE},
        {GS_MONOMIAL_ONE, 0, gs_number_of(&ring->field, -root)},
    };
    gs_polynomial_multiply(ring, polynomial, &(GsPolynomial){terms, root ? 2 : 1, 0});
}

void gs_polynomial_restrict(GsCellRing *ring, GsPolynomial *polynomial, GsLiteral literal,
                            GsPolynomial *quotient)
{
    uint32_t cell = gs_literal_cell(literal);
    GsNumber value = gs_number_of(&ring->field, gs_cell_value(ring, literal >= 0));
    uint64_t kept = 0;
    bool changed = false;
    for (uint64_t i = 0; i < polynomial->count; i++) {
        GsTerm term = polynomial->terms[i];
        if (gs_bit(gs_monomial_bits(&ring->monomials, term.monomial), cell)) {
            changed = true;
            term.monomial =
                gs_monomial_without(&ring->monomials, term.monomial, gs_monomial_variable(cell));
            if (quotient) {
                gs_polynomial_push(ring, quotient, term);
            }
            term.coefficient = gs_number_times(&ring->field, term.coefficient, value);
        }
        polynomial->terms[kept] = term;
        kept += !gs_number_is_zero(term.coefficient);
    }
    polynomial->count = kept;
    if (changed) {
        gs_polynomial_tidy(ring, polynomial);
    }
}

static void write_term(const GsCellRing *ring, const GsTerm *term, bool first, const char *suffix,
                       GsWriting *text)
{
    uint16_t variables[GS_MAX_VARIABLES];
    uint32_t degree = gs_monomial_list(&ring->monomials, term->monomial, variables);
    uint64_t start = text->length;
    int64_t integer = 0;
    if (degree && gs_number_integer(&ring->field, term->coefficient, &integer) &&
        llabs(integer) == 1) {
        gs_writing_put(text, integer < 0 ? "-" : "+");
    } else {
        gs_number_write(&ring->field, term->coefficient, text);
        gs_writing_put(text, degree ? "*" : "");
    }
    if (first && text->length > start && text->bytes[start] == '+') {
        memmove(text->bytes + start, text->bytes + start + 1, text->length-- - start);
    }
    for (uint32_t i = 0; i < degree; i++) {
        char name[GS_CELL_NAME_BYTES];
        gs_writing_put(text, i ? "*" : "");
        gs_writing_put(text, gs_puzzle_cell_name(ring->puzzle, variables[i], name));
        gs_writing_put(text, suffix);
        gs_writing_put(text, power(&ring->monomials, term, variables[i]) == 2 ? "^2" : "");
    }
}

void gs_polynomial_write(const GsCellRing *ring, const GsPolynomial *polynomial, const char *suffix,
                         GsWriting *text)
{
    gs_writing_put(text, polynomial->count ? "" : "0");
    for (uint64_t i = 0; i < polynomial->count; i++) {
        if (i % TERMS_A_TICK == 0 && !gs_run_advance(ring->run, 0)) {
            return;
        }
        write_term(ring, &polynomial->terms[i], i == 0, suffix, text);
    }
}
