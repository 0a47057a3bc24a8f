/* The calls on ideals in a build without GMP. */
#include <gamesolve/ideal.h>

#include "base/error.h"

#ifndef GS_HAVE_ALGEBRA

static GsStatus refuse(GsError *error)
{
    return gs_error_set(error, GS_ERROR_UNSUPPORTED,
                        "this build has no algebra; install GMP and build again");
}

GsStatus gs_ideal_generators(const GsPuzzle *puzzle, const GsRing *ring, const GsOptions *options,
                             char **text, GsError *error)
{
    return refuse(error);
}

GsStatus gs_ideal_singular(const GsPuzzle *puzzle, const GsRing *ring, const GsOptions *options,
                           const char *title, char **text, GsError *error)
{
    return refuse(error);
}

GsStatus gs_ideal_basis(const GsPuzzle *puzzle, const GsRing *ring, const GsOptions *options,
                        char **text, uint64_t *dimension, GsError *error)
{
    return refuse(error);
}

GsStatus gs_ideal_decompose(const GsPuzzle *puzzle, const GsRing *ring, const GsOptions *options,
                            GsComponentFunc visit, void *data, GsError *error)
{
    return refuse(error);
}

GsStatus gs_ideal_certify(GsPuzzle *puzzle, const GsRing *ring, const GsOptions *options,
                          int32_t cell, GsCertificateForm form, char **text,
                          GsCertificateInfo *info, GsError *error)
{
    return refuse(error);
}

GsStatus gs_ideal_check(const GsPuzzle *puzzle, const GsRing *ring, const GsOptions *options,
                        const char *certificate, GsCertificateInfo *info, GsError *error)
{
    return refuse(error);
}

#endif
