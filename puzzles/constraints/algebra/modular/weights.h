/* Looks for a sum of multiples of a system's linear generators whose signs rule some value out.
 *
 * Floating point only suggests the multiples. They are integers, so the sum is a member of the
 * ideal whatever they are, and is judged exactly. */
#ifndef GS_ALGEBRA_WEIGHTS_H
#define GS_ALGEBRA_WEIGHTS_H

#include "constraints/algebra/modular/system.h"

/* Gets a polynomial that is zero, as an integer, at every point: a coefficient for each variable,
 * and the constant. Returns whether anything followed. */
typedef bool (*GsSumFunc)(const int64_t *coefficients, int64_t constant, void *data);

/* Offers sums, reduced by the factors in `zeros`, until one is of use or no better can be found. */
void gs_weigh_rows(const GsSystem *system, const uint64_t *zeros, GsSumFunc offer, void *data);

#endif
