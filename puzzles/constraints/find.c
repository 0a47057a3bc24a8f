/* Finding solutions by each method. Under `auto`, search and CaDiCaL take turns of growing length,
 * as each has puzzles that are hopeless for the other. Turns are measured in nodes, not in time, so
 * that the winner is always the same. */
#include "constraints/job.h"
#include "constraints/methods.h"
#include "constraints/sat/sat.h"
#include "constraints/search/hunt.h"

enum { FIRST_TURN = 10000, NODES_A_CONFLICT = 8 };

bool gs_tally_take(const uint8_t *solution, void *data)
{
    GsTally *tally = data;
    if (tally->solutions) {
        memcpy(tally->solutions + tally->count * tally->cells, solution, tally->cells);
    }
    return ++tally->count != tally->limit && (!tally->visit || tally->visit(solution, tally->data));
}

typedef struct {
    GsSat *sat;
    GsTally tally;
    bool out; /* it is absent from this build, or short of memory */
} Rival;

/* Whether CaDiCaL finished in this turn. Its solutions then replace the search's. */
static bool rival_wins(Rival *rival, GsJob *job, const GsPuzzle *puzzle, GsTally *tally,
                       uint64_t conflicts)
{
    GsRun *run = &job->run;
    if (!rival->sat) {
        rival->tally = (GsTally){.cells = tally->cells, .limit = tally->limit};
        if (tally->solutions) {
            rival->tally.solutions = gs_run_alloc(run, tally->limit, tally->cells);
        }
        rival->sat = gs_run_ok(run) ? gs_sat_new(puzzle, run) : NULL;
    }
    if (rival->sat && gs_sat_go(rival->sat, conflicts, gs_tally_take, &rival->tally)) {
        tally->count = rival->tally.count;
        if (tally->solutions) {
            memcpy(tally->solutions, rival->tally.solutions, tally->count * tally->cells);
        }
        job->result.method = GS_PUZZLE_SAT;
        return true;
    }
    if (gs_run_forgive(run, GS_ERROR_UNSUPPORTED) || gs_run_forgive(run, GS_ERROR_MEMORY)) {
        gs_sat_free(rival->sat);
        rival->sat = NULL;
        rival->out = true;
    }
    return false;
}

static void take_turns(GsJob *job, const GsPuzzle *puzzle, GsHunt *hunt, GsTally *tally)
{
    Rival rival = {.out = job->method == GS_PUZZLE_SEARCH || tally->visit};
    for (uint64_t nodes = FIRST_TURN + puzzle->cells; gs_run_ok(&job->run); nodes += nodes / 2) {
        uint64_t before = tally->count;
        if (gs_hunt_go(hunt, nodes, gs_tally_take, tally)) {
            break;
        }
        bool stalled = tally->count == before && gs_run_ok(&job->run);
        if (stalled && !rival.out &&
            rival_wins(&rival, job, puzzle, tally, nodes / NODES_A_CONFLICT)) {
            break;
        }
    }
    gs_sat_free(rival.sat);
    gs_block_free(rival.tally.solutions);
}

static void find_by_search(GsJob *job, GsPuzzle *puzzle, GsTally *tally)
{
    GsProblem problem;
    if (gs_problem_init(&problem, puzzle, &job->run)) {
        GsHunt hunt;
        if (gs_hunt_init(&hunt, &problem, &job->run, job->run.options.seed)) {
            take_turns(job, puzzle, &hunt, tally);
        }
        gs_hunt_clear(&hunt);
    }
    gs_problem_clear(&problem);
}

bool gs_job_find(GsJob *job, GsPuzzle *puzzle, GsTally *tally)
{
    tally->cells = puzzle->cells;
    if (job->method == GS_PUZZLE_SAT) {
        GsSat *sat = gs_sat_new(puzzle, &job->run);
        if (sat) {
            gs_sat_go(sat, UINT64_MAX, gs_tally_take, tally);
        }
        gs_sat_free(sat);
    } else if (job->method == GS_PUZZLE_ALGEBRA) {
        gs_algebra_list(puzzle, &job->run, gs_tally_take, tally);
    } else {
        find_by_search(job, puzzle, tally);
    }
    return gs_run_ok(&job->run);
}
