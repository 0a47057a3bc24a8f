/* The Cigar Puzzle (Dudeney's no. 398) on a grid. A cell is free while no cigar touches it. */
#include <gamesolve/kit/packing.h>

enum { SIDE, LENGTH };

static const GsParam params[] = {
    {.name = "side", .fallback = "5", .help = "cells along the table", .min = 1, .max = 64},
    {.name = "length", .fallback = "2", .help = "cells under a lying cigar", .min = 1, .max = 64},
};

static void setup(GsContext *ctx, GsGame *game)
{
    int side = (int)ctx->params[SIDE];
    gs_packing_setup(ctx, game, side, side, GS_CONTACT_CORNERS);
}

static void add_lying(const void *position, int cell, int step, int length, GsMoveList *list)
{
    for (int i = 1; i < length; i++) {
        if (!gs_packing_is_free(position, cell + i * step)) {
            return;
        }
    }
    gs_add_move(list, gs_board_move(cell, cell + (length - 1) * step));
}

static void moves(GsContext *ctx, const void *position, GsMoveList *list)
{
    const GsBoard *table = ctx->rules;
    int length = (int)ctx->params[LENGTH];
    for (int row = 0; row < table->rows; row++) {
        for (int col = 0; col < table->cols; col++) {
            int cell = row * table->stride + col;
            if (!gs_packing_is_free(position, cell)) {
                continue;
            }
            gs_add_move(list, cell);
            if (length > 1 && col + length <= table->cols) {
                add_lying(position, cell, 1, length, list);
            }
            if (length > 1 && row + length <= table->rows) {
                add_lying(position, cell, table->stride, length, list);
            }
        }
    }
}

/* A standing cigar has only a last cell. */
static int first_cell(GsMove move)
{
    return gs_board_from(move) < 0 ? gs_board_to(move) : gs_board_from(move);
}

/* No later cigar may use this one's cells, or those around it. */
static GsTurn play(GsContext *ctx, void *position, GsMove move)
{
    const GsBoard *table = ctx->rules;
    int top = first_cell(move) / table->stride - 1;
    int left = first_cell(move) % table->stride - 1;
    int bottom = gs_board_to(move) / table->stride + 1;
    int right = gs_board_to(move) % table->stride + 1;
    for (int row = top < 0 ? 0 : top; row <= bottom && row < table->rows; row++) {
        for (int col = left < 0 ? 0 : left; col <= right && col < table->cols; col++) {
            gs_packing_cover(position, row * table->stride + col);
        }
    }
    return GS_TURN_PASSES;
}

/* Seen from above, a standing cigar is a disc. A lying one points to its last cell. */
static void draw_played(GsContext *ctx, const void *position, GsMove move, GsCanvas *canvas)
{
    /* Each corner: the end that it belongs to, and how far it is along and across from there. */
    static const double outline[][3] = {{0, -0.36, -0.2}, {1, -0.1, -0.22}, {1, 0.2, -0.14},
                                        {1, 0.4, 0},      {1, 0.2, 0.14},   {1, -0.1, 0.22},
                                        {0, -0.36, 0.2}};
    enum { CORNERS = sizeof outline / sizeof outline[0] };
    GsStyle style = gs_player_style(gs_canvas_mover(canvas));
    double ends[4];
    gs_board_locate(ctx->rules, first_cell(move), ends);
    gs_board_locate(ctx->rules, gs_board_to(move), ends + 2);
    if (first_cell(move) == gs_board_to(move)) {
        gs_draw_disc(canvas, ends[0], ends[1], 0.5, style, NULL);
        return;
    }
    bool down = ends[3] > ends[1];
    double points[2 * CORNERS];
    for (size_t i = 0; i < CORNERS; i++) {
        const double *end = outline[i][0] > 0 ? ends + 2 : ends;
        points[2 * i] = end[0] + outline[i][1 + down];
        points[2 * i + 1] = end[1] + outline[i][2 - down];
    }
    gs_draw_points(canvas, GS_SHAPE_POLYGON, points, CORNERS, style);
}

static const GsGame cigars = {
    .struct_size = sizeof(GsGame),
    GS_PARAMS(params),
    .name = "cigars",
    .summary = "Dudeney's Cigar Puzzle: whoever places the last cigar wins",
    .help = "Stand a cigar on one cell (c3), or lay it along a row or column (c3-d3). No two may "
            "touch, even at a corner, and whoever places the last one wins. " GS_PACKING_NOTATION,
    .flags = GS_GAME_IMPARTIAL | GS_GAME_ACYCLIC | GS_GAME_NO_TIES,
    .setup = setup,
    .moves = moves,
    .play = play,
    .draw_played = draw_played,
};

GS_PLUGIN(&cigars)
