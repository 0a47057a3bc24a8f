/* Where the counters of a sketched heap lie, for the pictures of heap games. */
#ifndef GS_KIT_ROW_H
#define GS_KIT_ROW_H

#include <gamesolve/kit/sketch.h>

/* Where the row ends, and how far apart its counters are. */
double gs_row_end(const GsSketchHeap *heap);
double gs_row_pitch(const GsSketchHeap *heap);

/* Whether the counter of this index, from 0, is shown; and if so where. */
bool gs_row_shows(const GsSketchHeap *heap, uint64_t index);
double gs_row_x(const GsSketchHeap *heap, uint64_t index);

/* As gs_sketch_heap_take(), with a spot that covers only this share of the row, from the top. */
void gs_row_take(GsCanvas *canvas, const GsSketchHeap *heap, uint64_t taken, double share);

#endif
