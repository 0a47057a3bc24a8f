/* Completing and writing an identity. A generator's monomial notes its number among the f. */
#include "constraints/algebra/certificate/identity.h"

#include <stdlib.h>

static bool is_clash(const GsCellRing *ring, const GsPolynomial *polynomial)
{
    return polynomial->count == 1 &&
           gs_monomial_degree(&ring->monomials, polynomial->terms[0].monomial) == 2;
}

bool gs_identity_init(GsIdentity *identity, GsCellRing *ring, const GsGenerators *generators,
                      uint32_t claim_count)
{
    uint32_t cells = ring->puzzle->cells;
    uint32_t words = ring->monomials.set.words;
    uint32_t first_claim = cells + generators->count;
    *identity = (GsIdentity){
        .ring = ring,
        .generators = generators,
        .clashes = gs_run_alloc(ring->run, cells, words * sizeof(uint64_t)),
        .multipliers = gs_run_alloc(ring->run, first_claim + claim_count, sizeof(GsPolynomial)),
        .claims = gs_run_alloc(ring->run, claim_count, sizeof(GsPolynomial)),
        .is_used = gs_run_alloc(ring->run, first_claim + claim_count, sizeof(bool)),
        .first_claim = first_claim,
        .claim_count = claim_count,
    };
    for (uint32_t i = 0; i < generators->count && gs_run_ok(ring->run); i++) {
        const GsPolynomial *polynomial = &generators->items[i].polynomial;
        if (is_clash(ring, polynomial)) {
            GsMonomialNote *note = &ring->monomials.notes[polynomial->terms[0].monomial];
            note->element = cells + i;
            gs_bit_set(identity->clashes + (size_t)note->first * words, note->last);
        }
    }
    return gs_run_ok(ring->run);
}

void gs_identity_clear(GsIdentity *identity)
{
    gs_block_free(identity->clashes);
    gs_block_free(identity->is_used);
    gs_polynomials_free(identity->multipliers, identity->first_claim + identity->claim_count);
    gs_polynomials_free(identity->claims, identity->claim_count);
    gs_list_clear(&identity->used);
}

/* A generator that divides the monomial, or 1. */
static GsMonomial find_clash(GsIdentity *identity, GsMonomial monomial)
{
    GsMonomials *table = &identity->ring->monomials;
    uint16_t variables[GS_MAX_VARIABLES];
    uint32_t degree = gs_monomial_list(table, monomial, variables);
    for (uint32_t i = 0; i < degree; i++) {
        const uint64_t *clashes = identity->clashes + (size_t)variables[i] * table->set.words;
        for (uint32_t j = i + 1; j < degree; j++) {
            if (gs_bit(clashes, variables[j])) {
                return gs_monomial_union(table, gs_monomial_variable(variables[i]),
                                         gs_monomial_variable(variables[j]));
            }
        }
    }
    return GS_MONOMIAL_ONE;
}

void gs_identity_prune(GsIdentity *identity, GsPolynomial *polynomial, GsMonomial beside)
{
    GsCellRing *ring = identity->ring;
    uint64_t kept = 0;
    for (uint64_t i = 0; i < polynomial->count; i++) {
        GsTerm term = polynomial->terms[i];
        polynomial->terms[kept] = term;
        kept += ring->signs ||
                find_clash(identity, gs_monomial_union(&ring->monomials, term.monomial, beside)) ==
                    GS_MONOMIAL_ONE;
    }
    polynomial->count = kept;
}

static void add_term(GsIdentity *identity, uint32_t index, GsTerm term)
{
    if (!identity->is_used[index]) {
        identity->is_used[index] = gs_list_push(&identity->used, identity->ring->run, index);
    }
    gs_polynomial_push(identity->ring, &identity->multipliers[index], term);
}

void gs_identity_add(GsIdentity *identity, uint32_t index, const GsPolynomial *multiplier)
{
    for (uint64_t i = 0; i < multiplier->count; i++) {
        add_term(identity, index, multiplier->terms[i]);
    }
}

/* Subtracts a product of terms from `rest`, trading its squares away one at a time. */
static void subtract_product(GsIdentity *identity, GsTerm a, GsTerm b, GsPolynomial *rest)
{
    GsCellRing *ring = identity->ring;
    GsMonomials *table = &ring->monomials;
    GsNumber product = gs_number_times(&ring->field, a.coefficient, b.coefficient);
    GsTerm term = {gs_monomial_union(table, a.monomial, b.monomial),
                   gs_monomial_common(table, a.monomial, b.monomial),
                   gs_number_negate(&ring->field, product)};
    while (term.squared != GS_MONOMIAL_ONE && gs_run_ok(ring->run)) {
        uint32_t cell = table->notes[term.squared].first;
        GsMonomial others = gs_monomial_without(table, term.monomial, gs_monomial_variable(cell));
        term.squared = gs_monomial_without(table, term.squared, gs_monomial_variable(cell));
        add_term(identity, cell, (GsTerm){others, term.squared, term.coefficient});
        term.monomial = ring->signs ? others : term.monomial;
    }
    gs_polynomial_push(ring, rest, term);
}

static const GsPolynomial *member(const GsIdentity *identity, uint32_t index)
{
    return index < identity->first_claim
               ? &identity->generators->items[index - identity->ring->puzzle->cells].polynomial
               : &identity->claims[index - identity->first_claim];
}

static void balance(GsIdentity *identity, const GsPolynomial *claim)
{
    GsCellRing *ring = identity->ring;
    GsPolynomial rest = {0};
    gs_polynomial_add(ring, &rest, claim);
    for (uint64_t u = 0, count = identity->used.count; u < count && gs_run_ok(ring->run); u++) {
        GsPolynomial *g = &identity->multipliers[identity->used.items[u]];
        const GsPolynomial *f = member(identity, identity->used.items[u]);
        gs_polynomial_tidy(ring, g);
        for (uint64_t i = 0; i < g->count && (i % 64 || gs_run_advance(ring->run, 0)); i++) {
            for (uint64_t j = 0; j < f->count; j++) {
                subtract_product(identity, g->terms[i], f->terms[j], &rest);
            }
        }
    }
    gs_polynomial_tidy(ring, &rest);
    for (uint64_t i = 0; i < rest.count && gs_run_ok(ring->run); i++) {
        GsTerm term = rest.terms[i];
        GsMonomial clash = find_clash(identity, term.monomial);
        if (clash != GS_MONOMIAL_ONE) {
            term.monomial = gs_monomial_without(&ring->monomials, term.monomial, clash);
            add_term(identity, ring->monomials.notes[clash].element, term);
        }
    }
    gs_polynomial_clear(&rest);
}

static int rising(const void *a, const void *b)
{
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

bool gs_identity_write(GsIdentity *identity, const GsPolynomial *claim, GsWriting *text)
{
    GsCellRing *ring = identity->ring;
    GsList *used = &identity->used;
    balance(identity, claim);
    gs_writing_put(text, "claim: ");
    gs_polynomial_write(ring, claim, "", text);
    if (used->count) {
        qsort(used->items, used->count, sizeof *used->items, rising);
    }
    GsPolynomial square = {0};
    const char *sign = "\n= (";
    for (uint64_t u = 0; u < used->count; u++) {
        uint32_t index = used->items[u];
        GsPolynomial *g = &identity->multipliers[index];
        gs_polynomial_tidy(ring, g);
        square.count = 0;
        if (index < ring->puzzle->cells) {
            gs_polynomial_put_square(ring, &square, index);
        }
        if (g->count && gs_run_ok(ring->run)) {
            gs_writing_put(text, sign);
            gs_polynomial_write(ring, g, "", text);
            gs_writing_put(text, ")*(");
            gs_polynomial_write(ring, square.count ? &square : member(identity, index), "", text);
            gs_writing_put(text, ")");
            sign = "\n+ (";
        }
        gs_polynomial_clear(g);
        identity->is_used[index] = false;
    }
    gs_writing_put(text, "\n");
    gs_polynomial_clear(&square);
    used->count = 0;
    return gs_run_ok(ring->run);
}
