/* The matrices of Faugere's F4: polynomials to reduce, and a reducer for every monomial that the
 * basis can reduce. A monomial that is a multiple of a monomial element gets no column. */
#ifndef GS_ALGEBRA_MATRIX_H
#define GS_ALGEBRA_MATRIX_H

#include "constraints/algebra/modular/basis.h"

/* Begin with {.basis = B}. One matrix of a basis may be open at a time. */
typedef struct GsMatrix {
    GsBasis *basis;
    GsRows rows;      /* entries come in any order, and may share a column */
    GsRows reducers;  /* likewise, but each begins with a 1, and has the rest to its right */
    GsList columns;   /* their monomials; once closed, the largest is first */
    GsList divisors;  /* while open, the element that reduces each column */
    uint32_t *pivots; /* once closed, each column's reducer plus one, or 0 */
} GsMatrix;

void gs_matrix_clear(GsMatrix *matrix);

/* Adds a product as a row, and returns false if no term is left of it. */
bool gs_matrix_add(GsMatrix *matrix, GsMonomial multiplier, GsRow polynomial);

/* Adds the reducers, and numbers the columns. */
bool gs_matrix_close(GsMatrix *matrix);

/* Writes the reduced echelon form of the rows, modulo the reducers, as polynomials with the
 * smallest lead first. If `hurry` is set and one is linear, it may be incomplete. */
bool gs_matrix_eliminate(GsMatrix *matrix, bool hurry, GsRows *found);

#endif
