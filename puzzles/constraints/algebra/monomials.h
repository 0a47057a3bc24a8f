/* Square-free monomials: bitsets of variables, each stored once and known by its number.
 *
 * Here and throughout the algebra a failure is kept by the run. A function that cannot allocate
 * returns a harmless value, and its caller's loops end at their next gs_run_ok(). */
#ifndef GS_ALGEBRA_MONOMIALS_H
#define GS_ALGEBRA_MONOMIALS_H

#include "base/set.h"

enum { GS_MAX_VARIABLES = 4096, GS_MONOMIAL_WORDS = GS_MAX_VARIABLES / 64 };

typedef uint32_t GsMonomial;
enum { GS_MONOMIAL_ONE = 0 };

typedef struct GsMonomialNote {
    uint16_t degree;
    uint16_t first, last; /* variables, if the degree is not 0 */
    bool zero;            /* the rest is for the table's owner */
    uint32_t element, slot;
} GsMonomialNote;

typedef struct GsMonomials {
    GsRun *run;
    uint32_t variables;
    GsSet set;
    GsMonomialNote *notes;
    uint64_t note_capacity;
} GsMonomials;

static inline bool gs_bit(const uint64_t *bits, uint32_t index)
{
    return bits[index / 64] >> index % 64 & 1;
}

static inline void gs_bit_flip(uint64_t *bits, uint32_t index)
{
    bits[index / 64] ^= UINT64_C(1) << index % 64;
}

static inline void gs_bit_set(uint64_t *bits, uint32_t index)
{
    bits[index / 64] |= UINT64_C(1) << index % 64;
}

static inline bool gs_bits_meet(const uint64_t *a, const uint64_t *b, uint32_t words)
{
    uint64_t common = 0;
    for (uint32_t i = 0; i < words; i++) {
        common |= a[i] & b[i];
    }
    return common != 0;
}

static inline void gs_bits_join(uint64_t *to, const uint64_t *from, uint32_t words)
{
    for (uint32_t i = 0; i < words; i++) {
        to[i] |= from[i];
    }
}

/* Numbers 1 as GS_MONOMIAL_ONE, and variable v as v + 1. */
bool gs_monomials_init(GsMonomials *table, GsRun *run, uint32_t variables);
void gs_monomials_clear(GsMonomials *table);

static inline GsMonomial gs_monomial_variable(uint32_t variable)
{
    return variable + 1;
}

/* Valid until a monomial is added. */
static inline const uint64_t *gs_monomial_bits(const GsMonomials *table, GsMonomial monomial)
{
    return gs_set_key(&table->set, monomial);
}

static inline uint32_t gs_monomial_degree(const GsMonomials *table, GsMonomial monomial)
{
    return table->notes[monomial].degree;
}

/* `bits` must not point into the table. */
GsMonomial gs_monomial_of(GsMonomials *table, const uint64_t *bits);

/* The variables of either, which is their product if x^2 = x; of both; of `a` alone; of one. */
GsMonomial gs_monomial_union(GsMonomials *table, GsMonomial a, GsMonomial b);
GsMonomial gs_monomial_common(GsMonomials *table, GsMonomial a, GsMonomial b);
GsMonomial gs_monomial_without(GsMonomials *table, GsMonomial a, GsMonomial b);
GsMonomial gs_monomial_either(GsMonomials *table, GsMonomial a, GsMonomial b);

/* The degree of the union, which is not stored. */
uint32_t gs_monomial_union_degree(const GsMonomials *table, GsMonomial a, GsMonomial b);

/* Whether every variable of `monomial` is in `bits`. */
bool gs_monomial_within(const GsMonomials *table, GsMonomial monomial, const uint64_t *bits);

/* Writes the variables in rising order, and returns their number. */
uint32_t gs_monomial_list(const GsMonomials *table, GsMonomial monomial, uint16_t *variables);

/* Negative if `a` is the larger in degrevlex, where variable 0 is the largest. */
int gs_monomial_compare(const GsMonomials *table, GsMonomial a, GsMonomial b);

/* Puts the largest first. */
void gs_monomials_sort(const GsMonomials *table, GsMonomial *monomials, uint64_t count);

#endif
