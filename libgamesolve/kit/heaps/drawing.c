/* Heaps as rows of matches.
 *
 * A click on a match takes it and all after it, and one between two matches breaks the heap there.
 * Where a take can also break a heap, its first and last matches are clicked. */
#include "kit/heaps/game.h"
#include "kit/row.h"
#include "kit/supply.h"

enum { MOST_HEAPS = 40, MOST_DIGITS = 8 };

static const double row_height = 1.3, row_width = 8;

/* Heaps that keep their places have a row each. Those that come from breaking follow each other. */
static GsSketchHeap heap_at(const GsHeapGame *heaps, const uint64_t *sizes, uint32_t place)
{
    GsSketchHeap heap = {.size = sizes[0]};
    for (uint32_t i = 1; i <= place; i++) {
        heap = (GsSketchHeap){.x = gs_row_end(&heap) + 0.3, .y = heap.y, .size = sizes[i]};
        if (!heaps->breaks || gs_row_end(&heap) > row_width) {
            heap.x = 0;
            heap.y += row_height;
        }
    }
    return heap;
}

static bool is_nim(const GsHeapRule *rule)
{
    return rule->take_count == 1 && rule->takes[0].least == 1 && rule->takes[0].most == UINT64_MAX;
}

/* Each heap as a sum of powers of two, and whether each power comes an odd number of times. */
static void draw_powers(const uint64_t *sizes, uint32_t count, GsCanvas *canvas)
{
    uint64_t any = 0;
    uint64_t odd = 0;
    for (uint32_t i = 0; i < count; i++) {
        any |= sizes[i];
        odd ^= sizes[i];
    }
    for (int digit = 0; any >> MOST_DIGITS == 0 && any >> digit; digit++) {
        double x = -0.7 - 0.8 * digit;
        char power[8];
        (void)snprintf(power, sizeof power, "%d", 1 << digit);
        for (uint32_t i = 0; i < count; i++) {
            bool has = sizes[i] >> digit & 1;
            gs_sketch_tile(canvas, x, i * row_height, 0.66, 0.66,
                           has ? GS_STYLE_SHADED : GS_STYLE_FAINT, has ? power : NULL);
        }
        bool is_odd = odd >> digit & 1;
        gs_draw_label(canvas, x, count * row_height - 0.55, 0.26,
                      is_odd ? GS_STYLE_ACCENT : GS_STYLE_FAINT, "%s", is_odd ? "odd" : "even");
    }
}

static void draw(GsContext *ctx, const void *position, GsCanvas *canvas)
{
    const GsHeapGame *heaps = ctx->rules;
    uint32_t count = gs_heap_count(heaps, position);
    GsSketchHeap heap = {0};
    for (uint32_t place = 0; place == 0 || (place < count && place < MOST_HEAPS); place++) {
        heap = heap_at(heaps, position, place);
        gs_sketch_heap(canvas, &heap);
    }
    if (count > MOST_HEAPS) {
        gs_sketch_caption(canvas, 0, heap.y + 1, "and %u more heaps", count - MOST_HEAPS);
    } else if (canvas->flags & GS_DRAW_EXPLAIN && is_nim(&heaps->rule)) {
        draw_powers(position, count, canvas);
    }
}

static void draw_move(GsContext *ctx, const void *position, GsMove move, GsCanvas *canvas)
{
    const GsHeapGame *heaps = ctx->rules;
    uint32_t place = 0;
    GsHeapMove left = gs_heap_decode(heaps, position, move, &place);
    if (place >= MOST_HEAPS) {
        return;
    }
    bool runs = false;
    for (uint32_t i = 0; heaps->breaks && i < heaps->rule.take_count; i++) {
        const GsHeapTake *take = &heaps->rule.takes[i];
        runs |= take->least > 0 && take->leaves & (GS_LEAVES_TWO | GS_LEAVES_UNEQUAL);
    }
    GsSketchHeap heap = heap_at(heaps, position, place);
    bool both = heaps->rule.takes[0].least == 0 && heaps->rule.take_count > 1;
    double share = both ? 0.5 : 1; /* takes above, and breaks below */
    if (left.taken > 0 && !runs) {
        gs_row_take(canvas, &heap, left.taken, share);
    } else if (!gs_row_shows(&heap, 0)) {
        return;
    } else if (left.taken == 0) {
        double gap = gs_row_x(&heap, left.smaller - 1) + gs_row_x(&heap, left.smaller);
        gs_draw_box(canvas, gap / 2, heap.y + 0.55 * (1 - share), gs_row_pitch(&heap), 1.1 * share,
                    GS_STYLE_SPOT);
    } else {
        gs_row_take(canvas, &heap, heap.size - left.smaller, share);
        gs_row_take(canvas, &heap, left.larger + 1, share);
    }
}

/* A game's own move is a click in each heap that it takes from. So that no move's clicks begin
 * another's, one that spares the last heap ends on the size of the heap that it took from last. */
static void draw_own_move(GsContext *ctx, const void *position, GsMove move, GsCanvas *canvas)
{
    const GsHeapGame *heaps = ctx->rules;
    uint64_t taken[GS_MOST_DENSE_HEAPS];
    gs_heap_unpack(heaps, move, taken);
    uint32_t last = 0;
    for (uint32_t place = 0; place < heaps->room; place++) {
        GsSketchHeap heap = heap_at(heaps, position, place);
        if (taken[place] &&
            (place >= MOST_HEAPS || !gs_row_shows(&heap, heap.size - taken[place]))) {
            return;
        }
        last = taken[place] ? place : last;
    }
    for (uint32_t place = 0; place <= last; place++) {
        GsSketchHeap heap = heap_at(heaps, position, place);
        if (taken[place]) {
            gs_sketch_heap_take(canvas, &heap, taken[place]);
        }
        if (place == last && last + 1 < heaps->room) {
            gs_draw_box(canvas, heap.x + 0.4, heap.y, 0.8, 1.1, GS_STYLE_SPOT);
        }
    }
}

void gs_heap_supply_drawing(GsGame *game, const GsHeapGame *heaps)
{
    if (!game->draw) {
        game->draw = draw;
        GS_SUPPLY(game, draw_move, heaps->own_moves ? draw_own_move : draw_move);
    }
}
