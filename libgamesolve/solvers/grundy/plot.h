/* A plot of a heap game's nim-values, as SVG. */
#ifndef GS_GRUNDY_PLOT_H
#define GS_GRUNDY_PLOT_H

#include "base/text/writer.h"
#include "solvers/grundy/heaps.h"

/* Plots the heaps up to `last`, which have been reached. `title` may be NULL. */
void gs_heaps_plot(const GsHeaps *heaps, GsRun *run, uint64_t last, const char *title,
                   GsTextWriter *out);

#endif
