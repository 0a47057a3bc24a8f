/* Solving by CaDiCaL, one solution after another. It can be paused. */
#ifndef GS_PUZZLE_SAT_H
#define GS_PUZZLE_SAT_H

#include "base/run.h"
#include "constraints/model.h"

typedef struct GsSat GsSat;

#ifdef GS_HAVE_SAT
/* NULL after failing the run. */
GsSat *gs_sat_new(const GsPuzzle *puzzle, GsRun *run);
void gs_sat_free(GsSat *sat);

/* Passes on solutions for about `conflicts` more conflicts. True once there are no more, or `visit`
 * has had enough; false if it paused, or if the run failed. */
bool gs_sat_go(GsSat *sat, uint64_t conflicts, GsSolutionFunc visit, void *data);
#else
static inline GsSat *gs_sat_new(const GsPuzzle *puzzle, GsRun *run)
{
    gs_run_fail(run, GS_ERROR_UNSUPPORTED,
                "this library was built without CaDiCaL; use the method 'search'");
    return NULL;
}

static inline void gs_sat_free(GsSat *sat)
{
}

static inline bool gs_sat_go(GsSat *sat, uint64_t conflicts, GsSolutionFunc visit, void *data)
{
    return false;
}
#endif

#endif
