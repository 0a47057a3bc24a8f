/* Things that several games draw: captions, dice, and heaps of any size. */
#ifndef COMMON_SKETCH_H
#define COMMON_SKETCH_H

#include <gamesolve/draw.h>

/* A line of small text that begins at `x`. */
GS_PRINTF(4, 5) void sketch_caption(GsCanvas *canvas, double x, double y, const char *format, ...);

/* A box with round corners, and any text inside. */
void sketch_tile(GsCanvas *canvas, double x, double y, double width, double height, GsStyle style,
                 const char *text);

/* Points out a cell by its corner, which leaves the middle to a piece or a move's value. */
void sketch_flag(GsCanvas *canvas, double x, double y);

/* A die, `size` across, that shows a face from 1 to 6. */
void sketch_die(GsCanvas *canvas, double x, double y, double size, int face);

/* A heap is a row of counters after its size. A large one shows only its last few. */
typedef struct {
    double x, y; /* of its left end */
    uint64_t size;
    bool pebbles; /* or else matches */
} SketchHeap;

void sketch_heap(GsCanvas *canvas, const SketchHeap *heap);

/* Where the row ends, and how far apart its counters are. */
double sketch_heap_end(const SketchHeap *heap);
double sketch_heap_pitch(const SketchHeap *heap);

/* Whether the counter of this index, from 0, is shown; and if so where. */
bool sketch_heap_shows(const SketchHeap *heap, uint64_t index);
double sketch_heap_x(const SketchHeap *heap, uint64_t index);

/* For `draw_move`: the spot for taking so many from the end, which is the first of them. It
 * covers this share of the row, from the top. */
void sketch_heap_take(GsCanvas *canvas, const SketchHeap *heap, uint64_t taken, double share);

#endif
