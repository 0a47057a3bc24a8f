/* A certificate of low degree, by linear algebra. */
#ifndef GS_ALGEBRA_LOWEST_H
#define GS_ALGEBRA_LOWEST_H

#include "constraints/algebra/generators.h"

/* Writes one identity for a linear or constant claim. Returns false if the linear generators leave
 * many variables free, or after about `patience` operations. */
bool gs_lowest_write(GsCellRing *ring, const GsGenerators *generators, const GsPolynomial *claim,
                     uint64_t patience, GsWriting *text);

#endif
