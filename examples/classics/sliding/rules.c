/* The sliding puzzle: the eight puzzle, the fifteen puzzle, and other rectangles. */
#include "bound.h"
#include <gamesolve/kit/tiles.h>

#include <gamesolve/draw.h>

enum { ROWS, COLS };

static const GsParam params[] = {
    {.name = "rows", .fallback = "3", .help = "height of the tray", .min = 2, .max = 32},
    {.name = "cols", .fallback = "3", .help = "width of the tray", .min = 2, .max = 32},
};

static uint32_t cols_of(const GsContext *ctx)
{
    return (uint32_t)ctx->params[COLS];
}

static void setup(GsContext *ctx, GsGame *game)
{
    game->position_size = (uint32_t)ctx->params[ROWS] * cols_of(ctx);
    if (game->position_size > SLIDING_MOST_CELLS) {
        gs_fail(ctx, "the tray has %u cells, and may have at most %d", game->position_size,
                SLIDING_MOST_CELLS);
        return;
    }
    sliding_prepare_bound(ctx, (uint32_t)ctx->params[ROWS], cols_of(ctx));
}

/* Backwards, but for an exchange of 1 and 2 where that would have no solution. */
static void start(GsContext *ctx, void *position)
{
    uint8_t *cells = position;
    uint32_t tiles = ctx->position_size - 1;
    for (uint32_t cell = 0; cell < tiles; cell++) {
        cells[cell] = (uint8_t)(tiles - cell);
    }
    if (tiles * (tiles - 1) / 2 % 2) {
        cells[tiles - 2] = 1;
        cells[tiles - 1] = 2;
    }
}

static GsOutcome status(GsContext *ctx, const void *position)
{
    const uint8_t *cells = position;
    for (uint32_t cell = ctx->position_size - 1; cell-- > 0;) {
        if (cells[cell] != cell + 1) {
            return GS_PLAYING;
        }
    }
    return GS_WIN;
}

static void moves(GsContext *ctx, const void *position, GsMoveList *list)
{
    uint32_t gap = gs_tiles_gap(ctx, position), cols = cols_of(ctx);
    if (gap >= cols) {
        gs_add_move(list, gs_tiles_move(gap - cols, gap));
    }
    if (gap % cols > 0) {
        gs_add_move(list, gs_tiles_move(gap - 1, gap));
    }
    if (gap % cols < cols - 1) {
        gs_add_move(list, gs_tiles_move(gap + 1, gap));
    }
    if (gap + cols < ctx->position_size) {
        gs_add_move(list, gs_tiles_move(gap + cols, gap));
    }
}

static bool goals(GsContext *ctx, uint64_t index, void *position)
{
    uint8_t *cells = position;
    for (uint32_t tile = 1; tile < ctx->position_size; tile++) {
        cells[tile - 1] = (uint8_t)tile;
    }
    return index == 0;
}

static void format(GsContext *ctx, const void *position, GsText *text)
{
    gs_tiles_print(ctx, position, cols_of(ctx), 1, " / ", text);
}

static void diagram(GsContext *ctx, const void *position, GsText *text)
{
    gs_tiles_print(ctx, position, cols_of(ctx), ctx->position_size > 10 ? 2 : 1, "\n", text);
}

static void draw(GsContext *ctx, const void *position, GsCanvas *canvas)
{
    const uint8_t *cells = position;
    int cols = (int)cols_of(ctx), rows = (int)ctx->params[ROWS];
    gs_draw_box(canvas, (cols - 1) / 2.0, (rows - 1) / 2.0, cols + 0.1, rows + 0.1,
                GS_STYLE_SHADED);
    for (int row = 0; row < rows; row++) {
        for (int col = 0; col < cols; col++) {
            int tile = cells[row * cols + col];
            char number[4];
            GsShape shape = gs_shape(GS_SHAPE_BOX, col, row, 0.92, GS_STYLE_NEUTRAL);
            shape.radius = 0.1;
            shape.text = number;
            if (tile && snprintf(number, sizeof number, "%d", tile) > 0) {
                gs_draw(canvas, &shape);
            }
        }
    }
}

static void draw_move(GsContext *ctx, const void *position, GsMove move, GsCanvas *canvas)
{
    uint32_t row = gs_tiles_source(move) / cols_of(ctx);
    gs_draw_spot(canvas, gs_tiles_source(move) % cols_of(ctx), row);
}

static const GsGame sliding = {
    .struct_size = sizeof(GsGame),
    GS_PARAMS(params),
    .name = "sliding",
    .summary = "Puzzle: slide numbered tiles into order, as in the fifteen puzzle",
    .help = "A move slides a tile into the gap beside, above or below it, and is named by the "
            "tile. The goal is the tiles in reading order, with the gap last. A position is the "
            "cells in reading order, with _ or 0 for the gap, as in 8 6 7 / 2 5 4 / 3 _ 1.",
    .position_size = 1,
    .flags = GS_GAME_ONE_PLAYER | GS_GAME_REVERSIBLE,
    .setup = setup,
    .start = start,
    .status = status,
    .moves = moves,
    .play = gs_tiles_play,
    .format = format,
    .parse = gs_tiles_parse,
    .diagram = diagram,
    .move_name = gs_tiles_move_name,
    .goals = goals,
    .lower_bound = sliding_lower_bound,
    .draw = draw,
    .draw_move = draw_move,
};

GS_PLUGIN(&sliding)
