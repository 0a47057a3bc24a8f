/* One public call, and the ways to answer it. These return false after failing the run. */
#ifndef GS_PUZZLE_JOB_H
#define GS_PUZZLE_JOB_H

#include "base/run.h"
#include "constraints/subpuzzles.h"

typedef struct GsJob {
    GsRun run;
    GsPuzzleMethod method; /* as it was asked for */
    GsPuzzleResult result;
} GsJob;

/* Takes solutions: counts them, stores them if there is room, and passes them to `visit`. */
typedef struct GsTally {
    uint32_t cells;
    uint64_t count;
    uint64_t limit;     /* 0 for none */
    uint8_t *solutions; /* room for `limit`, or NULL */
    GsSolutionFunc visit;
    void *data;
} GsTally;

/* A GsSolutionFunc whose data is a GsTally. */
bool gs_tally_take(const uint8_t *solution, void *data);

/* Finds solutions by the job's method. A tally with a `visit` gets no help from a second one. */
bool gs_job_find(GsJob *job, GsPuzzle *puzzle, GsTally *tally);

/* These two fill the job's result. */
bool gs_job_count(GsJob *job, GsPuzzle *puzzle);
bool gs_job_optimize(GsJob *job, GsPuzzle *puzzle, GsPuzzleGoal goal, uint8_t *solution);

/* How the parts' best solutions together compare with `trues` true cells. */
typedef enum GsStanding { GS_STANDING_WORSE, GS_STANDING_LEVEL, GS_STANDING_BETTER } GsStanding;

/* Optimises the parts only until that is known. To have no solution is worse. If they are level,
 * `optima` gets the true cells of each. The answer is of no use once the run has failed. */
GsStanding gs_job_compare(GsJob *job, const GsSubpuzzles *parts, GsPuzzleGoal goal, uint32_t trues,
                          uint32_t *optima);

#endif
