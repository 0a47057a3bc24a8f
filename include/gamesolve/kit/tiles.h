/* Numbered tiles and one gap, as a byte for each cell: 1 and up for a tile, and 0 for the gap. */
#ifndef COMMON_TILES_H
#define COMMON_TILES_H

#include <gamesolve/game.h>

/* A move takes the tile in one cell to the gap, which is in the other. */
static inline GsMove tiles_move(uint32_t from, uint32_t gap)
{
    return gap << 8 | from;
}

static inline uint32_t tiles_source(GsMove move)
{
    return move & 255;
}

static inline uint32_t tiles_gap(const GsContext *ctx, const void *position)
{
    return (uint32_t)((const char *)memchr(position, 0, ctx->position_size) -
                      (const char *)position);
}

/* Hooks. A move is named by its tile. The text of a position is its cells in order, with `_` or 0
 * for the gap; any punctuation parts them, and below ten tiles nothing need. */
GsTurn tiles_play(GsContext *ctx, void *position, GsMove move);
void tiles_move_name(GsContext *ctx, const void *position, GsMove move, GsText *text);
bool tiles_parse(GsContext *ctx, const char *text, void *position);

/* Prints rows of `cols` cells, each at least `width` wide, with `row_end` between rows. */
void tiles_print(GsContext *ctx, const void *position, uint32_t cols, int width,
                 const char *row_end, GsText *text);

#endif
