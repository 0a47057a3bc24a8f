/* An identity claim = sum g*f under construction.
 *
 * The caller need only get it right modulo the squares, and modulo the generators that are products
 * of two variables. Their multipliers are worked out from what is left over. */
#ifndef GS_ALGEBRA_IDENTITY_H
#define GS_ALGEBRA_IDENTITY_H

#include "constraints/algebra/generators.h"
#include "constraints/algebra/list.h"

typedef struct GsIdentity {
    GsCellRing *ring;
    const GsGenerators *generators;
    uint64_t *clashes; /* for each variable, those whose product with it is a generator */
    /* The f are numbered: a square for each cell, the generators, and then earlier claims. */
    GsPolynomial *multipliers; /* not tidy */
    GsPolynomial *claims;      /* filled by the caller, for those that have a multiplier */
    uint32_t first_claim, claim_count;
    GsList used; /* the f that have been given a multiplier, in any order */
    bool *is_used;
} GsIdentity;

/* Clear it in any case. */
bool gs_identity_init(GsIdentity *identity, GsCellRing *ring, const GsGenerators *generators,
                      uint32_t claim_count);
void gs_identity_clear(GsIdentity *identity);

/* Drops the terms that a generator divides once they are multiplied by `beside`. */
void gs_identity_prune(GsIdentity *identity, GsPolynomial *polynomial, GsMonomial beside);

/* Adds to the multiplier of f number `index`. */
void gs_identity_add(GsIdentity *identity, uint32_t index, const GsPolynomial *multiplier);

/* Writes it, and empties the multipliers for the next one. */
bool gs_identity_write(GsIdentity *identity, const GsPolynomial *claim, GsWriting *text);

#endif
