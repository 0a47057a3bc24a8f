/**
 * @file sketch.h
 * @brief Ready-made things for a game's picture: captions, tiles, dice and heaps of any size.
 *
 * Call these in GsGame::draw, beside the plain shapes of draw.h and in the same units.
 */
#ifndef GAMESOLVE_KIT_SKETCH_H
#define GAMESOLVE_KIT_SKETCH_H

#include <gamesolve/draw.h>

GS_BEGIN_DECLS

/**
 * @brief Add a line of small text, of up to 511 bytes.
 * @param canvas The hook's canvas.
 * @param x,y    The middle of its left end.
 * @param format As for `printf`.
 */
GS_PRINTF(4, 5)
void gs_sketch_caption(GsCanvas *canvas, double x, double y, const char *format, ...);

/**
 * @brief Add a box with round corners, such as a domino or a card.
 * @param canvas       The hook's canvas.
 * @param x,y          Its centre.
 * @param width,height Its size.
 * @param style        What it means.
 * @param text         Shown inside it, or NULL.
 */
void gs_sketch_tile(GsCanvas *canvas, double x, double y, double width, double height,
                    GsStyle style, const char *text);

/**
 * @brief Point out a cell by its corner, which leaves the middle free for a piece.
 * @param canvas The hook's canvas.
 * @param x,y    The cell's centre.
 */
void gs_sketch_flag(GsCanvas *canvas, double x, double y);

/**
 * @brief Add a die.
 * @param canvas The hook's canvas.
 * @param x,y    Its centre.
 * @param size   Its width and height.
 * @param face   The number of pips, from 1 to 6.
 */
void gs_sketch_die(GsCanvas *canvas, double x, double y, double size, int face);

/** @brief A heap, drawn as its size and a row of counters. Of more than 30, the last 15 show. */
typedef struct GsSketchHeap {
    double x;      /**< The row's left end. */
    double y;      /**< The row's middle. Rows look well 1.3 apart. */
    uint64_t size; /**< How many counters it has. */
    bool pebbles;  /**< Whether the counters are pebbles. Default: matches. */
} GsSketchHeap;

/**
 * @brief Add a heap.
 * @param canvas The hook's canvas.
 * @param heap   The heap.
 */
void gs_sketch_heap(GsCanvas *canvas, const GsSketchHeap *heap);

/**
 * @brief In GsGame::draw_move: add the spot for taking counters from the end of a heap.
 *
 * The spot is the first counter that is taken. If that does not show, the move gets a button.
 *
 * @param canvas The hook's canvas.
 * @param heap   The heap before the move.
 * @param taken  From 1 to the heap's size.
 */
void gs_sketch_heap_take(GsCanvas *canvas, const GsSketchHeap *heap, uint64_t taken);

GS_END_DECLS

#endif
