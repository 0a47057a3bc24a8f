/* A growing Groebner basis modulo the working prime, in the ring where every x^2 = x. */
#ifndef GS_ALGEBRA_BASIS_H
#define GS_ALGEBRA_BASIS_H

#include "constraints/algebra/list.h"
#include "constraints/algebra/modular/rows.h"
#include "constraints/algebra/monomials.h"

#define GS_NO_ELEMENT UINT32_MAX

typedef struct GsElement {
    GsMonomial lead;
    uint32_t length;
    uint32_t paired; /* its pairs up to this degree have been reduced */
    bool retired;    /* a later element's lead divides its own */
} GsElement;

typedef struct GsBasis {
    GsRun *run;
    GsMonomials monomials; /* a note's `element` is the one that it leads, plus one */
    GsRows rows;           /* monic, with the lead first */
    GsElement *elements;
    uint64_t element_capacity;
    uint32_t top_degree;
    uint32_t linear;   /* elements of degree 1 or 0 */
    uint64_t *clashes; /* for each variable, those whose product with it is an element */
    GsList *holders;   /* for each variable, the elements that have it in their lead */
    GsList divisors;   /* the result of gs_basis_divisors() */
    GsRows pending;    /* members of the ideal that have yet to be reduced */
} GsBasis;

bool gs_basis_init(GsBasis *basis, GsRun *run, uint32_t variables);
void gs_basis_clear(GsBasis *basis);

/* Adds a monic polynomial whose first term leads. No element's lead may divide that term. Elements
 * that it makes redundant become pending. */
void gs_basis_add(GsBasis *basis, GsRow polynomial);

/* Lists the elements whose leads divide `monomial`, and returns the shortest, or GS_NO_ELEMENT. */
uint32_t gs_basis_divisors(GsBasis *basis, GsMonomial monomial);

/* The lowest degree at which pairs may be left, or 0 if none are. */
uint32_t gs_basis_pair_degree(const GsBasis *basis);

/* Lists the products, as an element and a multiplier each, whose reduction settles the pairs of
 * that degree, and counts those pairs as done. */
bool gs_basis_take_pairs(GsBasis *basis, uint32_t degree, GsList *products);

#endif
