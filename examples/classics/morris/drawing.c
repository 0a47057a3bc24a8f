/* Morris as a picture: the board, and below it the men still in hand. */
#include "morris.h"

#include <gamesolve/kit/sketch.h>

static void draw_board(const Board *board, GsCanvas *canvas)
{
    double middle = (board->side - 1) / 2.0;
    gs_draw_box(canvas, middle, middle, board->side, board->side, GS_STYLE_PLAIN);
    gs_draw_coordinates(canvas, board->side, board->side, true);
    for (int point = 0; point < board->points; point++) {
        for (int other = 0; other < point; other++) {
            if (board->neighbours[point] >> other & 1) {
                gs_draw_line(canvas, board->column[other], board->row[other], board->column[point],
                             board->row[point], GS_STYLE_PLAIN);
            }
        }
    }
    for (int point = 0; point < board->points; point++) {
        gs_draw_point(canvas, board->column[point], board->row[point]);
    }
}

static void draw_side(const Board *board, int player, uint32_t set, int hand, GsCanvas *canvas)
{
    GsStyle style = gs_player_style(player);
    for (int point = 0; point < board->points; point++) {
        if (set >> point & 1) {
            gs_draw_piece(canvas, board->column[point], board->row[point], style);
        }
    }
    double y = board->side + 0.35 + 0.64 * player;
    gs_draw_disc(canvas, -0.4, y, 0.5, style, player ? "O" : "X");
    if (hand == 0) {
        gs_sketch_caption(canvas, 0.1, y, "has none in hand");
    }
    for (int man = 0; man < hand; man++) {
        gs_draw_disc(canvas, 0.3 + 0.52 * man, y, 0.36, style, NULL);
    }
}

void morris_draw(GsContext *ctx, const void *position, GsCanvas *canvas)
{
    Men men = men_load(position);
    draw_board(ctx->rules, canvas);
    draw_side(ctx->rules, men.mover, men.mine, hand_mine(men), canvas);
    draw_side(ctx->rules, !men.mover, men.theirs, hand_theirs(men), canvas);
}

void morris_draw_move(GsContext *ctx, const void *position, GsMove move, GsCanvas *canvas)
{
    const Board *board = ctx->rules;
    Step step = move_step(move);
    const uint32_t points[] = {step.from, step.to, step.taken};
    for (int i = 0; i < 3; i++) {
        if (points[i] != NO_POINT) {
            gs_draw_disc(canvas, board->column[points[i]], board->row[points[i]], 0.92,
                         GS_STYLE_SPOT, NULL);
        }
    }
}
