/* Things that several games draw. */
#include "kit/row.h"

#include <inttypes.h>

enum { MOST_SHOWN = 30, LAST_SHOWN = 15, GROUP = 5 };

static const double number_room = 0.9, group_gap = 0.16, bundle_room = 4.6;

void gs_sketch_caption(GsCanvas *canvas, double x, double y, const char *format, ...)
{
    char text[512];
    va_list args;
    va_start(args, format);
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): misfires on a file in many targets */
    (void)vsnprintf(text, sizeof text, format, args);
    va_end(args);
    GsShape label = gs_shape(GS_SHAPE_LABEL, x, y, 0.28, GS_STYLE_PLAIN);
    label.align = -1;
    label.text = text;
    gs_draw(canvas, &label);
}

void gs_sketch_tile(GsCanvas *canvas, double x, double y, double width, double height,
                    GsStyle style, const char *text)
{
    GsShape tile = gs_shape(GS_SHAPE_BOX, x, y, width, style);
    tile.height = height;
    tile.radius = 0.16 * (width < height ? width : height);
    tile.text = text;
    gs_draw(canvas, &tile);
}

void gs_sketch_flag(GsCanvas *canvas, double x, double y)
{
    const double corner[] = {x - 0.48, y - 0.48, x - 0.2, y - 0.48, x - 0.48, y - 0.2};
    gs_draw_points(canvas, GS_SHAPE_POLYGON, corner, 3, GS_STYLE_ACCENT);
}

void gs_sketch_die(GsCanvas *canvas, double x, double y, double size, int face)
{
    /* Each pair of opposite pips, and the least face that has it. */
    static const int pairs[3][3] = {{1, -1, 2}, {1, 1, 4}, {1, 0, 6}};
    gs_sketch_tile(canvas, x, y, size, size, GS_STYLE_PLAIN, NULL);
    if (face % 2) {
        gs_draw_disc(canvas, x, y, 0.16 * size, GS_STYLE_BOLD, NULL);
    }
    for (int i = 0; i < 3 && face >= pairs[i][2]; i++) {
        for (int side = -1; side <= 1; side += 2) {
            gs_draw_disc(canvas, x + 0.26 * size * side * pairs[i][0],
                         y + 0.26 * size * side * pairs[i][1], 0.16 * size, GS_STYLE_BOLD, NULL);
        }
    }
}

static uint64_t bundled(const GsSketchHeap *heap)
{
    return heap->size > MOST_SHOWN ? heap->size - LAST_SHOWN : 0;
}

bool gs_row_shows(const GsSketchHeap *heap, uint64_t index)
{
    return index >= bundled(heap);
}

double gs_row_pitch(const GsSketchHeap *heap)
{
    return heap->pebbles ? 0.56 : 0.42;
}

double gs_row_x(const GsSketchHeap *heap, uint64_t index)
{
    uint64_t place = index - bundled(heap);
    uint64_t groups = place / GROUP;
    return heap->x + (bundled(heap) ? bundle_room : number_room) +
           ((double)place + 0.5) * gs_row_pitch(heap) + (double)groups * group_gap;
}

double gs_row_end(const GsSketchHeap *heap)
{
    return gs_row_x(heap, heap->size) - gs_row_pitch(heap) / 2;
}

static void print_grouped(GsText *text, uint64_t number)
{
    uint64_t unit = 1;
    while (number / unit >= 1000) {
        unit *= 1000;
    }
    gs_print(text, "%" PRIu64, number / unit);
    for (unit /= 1000; unit > 0; unit /= 1000) {
        gs_print(text, ",%03" PRIu64, number / unit % 1000);
    }
}

void gs_sketch_heap(GsCanvas *canvas, const GsSketchHeap *heap)
{
    if (bundled(heap)) {
        char text[48];
        GsText into = {.buffer = text, .capacity = sizeof text};
        print_grouped(&into, heap->size);
        gs_print(&into, " in all");
        gs_sketch_tile(canvas, heap->x + 2, heap->y, 4, 0.8, GS_STYLE_NEUTRAL, text);
        gs_draw_label(canvas, heap->x + 4.3, heap->y, 0.4, GS_STYLE_FAINT, "\u2026");
    } else {
        gs_draw_label(canvas, heap->x + 0.4, heap->y, 0.42, GS_STYLE_BOLD, "%" PRIu64, heap->size);
    }
    gs_draw_box(canvas, heap->x + 0.4, heap->y, 0.8, 1.1, GS_STYLE_HIDDEN);
    for (uint64_t index = bundled(heap); index < heap->size; index++) {
        double x = gs_row_x(heap, index);
        if (heap->pebbles) {
            gs_draw_disc(canvas, x, heap->y, 0.46, GS_STYLE_NEUTRAL, NULL);
        } else {
            gs_draw_box(canvas, x, heap->y + 0.05, 0.09, 0.8, GS_STYLE_NEUTRAL);
            gs_draw_disc(canvas, x, heap->y - 0.37, 0.16, GS_STYLE_ACCENT, NULL);
        }
    }
}

void gs_row_take(GsCanvas *canvas, const GsSketchHeap *heap, uint64_t taken, double share)
{
    if (gs_row_shows(heap, heap->size - taken)) {
        gs_draw_box(canvas, gs_row_x(heap, heap->size - taken), heap->y - 0.55 * (1 - share),
                    gs_row_pitch(heap), 1.1 * share, GS_STYLE_SPOT);
    }
}

void gs_sketch_heap_take(GsCanvas *canvas, const GsSketchHeap *heap, uint64_t taken)
{
    gs_row_take(canvas, heap, taken, 1);
}
