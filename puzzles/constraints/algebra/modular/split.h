/* Splitting the quotient ring of a basis into its points. */
#ifndef GS_ALGEBRA_SPLIT_H
#define GS_ALGEBRA_SPLIT_H

#include "constraints/algebra/modular/basis.h"

/* Lists the monomials that no lead divides, by rising degree. Returns false if there are more than
 * `most`, or one of more than `top_degree`, or the run failed. */
bool gs_basis_standard(GsBasis *basis, uint64_t most, uint32_t top_degree, GsList *standard);

/* Gets a byte for each variable. Returns false to stop. */
typedef bool (*GsPointFunc)(const uint8_t *values, void *data);

/* Passes on the points, each once. If the basis is not complete, or by ill luck with the seed, some
 * are missing or false: so the caller must test and count them. */
void gs_basis_split(GsBasis *basis, const GsList *standard, uint64_t seed, GsPointFunc visit,
                    void *data);

#endif
