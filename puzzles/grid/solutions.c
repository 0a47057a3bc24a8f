/* Asking the constraint solver, as one step of a run that may ask it many times. */
#include "solutions.h"

GsPuzzle *gs_grid_constraints(GsRun *run, const GsGrid *grid)
{
    GsPuzzle *puzzle = NULL;
    GsError error;
    if (gs_grid_puzzle(grid, &puzzle, &error) != GS_OK) {
        gs_run_fail_with(run, &error);
    }
    return puzzle;
}

int gs_grid_solutions(GsRun *run, GsPuzzle *puzzle, int limit, uint8_t *solutions)
{
    double spent = gs_run_seconds(run);
    if (!gs_run_tick(run, 1)) {
        return 0;
    }
    GsOptions options = run->options;
    options.max_seconds -= options.max_seconds > 0 ? spent : 0;
    options.threads = 1;
    options.seed = 0;
    GsPuzzleResult result = {.struct_size = sizeof result};
    GsError error;
    if (gs_puzzle_solve(puzzle, GS_PUZZLE_AUTO, &options, limit, solutions, &result, &error) ==
        GS_OK) {
        return (int)result.count;
    }
    if (error.status == GS_ERROR_LIMIT) {
        gs_run_advance(run, 0); /* names the caller's limit, not what was left of it */
    }
    gs_run_fail_with(run, &error);
    return 0;
}
