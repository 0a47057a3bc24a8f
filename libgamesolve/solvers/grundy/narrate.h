/* The trace of nim-values. Call these only if the run has a tracer. */
#ifndef GS_GRUNDY_NARRATE_H
#define GS_GRUNDY_NARRATE_H

#include "solvers/grundy/heaps.h"
#include "solvers/grundy/loopy.h"
#include "solvers/grundy/parts.h"

/* A part has been given its value. */
void gs_narrate_mex(GsPartTable *table, uint32_t part);

/* A position has been given its value, from those of its parts. */
void gs_narrate_sum(GsPartTable *table, const uint64_t *position, uint64_t value);

/* Grows a heap game's sequence a heap at a time, as far as the position needs, and adds it up. */
void gs_narrate_heaps(GsHeaps *heaps, GsCaller *caller, const uint64_t *position);

/* A graph with cycles has been labelled. */
void gs_narrate_loopy(GsLoopy *graph);

#endif
