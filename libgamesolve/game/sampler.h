/* Measures where the time of a run on one thread goes.
 *
 * A hook may take a few nanoseconds, which is less than reading a clock does. So the run's callers
 * get a copy of the descriptor, whose hooks count the call and leave a mark while the real hook
 * runs, and a second thread reads the mark at intervals. A run with no sampler pays nothing. */
#ifndef GS_GAME_SAMPLER_H
#define GS_GAME_SAMPLER_H

#include "base/run.h"
#include "game/rules.h"

#include <gamesolve/profile.h>

typedef struct GsSampler GsSampler;

/* Becomes the run's profiler, for callers made afterwards. NULL after failing the run. */
GsSampler *gs_sampler_new(GsRules *rules, GsRun *run);
void gs_sampler_free(GsSampler *sampler);

/* The descriptor through which a caller on this run calls the hooks of these rules. */
const GsGame *gs_sampler_game(const GsRun *run, const GsRules *rules);

/* These bracket each call, and accept NULL. The first fails the run if no thread can start. */
void gs_sampler_start(GsSampler *sampler);
void gs_sampler_stop(GsSampler *sampler);

/* The measurements, with no advice; and their parts, as in gs_solver_profile_part(). */
GsProfile gs_sampler_totals(const GsSampler *sampler);
bool gs_sampler_part(const GsSampler *sampler, uint32_t index, GsProfilePart *part);

#endif
