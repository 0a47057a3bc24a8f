/* Counting by each method: all solutions, and then those that each symmetry leaves alone. */
#include "constraints/job.h"
#include "constraints/methods.h"
#include "constraints/search/census.h"
#include "constraints/search/counter.h"

/* So few solutions are best found one by one, by a search that learns and has CaDiCaL's help. */
enum { FEW = 16 };

static bool count_directly(GsPuzzle *puzzle, void *data, uint64_t *count)
{
    GsJob *job = data;
    if (job->method == GS_PUZZLE_ALGEBRA) {
        return gs_algebra_count(puzzle, &job->run, count);
    }
    GsTally tally = {0};
    bool done = gs_job_find(job, puzzle, &tally);
    *count = tally.count;
    return done;
}

/* Multiplies the parts' counts: of all their solutions, or of those with so many true cells. */
static void multiply(GsRun *run, const GsSubpuzzles *parts, const uint32_t *trues, uint64_t *count)
{
    uint64_t product = 1;
    for (uint32_t i = 0; i < parts->count && gs_run_ok(run); i++) {
        const GsSubpuzzle *part = &parts->items[i];
        GsProblem problem = {0};
        uint64_t ways = 0;
        uint64_t before = product;
        product = 0;
        if ((!trues || gs_puzzle_add_total(part->puzzle, trues[i], trues[i], run)) &&
            gs_problem_init(&problem, part->puzzle, run) &&
            gs_census(&problem, &part->group, run, NULL, &ways)) {
            gs_count_add(run, &product, before, ways);
        }
        gs_problem_clear(&problem);
    }
    *count = gs_run_ok(run) ? product : 0;
}

/* The parts can be counted apart if there is no total, or if it leaves each just its optimum.
 * Returns false if that is not so. */
static bool count_apart(GsJob *job, const GsProblem *problem, const GsSubpuzzles *parts,
                        uint64_t *count)
{
    uint32_t cells = problem->puzzle->cells;
    bool has_total = problem->lo > 0 || problem->hi < cells;
    uint32_t optima[GS_MOST_PARTS];
    /* With no upper bound this asks whether each part has a solution, before any can overflow. */
    GsStanding standing =
        gs_job_compare(job, parts, GS_PUZZLE_FEWEST, problem->hi + (problem->hi == cells), optima);
    if (standing == GS_STANDING_BETTER && problem->lo > 0) {
        standing = gs_job_compare(job, parts, GS_PUZZLE_MOST, problem->lo, optima);
    }
    if (standing == GS_STANDING_BETTER && has_total) {
        return false;
    }
    *count = 0;
    if (standing != GS_STANDING_WORSE) {
        multiply(&job->run, parts, has_total ? optima : NULL, count);
    }
    return true;
}

static bool count_problem(GsJob *job, const GsProblem *problem, const GsGroup *group,
                          uint64_t *count)
{
    GsRun *run = &job->run;
    GsSubpuzzles parts = {0};
    bool counted = !problem->impossible &&
                   gs_subpuzzles_init(&parts, problem->source, group, run) && parts.count &&
                   count_apart(job, problem, &parts, count);
    gs_subpuzzles_clear(&parts);
    return gs_run_ok(run) && (counted || gs_census(problem, group, run, NULL, count));
}

typedef struct {
    GsJob *job;
    const GsProblem *whole;
} Subset;

/* `puzzle` is the whole problem's with more constraints, so all that was deduced still holds. */
static bool count_subset(GsPuzzle *puzzle, void *data, uint64_t *count)
{
    const Subset *subset = data;
    GsProblem problem = *subset->whole;
    problem.source = problem.puzzle = puzzle;
    problem.net = gs_net_new(puzzle, &subset->job->run);
    bool done = problem.net && count_problem(subset->job, &problem, &(GsGroup){0}, count);
    gs_net_free(problem.net);
    return done;
}

static bool count_by_search(GsJob *job, GsPuzzle *puzzle, const GsGroup *group, uint64_t *count,
                            uint64_t *distinct)
{
    GsRun *run = &job->run;
    GsProblem problem;
    bool done = gs_problem_init(&problem, puzzle, run);
    GsTally few = {.limit = FEW};
    bool try_few = done && group->order <= 1 && problem.puzzle == puzzle;
    done = done && (!try_few || gs_job_find(job, puzzle, &few));
    if (try_few && few.count < FEW) {
        *count = *distinct = few.count;
    } else if (done) {
        job->result.method = GS_PUZZLE_SEARCH;
        done = count_problem(job, &problem, group, count) &&
               gs_group_count_classes(group, problem.puzzle, run, *count, count_subset,
                                      &(Subset){job, &problem}, distinct);
    }
    gs_problem_clear(&problem);
    return done;
}

bool gs_job_count(GsJob *job, GsPuzzle *puzzle)
{
    GsGroup group;
    uint64_t count = 0;
    uint64_t distinct = 0;
    gs_run_phase(&job->run, "counting", 0);
    bool done = gs_group_init(&group, puzzle, &job->run);
    if (done && job->method <= GS_PUZZLE_SEARCH) {
        done = count_by_search(job, puzzle, &group, &count, &distinct);
    } else if (done) {
        done = count_directly(puzzle, job, &count) &&
               gs_group_count_classes(&group, puzzle, &job->run, count, count_directly, job,
                                      &distinct);
    }
    gs_group_clear(&group);
    job->result.count = count;
    job->result.distinct = done ? distinct : 0;
    return done;
}
