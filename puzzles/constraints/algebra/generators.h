/* The generators of a puzzle's ideal, apart from each cell's x^2 - x or x^2 - 1.
 *
 * "Between lo and hi of these literals" is (s - lo)...(s - hi) for their sum s, made square-free
 * and monic, which leaves integer coefficients. With 0/1 cells and hi = 1, the product of each two
 * of the literals is a generator too, and with lo = 0 these take its place. */
#ifndef GS_ALGEBRA_GENERATORS_H
#define GS_ALGEBRA_GENERATORS_H

#include "constraints/algebra/polynomial.h"

/* Its polynomial is not zero at any point where fewer than lo or more than hi literals are true. */
typedef struct GsGenerator {
    GsPolynomial polynomial;
    const GsLiteral *borrowed;
    GsLiteral own[2];
    uint32_t count, lo, hi;
} GsGenerator;

/* Begin with {0}. */
typedef struct GsGenerators {
    GsGenerator *items;
    uint64_t count, capacity;
} GsGenerators;

static inline const GsLiteral *gs_generator_literals(const GsGenerator *generator)
{
    return generator->borrowed ? generator->borrowed : generator->own;
}

/* Refuses a characteristic that is no prime, or in which they could have other zeros. */
bool gs_generators_check_field(const GsPuzzle *puzzle, GsRun *run, bool signs, uint32_t prime);

/* Those of the constraints, then the products, then those of the marks. */
bool gs_generators_build(GsGenerators *generators, GsCellRing *ring);
void gs_generators_clear(GsGenerators *generators);

/* Writes them all, the squares first, each followed by `separator`. */
void gs_generators_write(const GsGenerators *generators, GsCellRing *ring, const char *suffix,
                         const char *separator, GsWriting *text);

#endif
