/* The trace of backward induction over an explored graph, on one thread. */
#ifndef GS_RETRO_NARRATE_H
#define GS_RETRO_NARRATE_H

#include "store/table.h"

/* The solver says which indices it settles, and when. Call these only if there is a tracer. */
void gs_narrate_layer(GsTracer *tracer, uint64_t layer, uint64_t first, uint64_t count);
void gs_narrate_round(GsTracer *tracer, uint64_t distance, bool ties, const GsCode *codes,
                      uint64_t count);

/* Tells those rounds, once the table can say which position has each index. */
void gs_narrate_rounds(GsTracer *tracer, GsTable *table);

#endif
