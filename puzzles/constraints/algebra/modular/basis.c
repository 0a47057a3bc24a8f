/* The elements of a basis, and finding those that divide a monomial. */
#include "constraints/algebra/modular/basis.h"

#include <glib.h>

bool gs_basis_init(GsBasis *basis, GsRun *run, uint32_t variables)
{
    *basis = (GsBasis){.run = run};
    if (!gs_monomials_init(&basis->monomials, run, variables)) {
        return false;
    }
    basis->clashes = gs_run_alloc(run, variables, basis->monomials.set.words * sizeof(uint64_t));
    basis->holders = gs_run_alloc(run, variables, sizeof *basis->holders);
    return gs_run_ok(run);
}

void gs_basis_clear(GsBasis *basis)
{
    gs_lists_free(basis->holders, basis->monomials.variables);
    gs_monomials_clear(&basis->monomials);
    gs_rows_clear(&basis->rows);
    gs_rows_clear(&basis->pending);
    gs_list_clear(&basis->divisors);
    gs_block_free(basis->elements);
    gs_block_free(basis->clashes);
}

static void retire_multiples(GsBasis *basis, GsMonomial lead)
{
    GsMonomials *table = &basis->monomials;
    const GsList *holders = &basis->holders[table->notes[lead].first];
    for (uint64_t i = 0; i < holders->count; i++) {
        GsElement *element = &basis->elements[holders->items[i]];
        if (!element->retired &&
            gs_monomial_within(table, lead, gs_monomial_bits(table, element->lead))) {
            element->retired = true;
            table->notes[element->lead].element = 0;
            gs_rows_add(&basis->pending, basis->run, gs_rows_get(&basis->rows, holders->items[i]));
        }
    }
}

void gs_basis_add(GsBasis *basis, GsRow polynomial)
{
    GsMonomials *table = &basis->monomials;
    GsMonomial lead = polynomial.entries[0].at;
    uint16_t variables[GS_MAX_VARIABLES];
    uint32_t degree = gs_monomial_list(table, lead, variables);
    uint32_t index = basis->rows.count;
    if (!gs_run_reserve(basis->run, &basis->elements, &basis->element_capacity, index + 1,
                        sizeof *basis->elements) ||
        !gs_rows_add(&basis->rows, basis->run, polynomial)) {
        return;
    }
    if (degree > 0 && degree < basis->top_degree) {
        retire_multiples(basis, lead);
    }
    basis->elements[index] = (GsElement){lead, polynomial.count, degree, false};
    table->notes[lead].element = index + 1;
    basis->top_degree = MAX(basis->top_degree, degree);
    basis->linear += degree <= 1;
    for (uint32_t i = 0; i < degree; i++) {
        gs_list_push(&basis->holders[variables[i]], basis->run, index);
        if (degree == 2 && polynomial.count == 1) {
            gs_bit_set(basis->clashes + (size_t)variables[i] * table->set.words, variables[1 - i]);
        }
    }
}

/* Looks up every divisor, in Gray-code order. */
static void try_divisors(GsBasis *basis, const uint16_t *variables, uint32_t degree)
{
    const GsMonomials *table = &basis->monomials;
    uint64_t bits[GS_MONOMIAL_WORDS];
    for (uint32_t i = 0; i < table->set.words; i++) {
        bits[i] = 0;
    }
    uint32_t size = 0;
    for (uint32_t step = 1; step < 1U << degree; step++) {
        uint32_t variable = variables[__builtin_ctz(step)];
        gs_bit_flip(bits, variable);
        size += gs_bit(bits, variable) ? 1 : -1;
        uint32_t divisor = size <= basis->top_degree ? gs_set_find(&table->set, bits) : GS_SET_NONE;
        if (divisor != GS_SET_NONE && table->notes[divisor].element) {
            gs_list_push(&basis->divisors, basis->run, table->notes[divisor].element - 1);
        }
    }
}

static void try_elements(GsBasis *basis, GsMonomial monomial)
{
    const uint64_t *bits = gs_monomial_bits(&basis->monomials, monomial);
    for (uint32_t i = 0; i < basis->rows.count; i++) {
        const GsElement *element = &basis->elements[i];
        if (!element->retired && gs_monomial_within(&basis->monomials, element->lead, bits)) {
            gs_list_push(&basis->divisors, basis->run, i);
        }
    }
}

uint32_t gs_basis_divisors(GsBasis *basis, GsMonomial monomial)
{
    uint16_t variables[GS_MAX_VARIABLES];
    uint32_t degree = gs_monomial_list(&basis->monomials, monomial, variables);
    basis->divisors.count = 0;
    if (degree < 24 && 4U << degree < basis->rows.count) {
        try_divisors(basis, variables, degree);
    } else {
        try_elements(basis, monomial);
    }
    uint32_t best = GS_NO_ELEMENT;
    for (uint64_t i = 0; i < basis->divisors.count; i++) {
        uint32_t index = basis->divisors.items[i];
        if (best == GS_NO_ELEMENT || basis->elements[index].length < basis->elements[best].length) {
            best = index;
        }
    }
    return best;
}
