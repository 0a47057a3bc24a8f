/* GLib and GMP abort the process when they cannot allocate, so the library first makes sure that
 * they can. For their small blocks, a call starts, and a budget grows, only while GS_HEADROOM more
 * bytes can be had. What grows with an input is asked for here before they are given the input. */
#ifndef GS_BASE_HEADROOM_H
#define GS_BASE_HEADROOM_H

#include "base/run.h"

/* Fails with GS_ERROR_MEMORY unless the system has `bytes` and the headroom to give. */
GsStatus gs_headroom_check(uint64_t bytes, GsError *error);

/* The same within a run, whose budget must have `bytes` left too. */
bool gs_headroom_ensure(GsRun *run, uint64_t bytes);

/* A running total of the bytes that such a library holds for a run. Begin with {0}. */
typedef struct GsForeignBytes {
    uint64_t held;
    uint64_t assured; /* `held` may grow to this before the system is asked again */
} GsForeignBytes;

/* Adds bytes that are about to be allocated. Fails the run if the total is beyond what its budget
 * has left, or if the system might refuse them. */
bool gs_foreign_add(GsRun *run, GsForeignBytes *foreign, uint64_t bytes);

#endif
