/* The threads behind gs_run_parallel(). */
#ifndef GS_BASE_TEAM_H
#define GS_BASE_TEAM_H

#include "base/run.h"

/* A thread for each core, as far as there is room for their stacks. */
uint32_t gs_team_default_size(void);

/* Makes `*team`, which may be NULL, a team of this process with at least so many workers, the
 * caller included. Returns an errno value. */
int gs_team_grow(GsTeam **team, uint32_t workers);

/* Sets the workers numbered from 1 to work. The caller is number 0, and does its own share. */
void gs_team_start(GsTeam *team, uint32_t workers, GsWorkFunc work, void *data);

/* Waits a moment at most for the workers, and returns whether all have finished. */
bool gs_team_wait(GsTeam *team);

/* Starts a thread that blocks signals, which are the host's affair. Returns an errno value. */
int gs_thread_start(pthread_t *thread, void *(*work)(void *), void *data);

/* Ends the threads, which must be idle. */
void gs_team_free(GsTeam *team);

#endif
