/* A box of cells as a picture: a grid for each layer. The third dimension runs across the page, the
 * fourth down it, and so on in turn. */
#include "drawing.h"

static const double title_gap = 1.3, layer_gap = 0.6;

void marks_find_win(const Board *board, const uint64_t *position, uint64_t winning[MAX_WORDS])
{
    int last = !marks_mover(board, position);
    memset(winning, 0, MAX_WORDS * sizeof *winning);
    if (!board->has_won(board, position, last)) {
        return;
    }
    memcpy(winning, position, board->words * sizeof *winning);
    for (int cell = 0; cell < board->cells; cell++) {
        int owner = marks_owner(winning, cell);
        if (owner != NOBODY) {
            marks_toggle(winning, cell, owner);
            if (owner == last && !board->has_won(board, winning, last)) {
                marks_toggle(winning, cell, owner);
            }
        }
    }
}

static void locate(const Board *board, int cell, double at[2])
{
    double pitch[2] = {1, 1};
    at[0] = at[1] = 0;
    for (int axis = 0; axis < board->dims; axis++) {
        int level = cell % board->sides[axis];
        cell /= board->sides[axis];
        if (axis == 2 && board->dims == 3 && board->sides[axis] > 3) {
            int across = (board->sides[axis] + 1) / 2; /* one row of layers would be too wide */
            at[1] += (level >= across) * pitch[1];
            level %= across;
        }
        at[axis % 2] += level * pitch[axis % 2];
        pitch[axis % 2] *= board->sides[axis];
        pitch[axis % 2] += axis == 1 ? title_gap : layer_gap;
    }
}

static void draw_title(const Board *board, int cell, GsCanvas *canvas)
{
    char title[48] = "";
    double at[2];
    locate(board, cell, at);
    marks_print_layer(&(GsText){title, sizeof title, 0}, board,
                      cell / (board->sides[0] * board->sides[1]));
    gs_draw_label(canvas, at[0] + (board->sides[0] - 1) / 2.0, at[1] - 0.8, 0.34, GS_STYLE_PLAIN,
                  "%s", title);
}

static void draw(GsContext *ctx, const void *position, GsCanvas *canvas)
{
    const Board *board = ctx->rules;
    uint64_t winning[MAX_WORDS];
    marks_find_win(board, position, winning);
    gs_draw_coordinates(canvas, board->sides[0], board->sides[1], false);
    for (int cell = 0; cell < board->cells; cell++) {
        double at[2];
        locate(board, cell, at);
        if (board->dims > 2 && cell % (board->sides[0] * board->sides[1]) == 0) {
            draw_title(board, cell, canvas);
        }
        gs_draw_cell(canvas, at[0], at[1],
                     marks_owner(winning, cell) == NOBODY ? GS_STYLE_PLAIN : GS_STYLE_SHADED);
        gs_draw_mark(canvas, at[0], at[1], "XO."[marks_owner(position, cell)]);
    }
}

static void draw_move(GsContext *ctx, const void *position, GsMove move, GsCanvas *canvas)
{
    double at[2];
    locate(ctx->rules, (int)move, at);
    gs_draw_spot(canvas, at[0], at[1]);
}

void marks_add_drawing(GsGame *game)
{
    game->draw = draw;
    game->draw_move = draw_move;
}
