/**
 * @file tiles.h
 * @brief For a puzzle's author: numbered tiles and one gap, as in the fifteen puzzle.
 *
 * A position is a byte for each cell: 1 and up for a tile, and 0 for the gap. Its text is the cells
 * in order, with `_`, 0 or -1 for the gap. Spaces, commas and brackets part them, and below ten
 * tiles none is needed. A move is named by its tile.
 */
#ifndef GAMESOLVE_KIT_TILES_H
#define GAMESOLVE_KIT_TILES_H

#include <gamesolve/game.h>

GS_BEGIN_DECLS

/**
 * @brief The move that takes a tile to the gap.
 * @param from The tile's cell.
 * @param gap  The gap's cell.
 * @return The move.
 */
static inline GsMove gs_tiles_move(uint32_t from, uint32_t gap)
{
    return gap << 8 | from;
}

/**
 * @brief Where a move's tile starts.
 * @param move The move.
 * @return The cell.
 */
static inline uint32_t gs_tiles_source(GsMove move)
{
    return move & 255;
}

/**
 * @brief Find the gap.
 * @param ctx      The hook's context.
 * @param position The position.
 * @return Its cell.
 */
static inline uint32_t gs_tiles_gap(const GsContext *ctx, const void *position)
{
    return (uint32_t)((const char *)memchr(position, 0, ctx->position_size) -
                      (const char *)position);
}

/**
 * @brief The `play` hook.
 * @param ctx      The hook's context.
 * @param position Changed by the move.
 * @param move     The move.
 * @return #GS_TURN_AGAIN.
 */
GsTurn gs_tiles_play(GsContext *ctx, void *position, GsMove move);

/**
 * @brief The `move_name` hook.
 * @param ctx      The hook's context.
 * @param position The position before the move.
 * @param move     The move.
 * @param text     The hook's text.
 */
void gs_tiles_move_name(GsContext *ctx, const void *position, GsMove move, GsText *text);

/**
 * @brief Read tiles that lie in rows. A text that marks the ends of rows must have them right.
 * @param ctx        The hook's context, which may be that of `setup`.
 * @param text       The cells.
 * @param size       How many cells there are, up to 256.
 * @param cols       How many a row has.
 * @param[out] cells Receives them.
 * @return false after gs_fail().
 */
bool gs_tiles_read(GsContext *ctx, const char *text, uint32_t size, uint32_t cols, uint8_t *cells);

/**
 * @brief The `parse` hook, for tiles in one row.
 * @param ctx           The hook's context.
 * @param text          The cells.
 * @param[out] position The position.
 * @return false after gs_fail().
 */
bool gs_tiles_parse(GsContext *ctx, const char *text, void *position);

/**
 * @brief For `format` and `diagram`: print the cells in rows.
 * @param ctx      The hook's context.
 * @param position The position.
 * @param cols     How many cells a row has.
 * @param width    The fewest characters that a cell takes.
 * @param row_end  What stands between two rows.
 * @param text     The hook's text.
 */
void gs_tiles_print(GsContext *ctx, const void *position, uint32_t cols, int width,
                    const char *row_end, GsText *text);

GS_END_DECLS

#endif
