/* Exporting an ideal to the computer algebra system Singular. */
#ifndef GS_ALGEBRA_SINGULAR_H
#define GS_ALGEBRA_SINGULAR_H

#include "constraints/algebra/generators.h"

/* As gs_ideal_singular(). */
void gs_singular_write(GsCellRing *ring, const GsGenerators *generators, const char *title,
                       GsWriting *text);

#endif
