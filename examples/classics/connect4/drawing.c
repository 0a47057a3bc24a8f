/* Connect Four as a picture. A move is a click anywhere in its column. */
#include "connect4.h"

#include <gamesolve/draw.h>

/* Four of these stones that make a line, or none. */
static uint64_t four_of(const Geometry *geometry, uint64_t stones)
{
    if (!has_four(geometry, stones)) {
        return 0;
    }
    for (uint64_t rest = stones; rest; rest &= rest - 1) {
        uint64_t fewer = stones ^ (rest & -rest);
        stones = has_four(geometry, fewer) ? fewer : stones;
    }
    return stones;
}

static void draw(GsContext *ctx, const void *position, GsCanvas *canvas)
{
    const Geometry *geometry = ctx->rules;
    Board board = board_load(geometry, position);
    uint64_t theirs = board.filled ^ board.mine;
    uint64_t first = __builtin_parityll(board.filled) ? theirs : board.mine;
    uint64_t four = four_of(geometry, theirs);
    gs_draw_box(canvas, (geometry->cols - 1) / 2.0, (geometry->rows - 1) / 2.0,
                geometry->cols + 0.1, geometry->rows + 0.1, GS_STYLE_SHADED);
    for (int column = 0; column < geometry->cols; column++) {
        gs_draw_label(canvas, column, geometry->rows - 0.15, 0.3, GS_STYLE_FAINT, "%d",
                      column + first_column(ctx));
        for (int row = 0; row < geometry->rows; row++) {
            uint64_t cell = UINT64_C(1) << (column * geometry->stride + row);
            int y = geometry->rows - 1 - row;
            gs_draw_disc(canvas, column, y, 0.8, GS_STYLE_PLAIN, NULL);
            if (board.filled & cell) {
                gs_draw_disc(canvas, column, y, 0.76,
                             first & cell ? GS_STYLE_FIRST : GS_STYLE_SECOND,
                             four & cell ? "\u2605" : NULL);
            }
        }
    }
}

static void draw_move(GsContext *ctx, const void *position, GsMove move, GsCanvas *canvas)
{
    int rows = ((const Geometry *)ctx->rules)->rows;
    gs_draw_box(canvas, (double)move, (rows - 1) / 2.0, 1, rows, GS_STYLE_SPOT);
}

void connect4_add_drawing(GsGame *game)
{
    game->draw = draw;
    game->draw_move = draw_move;
}
