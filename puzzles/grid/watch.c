/* Time, memory, cancelling and progress, for hints and generating. */
#include "watch.h"

#include "common/watching.h"

#include <inttypes.h>
#include <stdlib.h>

bool gs_grid_watch_check(Watch *watch, GsStatus status)
{
    watch->status = watch->status == GS_OK ? status : watch->status;
    return watch->status == GS_OK;
}

bool gs_grid_watch_begin(Watch *watch, const GsOptions *options, const char *phase, GsError *error)
{
    *watch = (Watch){.options.struct_size = sizeof(GsOptions),
                     .error = error,
                     .phase = phase,
                     .began = g_get_monotonic_time()};
    if (gs_grid_watch_check(watch,
                            gs_grid_take_struct(&watch->options, options, "GsOptions", error)) &&
        !(watch->options.max_seconds >= 0)) {
        watch->status = gs_grid_fail(error, GS_ERROR_INPUT, "a time limit cannot be negative");
    }
    return watch->status == GS_OK;
}

static double seconds_spent(const Watch *watch)
{
    return (double)(g_get_monotonic_time() - watch->began) / G_USEC_PER_SEC;
}

static GsStatus test_limits(Watch *watch)
{
    const GsProgress progress = {.struct_size = sizeof progress,
                                 .phase = watch->phase,
                                 .done = watch->ticks,
                                 .seconds = seconds_spent(watch)};
    return watching_look(&watch->options, &progress, watch->ticks, &watch->last_report,
                         watch->error);
}

bool gs_grid_watch_tick(Watch *watch)
{
    watch->ticks++;
    return watch->status == GS_OK && gs_grid_watch_check(watch, test_limits(watch));
}

void *gs_grid_watch_alloc(Watch *watch, size_t size, size_t used)
{
    uint64_t budget = watch->options.max_bytes;
    if (budget && used > budget) {
        watch->status =
            gs_grid_fail(watch->error, GS_ERROR_MEMORY,
                         "this needs %zu bytes, and the memory budget is %" PRIu64, used, budget);
        return NULL;
    }
    void *memory = calloc(1, size);
    if (!memory) {
        watch->status = gs_grid_fail_memory(watch->error);
    }
    return memory;
}

int gs_grid_watch_solve(Watch *watch, GsPuzzle *puzzle, int limit, uint8_t *solutions)
{
    double spent = seconds_spent(watch);
    if (!gs_grid_watch_tick(watch)) {
        return 0;
    }
    GsOptions options = watch->options;
    options.max_seconds -= options.max_seconds > 0 ? spent : 0;
    options.threads = 1;
    options.seed = 0;
    GsPuzzleResult result = {.struct_size = sizeof result};
    GsStatus status =
        gs_puzzle_solve(puzzle, GS_PUZZLE_AUTO, &options, limit, solutions, &result, watch->error);
    if (status == GS_ERROR_LIMIT) {
        gs_grid_watch_tick(watch); /* names the caller's limit, not what was left of it */
    }
    return gs_grid_watch_check(watch, status) ? (int)result.count : 0;
}
