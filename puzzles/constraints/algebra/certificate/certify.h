/* Writing a certificate. */
#ifndef GS_ALGEBRA_CERTIFY_H
#define GS_ALGEBRA_CERTIFY_H

#include "constraints/algebra/generators.h"

#include <gamesolve/ideal.h>

/* As gs_ideal_certify(), but unchecked. `puzzle` is the ring's. No text means no certificate. */
bool gs_certify(GsPuzzle *puzzle, GsCellRing *ring, const GsGenerators *generators, int32_t cell,
                GsCertificateForm form, GsWriting *text);

#endif
