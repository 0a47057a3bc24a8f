/* Running one piece of a run's work on several threads. */
#include "base/run.h"
#include "base/team.h"

#include <string.h>

bool gs_run_parallel(GsRun *run, uint32_t workers, GsWorkFunc work, void *data)
{
    if (workers <= 1) {
        work(data, 0);
        return gs_run_ok(run);
    }
    int failure = gs_team_grow(&run->team, workers);
    if (!run->team) {
        return gs_run_fail_memory(run);
    }
    if (failure) {
        return gs_run_fail(run, GS_ERROR_MEMORY, "cannot start %u threads (%s); try fewer", workers,
                           strerror(failure));
    }
    gs_team_start(run->team, workers, work, data);
    work(data, 0);
    /* Only the calling thread reports progress, so it must not sleep through the others' work. */
    while (!gs_team_wait(run->team)) {
        gs_run_advance(run, 0);
    }
    return gs_run_ok(run);
}
