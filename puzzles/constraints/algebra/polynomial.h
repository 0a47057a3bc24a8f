/* Exact polynomials in the cells of a puzzle. */
#ifndef GS_ALGEBRA_POLYNOMIAL_H
#define GS_ALGEBRA_POLYNOMIAL_H

#include "constraints/algebra/monomials.h"
#include "constraints/algebra/number.h"
#include "constraints/model.h"

/* Products are reduced by x^2 = 1 if cells are signs, and else by x^2 = x. */
typedef struct GsCellRing {
    GsRun *run;
    const GsPuzzle *puzzle;
    bool signs;
    GsField field;
    GsMonomials monomials;
} GsCellRing;

typedef struct GsTerm {
    GsMonomial monomial;
    GsMonomial squared; /* those of its variables whose power is 2; arithmetic makes none */
    GsNumber coefficient;
} GsTerm;

/* Begin with {0}. A tidy one has no zero term and no two alike, and has the largest first. */
typedef struct GsPolynomial {
    GsTerm *terms;
    uint64_t count, capacity;
} GsPolynomial;

/* Refuses a puzzle with too many cells. Clear the ring in any case. */
bool gs_cell_ring_init(GsCellRing *ring, GsRun *run, const GsPuzzle *puzzle, bool signs,
                       uint32_t prime);
void gs_cell_ring_clear(GsCellRing *ring);

/* The value of a cell that is true or false. */
static inline int32_t gs_cell_value(const GsCellRing *ring, bool truth)
{
    return truth ? 1 : ring->signs ? -1 : 0;
}

void gs_polynomial_clear(GsPolynomial *polynomial);
/* Frees a budgeted array of `count` polynomials, or NULL. */
void gs_polynomials_free(GsPolynomial *polynomials, uint64_t count);

void gs_polynomial_push(GsCellRing *ring, GsPolynomial *to, GsTerm term);
void gs_polynomial_put(GsCellRing *ring, GsPolynomial *to, GsMonomial monomial,
                       int32_t coefficient);
void gs_polynomial_tidy(GsCellRing *ring, GsPolynomial *polynomial);
void gs_polynomial_scale(GsCellRing *ring, GsPolynomial *polynomial, GsNumber factor);

/* Adds x^2 - x or x^2 - 1. */
void gs_polynomial_put_square(GsCellRing *ring, GsPolynomial *to, uint32_t cell);

/* These leave their results tidy. */
void gs_polynomial_add(GsCellRing *ring, GsPolynomial *to, const GsPolynomial *a);
void gs_polynomial_add_product(GsCellRing *ring, GsPolynomial *to, const GsPolynomial *a,
                               const GsPolynomial *b);
void gs_polynomial_multiply(GsCellRing *ring, GsPolynomial *polynomial, const GsPolynomial *by);

/* Multiplies by the monic linear polynomial that vanishes where the literal is false. */
void gs_polynomial_require(GsCellRing *ring, GsPolynomial *polynomial, GsLiteral literal);

/* Divides by the one that vanishes where it is true, and leaves the remainder. `quotient` is empty
 * or NULL. */
void gs_polynomial_restrict(GsCellRing *ring, GsPolynomial *polynomial, GsLiteral literal,
                            GsPolynomial *quotient);

/* Negative if `a` is the larger in degrevlex. */
int gs_term_compare(const GsCellRing *ring, const GsTerm *a, const GsTerm *b);

/* Writes it without spaces, as x_1^2-3/2*x_1*x_2+1. `suffix` follows every name. */
void gs_polynomial_write(const GsCellRing *ring, const GsPolynomial *polynomial, const char *suffix,
                         GsWriting *text);

#endif
