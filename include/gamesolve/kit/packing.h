/**
 * @file packing.h
 * @brief For a game's author: impartial games in which straight pieces are put on free cells.
 *
 * This is the kit's board for games such as Cram, up to 64 by 64. A position is one bit a cell, set
 * while the cell is free. A move is a piece's one cell, or gs_board_move() of its first and last.
 * The game writes `moves` and `play`, and finds a #GsBoard in `ctx->rules`. On a board of up to 64
 * cells it also gets `split` into regions, and a `canonical` that slides a region into the corner.
 */
#ifndef GAMESOLVE_KIT_PACKING_H
#define GAMESOLVE_KIT_PACKING_H

#include <gamesolve/kit/board.h>

GS_BEGIN_DECLS

/** @brief The end of such a game's `help`. */
#define GS_PACKING_NOTATION                                                                        \
    "Columns are a, b, ... from the left, and rows 1, 2, ... from the top. A position is the "     \
    "rows joined by /, with . for a free cell and x for any other."

/** @brief How free cells bear on each other. */
typedef enum GsContact {
    GS_CONTACT_SIDES,   /**< Only along a side, and a lone cell is of no use. */
    GS_CONTACT_CORNERS, /**< At a corner too, and a lone cell takes a piece. */
} GsContact;

/**
 * @brief In `setup`: make the board, and give the game its other hooks.
 * @param ctx       The hook's context.
 * @param game      The hook's descriptor.
 * @param rows,cols The board's size. The rules must be the same when it is turned or reflected.
 * @param contact   What holds a region together.
 * @return false after a failure.
 */
bool gs_packing_setup(GsContext *ctx, GsGame *game, int rows, int cols, GsContact contact);

/**
 * @brief Whether a cell is free.
 * @param position The position.
 * @param cell     The cell.
 * @return true if it is.
 */
static inline bool gs_packing_is_free(const void *position, int cell)
{
    return ((const uint64_t *)position)[(unsigned)cell / 64] >> ((unsigned)cell % 64) & 1;
}

/**
 * @brief Make a cell no longer free.
 * @param position The position.
 * @param cell     The cell.
 */
static inline void gs_packing_cover(void *position, int cell)
{
    ((uint64_t *)position)[(unsigned)cell / 64] &= ~(UINT64_C(1) << ((unsigned)cell % 64));
}

GS_END_DECLS

#endif
