/* The public calls that compute. Each checks its arguments, and runs one job. */
#include "base/error.h"
#include "constraints/job.h"

const char *gs_puzzle_method_name(GsPuzzleMethod method)
{
    static const char *const names[] = {"auto", "search", "sat", "algebra"};
    return method >= 0 && method <= GS_PUZZLE_ALGEBRA ? names[method] : NULL;
}

/* After success, the job is to be ended. */
static GsStatus begin(GsJob *job, const GsPuzzle *puzzle, GsPuzzleMethod method,
                      const GsOptions *options, const GsPuzzleResult *result, GsError *error)
{
    job->method = method;
    job->result = (GsPuzzleResult){.struct_size = sizeof job->result,
                                   .method = method ? method : GS_PUZZLE_SEARCH};
    if (!puzzle) {
        return gs_error_set(error, GS_ERROR_INPUT, "the puzzle is NULL");
    }
    if (!gs_puzzle_method_name(method)) {
        return gs_error_set(error, GS_ERROR_INPUT, "there is no method %d for puzzles", method);
    }
    if (gs_struct_check(result, "GsPuzzleResult", error) != GS_OK) {
        return GS_ERROR_INPUT;
    }
    GsStatus status = gs_run_init(&job->run, options, error);
    if (status == GS_OK) {
        gs_run_advance(&job->run, 0);
    }
    return status;
}

static GsStatus end(GsJob *job, GsPuzzleResult *result, GsError *error)
{
    job->result.nodes = job->run.nodes;
    job->result.seconds = gs_run_seconds(&job->run);
    gs_struct_copy(result, &job->result);
    GsStatus status = gs_run_end(&job->run, error);
    gs_run_clear(&job->run);
    return status;
}

static GsStatus find(GsPuzzle *puzzle, GsPuzzleMethod method, const GsOptions *options,
                     GsTally tally, GsPuzzleResult *result, GsError *error)
{
    GsJob job;
    GsStatus status = begin(&job, puzzle, method, options, result, error);
    if (status != GS_OK) {
        return status;
    }
    gs_job_find(&job, puzzle, &tally);
    job.result.count = tally.count;
    return end(&job, result, error);
}

GsStatus gs_puzzle_solve(GsPuzzle *puzzle, GsPuzzleMethod method, const GsOptions *options,
                         uint32_t limit, uint8_t *solutions, GsPuzzleResult *result, GsError *error)
{
    if (limit == 0) {
        return gs_error_set(error, GS_ERROR_INPUT, "ask for at least 1 solution, not 0");
    }
    return find(puzzle, method, options, (GsTally){.limit = limit, .solutions = solutions}, result,
                error);
}

GsStatus gs_puzzle_list(GsPuzzle *puzzle, GsPuzzleMethod method, const GsOptions *options,
                        GsSolutionFunc visit, void *data, GsPuzzleResult *result, GsError *error)
{
    if (!visit) {
        return gs_error_set(error, GS_ERROR_INPUT, "the function for the solutions is NULL");
    }
    return find(puzzle, method, options, (GsTally){.visit = visit, .data = data}, result, error);
}

GsStatus gs_puzzle_count(GsPuzzle *puzzle, GsPuzzleMethod method, const GsOptions *options,
                         GsPuzzleResult *result, GsError *error)
{
    GsJob job;
    GsStatus status = begin(&job, puzzle, method, options, result, error);
    if (status != GS_OK) {
        return status;
    }
    gs_job_count(&job, puzzle);
    return end(&job, result, error);
}

GsStatus gs_puzzle_optimize(GsPuzzle *puzzle, GsPuzzleMethod method, const GsOptions *options,
                            GsPuzzleGoal goal, uint8_t *solution, GsPuzzleResult *result,
                            GsError *error)
{
    if (goal != GS_PUZZLE_MOST && goal != GS_PUZZLE_FEWEST) {
        return gs_error_set(error, GS_ERROR_INPUT, "there is no goal %d", goal);
    }
    GsJob job;
    GsStatus status = begin(&job, puzzle, method, options, result, error);
    if (status != GS_OK) {
        return status;
    }
    gs_job_optimize(&job, puzzle, goal, solution);
    return end(&job, result, error);
}
