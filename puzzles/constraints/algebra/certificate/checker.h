/* The checker of certificates. It works on text alone, with arithmetic of its own. */
#ifndef GS_ALGEBRA_CHECKER_H
#define GS_ALGEBRA_CHECKER_H

#include "base/run.h"

#include <gamesolve/ideal.h>

enum { GS_CLAIM_BYTES = 64 };

/* Reads the line `field:`, which gives 0 for Q. */
bool gs_checker_field(GsRun *run, const char *certificate, uint32_t *prime);

/* Fails unless every claim is the sum of its products, each by one of `generators` (a polynomial a
 * line) or an earlier claim. Counts the size into `info`, and copies the start of the last claim.
 */
bool gs_checker_check(GsRun *run, const char *certificate, const char *generators,
                      GsCertificateInfo *info, char claim[GS_CLAIM_BYTES]);

#endif
