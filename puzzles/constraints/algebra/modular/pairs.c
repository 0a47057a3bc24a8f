/* The S-polynomials that must be reduced, one degree at a time.
 *
 * No queue of pairs is kept. For each least common multiple M, the elements that divide it form a
 * graph, joined where Buchberger's criteria settle their pair: the leads are coprime, their own
 * multiple is a proper divisor of M, both are monomials, or it was done before. One row from each
 * component is then enough. The pair of g with x^2 - x, for x in its lead, is x*g. */
#include "constraints/algebra/modular/basis.h"

#include <glib.h>

uint32_t gs_basis_pair_degree(const GsBasis *basis)
{
    uint32_t lowest = 0;
    for (uint32_t i = 0; i < basis->rows.count; i++) {
        const GsElement *element = &basis->elements[i];
        uint32_t degree = gs_monomial_degree(&basis->monomials, element->lead);
        uint32_t last = degree + MAX(basis->top_degree, 2) - 1;
        if (!element->retired && element->paired < last &&
            (lowest == 0 || element->paired + 1 < lowest)) {
            lowest = element->paired + 1;
        }
    }
    return lowest;
}

static void add_product(GsBasis *basis, GsList *products, uint32_t element, GsMonomial multiplier)
{
    gs_list_push(products, basis->run, element);
    gs_list_push(products, basis->run, multiplier);
}

static bool settled(const GsBasis *basis, uint32_t a, uint32_t b, uint32_t degree)
{
    const GsMonomials *table = &basis->monomials;
    const GsElement *x = &basis->elements[a];
    const GsElement *y = &basis->elements[b];
    return (x->length == 1 && y->length == 1) || (x->paired >= degree && y->paired >= degree) ||
           gs_monomial_degree(table, x->lead) + gs_monomial_degree(table, y->lead) == degree ||
           gs_monomial_union_degree(table, x->lead, y->lead) != degree;
}

/* Lists the multiples of this degree that an element forms with others, unless they have a slot. */
static void list_multiples(GsBasis *basis, uint32_t index, uint32_t degree, GsList *multiples,
                           GsList *products)
{
    GsMonomials *table = &basis->monomials;
    const GsElement *element = &basis->elements[index];
    uint16_t variables[GS_MAX_VARIABLES];
    uint32_t count = gs_monomial_list(table, element->lead, variables);
    for (uint32_t v = 0; v < count; v++) {
        if (degree == count + 1 && element->length > 1) {
            add_product(basis, products, index, gs_monomial_variable(variables[v]));
        }
        const GsList *holders = &basis->holders[variables[v]];
        for (uint64_t i = 0; i < holders->count; i++) {
            const GsElement *other = &basis->elements[holders->items[i]];
            bool its_turn = other->paired < degree && holders->items[i] >= index;
            if (other->retired || its_turn || settled(basis, index, holders->items[i], degree)) {
                continue;
            }
            GsMonomial multiple = gs_monomial_union(table, element->lead, other->lead);
            if (!table->notes[multiple].slot && gs_list_push(multiples, basis->run, multiple)) {
                table->notes[multiple].slot = 1;
            }
        }
    }
}

/* Moves the component of the divisor at `start` to follow it, and returns where that ends. */
static uint64_t gather_component(GsBasis *basis, uint64_t start, uint32_t degree)
{
    uint32_t *items = basis->divisors.items;
    uint64_t end = start + 1;
    for (uint64_t i = start; i < end; i++) {
        for (uint64_t j = end; j < basis->divisors.count; j++) {
            if (settled(basis, items[i], items[j], degree)) {
                uint32_t joined = items[j];
                items[j] = items[end];
                items[end++] = joined;
            }
        }
    }
    return end;
}

/* The matrix will reduce by the shortest divisor, so its component needs no row. */
static void add_components(GsBasis *basis, GsMonomial multiple, uint32_t degree, GsList *products)
{
    uint32_t reducer = gs_basis_divisors(basis, multiple);
    for (uint64_t start = 0, end = 0; start < basis->divisors.count; start = end) {
        end = gather_component(basis, start, degree);
        uint32_t best = basis->divisors.items[start];
        for (uint64_t i = start + 1; i < end; i++) {
            uint32_t index = basis->divisors.items[i];
            if (index == reducer || basis->elements[index].length < basis->elements[best].length) {
                best = index;
            }
        }
        if (best != reducer) {
            add_product(
                basis, products, best,
                gs_monomial_without(&basis->monomials, multiple, basis->elements[best].lead));
        }
    }
}

bool gs_basis_take_pairs(GsBasis *basis, uint32_t degree, GsList *products)
{
    GsList multiples = {0};
    for (uint32_t i = 0; i < basis->rows.count && (i % 64 || gs_run_advance(basis->run, 0)); i++) {
        if (!basis->elements[i].retired && basis->elements[i].paired < degree) {
            list_multiples(basis, i, degree, &multiples, products);
        }
    }
    for (uint64_t i = 0; i < multiples.count && (i % 1024 || gs_run_advance(basis->run, 0)); i++) {
        basis->monomials.notes[multiples.items[i]].slot = 0;
        add_components(basis, multiples.items[i], degree, products);
    }
    for (uint32_t i = 0; i < basis->rows.count; i++) {
        basis->elements[i].paired = MAX(basis->elements[i].paired, degree);
    }
    gs_list_clear(&multiples);
    return gs_run_ok(basis->run);
}
