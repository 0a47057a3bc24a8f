/* The trace of backward induction over an explored graph, on one thread. */
#ifndef GS_RETRO_ROUND_TRACE_H
#define GS_RETRO_ROUND_TRACE_H

#include "store/table.h"

/* The solver reports with these which indices it solves in each round. Call them only if there is a
 * tracer. */
void gs_narrate_layer(GsTracer *tracer, uint64_t layer, uint64_t first, uint64_t count);
void gs_narrate_round(GsTracer *tracer, uint64_t distance, bool ties, const GsCode *codes,
                      uint64_t count);

/* Writes those rounds to the trace, once the table can say which position has each index. */
void gs_narrate_rounds(GsTracer *tracer, GsTable *table);

#endif
