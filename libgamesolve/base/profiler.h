/* The marks that an engine leaves for a profile. A run that is profiled has one thread, and another
 * looks now and then at what that one is doing. Every call here accepts NULL, for no profile. */
#ifndef GS_BASE_PROFILER_H
#define GS_BASE_PROFILER_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

/* What the thread is doing. The game's hooks are numbered from the last. */
enum { GS_ACTIVITY_SOLVER, GS_ACTIVITY_TABLE, GS_ACTIVITY_FIRST_HOOK };

typedef struct GsProfiler {
    _Atomic uint32_t activity;
    uint64_t table_calls;
    uint64_t cutoffs;       /* nodes of a search that a move settled */
    uint64_t first_cutoffs; /* those of them that the first move tried settled */
} GsProfiler;

static inline void gs_profiler_switch(GsProfiler *profiler, uint32_t activity)
{
    /* The fences keep the compiler from moving work to the other side of the mark. */
    atomic_signal_fence(memory_order_seq_cst);
    atomic_store_explicit(&profiler->activity, activity, memory_order_relaxed);
    atomic_signal_fence(memory_order_seq_cst);
}

/* These bracket each use of a search's table. A hook called in between counts as that hook. */
static inline void gs_profiler_enter_table(GsProfiler *profiler)
{
    if (__builtin_expect(profiler != 0, 0)) {
        profiler->table_calls++;
        gs_profiler_switch(profiler, GS_ACTIVITY_TABLE);
    }
}

static inline void gs_profiler_leave_table(GsProfiler *profiler)
{
    if (__builtin_expect(profiler != 0, 0)) {
        gs_profiler_switch(profiler, GS_ACTIVITY_SOLVER);
    }
}

/* Counts a cutoff, and whether the first move that was tried made it. */
static inline void gs_profiler_cutoff(GsProfiler *profiler, bool first)
{
    if (__builtin_expect(profiler != 0, 0)) {
        profiler->cutoffs++;
        profiler->first_cutoffs += first;
    }
}

#endif
