/* The algebraic method, as the public calls see it. It takes the puzzle with its marks, and returns
 * false after failing the run. A list that `visit` ends is a success. */
#ifndef GS_PUZZLE_METHODS_H
#define GS_PUZZLE_METHODS_H

#include "base/run.h"
#include "constraints/model.h"

#ifdef GS_HAVE_ALGEBRA
bool gs_algebra_list(const GsPuzzle *puzzle, GsRun *run, GsSolutionFunc visit, void *data);
bool gs_algebra_count(const GsPuzzle *puzzle, GsRun *run, uint64_t *count);
#else
static inline bool gs_algebra_count(const GsPuzzle *puzzle, GsRun *run, uint64_t *count)
{
    return gs_run_fail(run, GS_ERROR_UNSUPPORTED,
                       "this library was built without GMP; use the method 'search'");
}

static inline bool gs_algebra_list(const GsPuzzle *puzzle, GsRun *run, GsSolutionFunc visit,
                                   void *data)
{
    return gs_algebra_count(puzzle, run, NULL);
}
#endif

#endif
