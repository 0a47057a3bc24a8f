/* The plain rules of Hex: join your two edges of a rhombus of hexagons. */
#include "hex.h"

static const GsParam params[] = {
    {.name = "size", .fallback = "11", .help = "cells along an edge", .min = 1, .max = MAX_SIZE},
};

static bool has_chain(const GsMarks *marks, const uint64_t *position, int player)
{
    const Hex *hex = (const Hex *)marks;
    uint64_t unvisited[GS_MARKS_MOST_WORDS];
    memcpy(unvisited, position, marks->words * sizeof *position);
    Cell stack[GS_MARKS_MOST_CELLS];
    int count = 0;
    for (int i = 0; i < hex->size; i++) {
        int cell = player == PLAYER_X ? i : i * hex->size;
        if (gs_marks_owner(unvisited, cell) == player) {
            gs_marks_toggle(unvisited, cell, player);
            stack[count++] = cell;
        }
    }
    while (count > 0) {
        int cell = stack[--count];
        if (hex->level[player][cell] == hex->size - 1) {
            return true;
        }
        for (int i = 0; i < hex->neighbour_count[cell]; i++) {
            int next = hex->neighbours[cell][i];
            if (gs_marks_owner(unvisited, next) == player) {
                gs_marks_toggle(unvisited, next, player);
                stack[count++] = next;
            }
        }
    }
    return false;
}

static void link_cells(Hex *hex)
{
    static const int steps[MAX_NEIGHBOURS][2] = {{1, 0},  {1, -1}, {0, -1},
                                                 {-1, 0}, {-1, 1}, {0, 1}};
    for (int cell = 0; cell < hex->marks.cells; cell++) {
        hex->level[PLAYER_X][cell] = cell / hex->size;
        hex->level[PLAYER_O][cell] = cell % hex->size;
        for (int i = 0; i < MAX_NEIGHBOURS; i++) {
            int column = cell % hex->size + steps[i][0];
            int row = cell / hex->size + steps[i][1];
            if (column >= 0 && column < hex->size && row >= 0 && row < hex->size) {
                hex->neighbours[cell][hex->neighbour_count[cell]++] = row * hex->size + column;
            }
        }
    }
}

/* A bar beside each edge, in the style of the player who must reach it. */
static void draw(GsContext *ctx, const void *position, GsCanvas *canvas)
{
    const Hex *hex = ctx->rules;
    double last = hex->size - 1;
    double corner[2];
    gs_board_locate(ctx->rules, hex->marks.cells - 1, corner);
    for (int far = 0; far < 2; far++) {
        double out = far ? 1 : -1;
        double x = far * last / 2 + 0.25 * out;
        double y = far * corner[1] + 0.74 * out;
        gs_draw_line(canvas, x - 0.4, y, x + last + 0.4, y, GS_STYLE_FIRST);
        x = far * last + 0.85 * out;
        gs_draw_line(canvas, x - 0.17, -0.3, x + last / 2 + 0.17, corner[1] + 0.3, GS_STYLE_SECOND);
    }
    gs_marks_draw(ctx, position, canvas);
}

static void setup(GsContext *ctx, GsGame *game)
{
    int size = (int)ctx->params[0];
    GsBoardSpec spec = {.rows = size,
                        .cols = size,
                        .flags = GS_BOARD_HEXAGONS,
                        .symmetries = GS_HALF_TURN,
                        .rules_size = sizeof(Hex)};
    Hex *hex = gs_marks_setup(ctx, game, &spec, has_chain);
    if (hex) {
        hex->size = size;
        link_cells(hex);
        hex_add_search(game);
    }
}

static const GsGame hex_game = {
    .struct_size = sizeof(GsGame),
    .name = "hex",
    .summary = "Join your two edges of a rhombus of hexagons",
    .help = "X and O take turns to mark an empty cell. X, who moves first, wins with a chain from "
            "row 1 to the last row, and O with one from column a to the last column. b1 touches "
            "a2, and a1 does not touch b2. There is no swap rule.\n"
            "A move is a cell, as c3. A position is the rows, as X../.O./..., or the moves so far.",
    GS_PARAMS(params),
    .flags = GS_GAME_ACYCLIC | GS_GAME_NO_TIES,
    .setup = setup,
    .draw = draw,
};

GS_PLUGIN(&hex_game)
