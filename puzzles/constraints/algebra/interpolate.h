/* The intersection of the maximal ideals of some points. */
#ifndef GS_ALGEBRA_INTERPOLATE_H
#define GS_ALGEBRA_INTERPOLATE_H

#include "constraints/algebra/polynomial.h"

/* Writes its reduced Groebner basis, a polynomial a line, with the largest lead first. Each point
 * is the bitset of its true cells. */
bool gs_interpolate(GsCellRing *ring, const GsSet *points, GsWriting *text);

#endif
