/* A board of free cells: its layout and its picture. The pieces are left to `draw_played`. */
#include "kit/packing/regions.h"
#include "kit/supply.h"

#include <gamesolve/kit/arrangement.h>
#include <gamesolve/kit/sketch.h>

static void unpack(GsContext *ctx, const void *position, GsArrangement *arrangement)
{
    const GsBoard *board = ctx->rules;
    for (int cell = 0; cell < board->cell_count; cell++) {
        arrangement->cells[cell] =
            cell % board->stride < board->cols && !gs_packing_is_free(position, cell);
    }
}

static bool pack(GsContext *ctx, const GsArrangement *arrangement, void *position)
{
    const GsBoard *board = ctx->rules;
    for (int cell = 0; cell < board->cell_count; cell++) {
        if (cell % board->stride < board->cols && !arrangement->cells[cell]) {
            ((uint64_t *)position)[cell / 64] |= gs_bit(cell % 64);
        }
    }
    return true;
}

static void fields(GsContext *ctx, const void *position, int64_t *values)
{
    const uint64_t *words = position;
    values[0] = 0;
    for (size_t i = 0; i < ctx->position_size / sizeof *words; i++) {
        values[0] += gs_bits_count(0, words[i]);
    }
}

/* The centre of a half turn, and each free cell whose image under it is not free. */
static void draw_mirror(const GsBoard *board, const void *position, GsCanvas *canvas)
{
    for (int row = 0; row < board->rows; row++) {
        for (int col = 0; col < board->cols; col++) {
            int cell = row * board->stride + col;
            if (gs_packing_is_free(position, cell) &&
                !gs_packing_is_free(position, board->cell_count - 1 - cell)) {
                gs_sketch_flag(canvas, col, row);
            }
        }
    }
    GsShape centre = gs_shape(GS_SHAPE_CROSS, (board->cols - 1) / 2.0, (board->rows - 1) / 2.0,
                              0.24, GS_STYLE_ACCENT);
    gs_draw(canvas, &centre);
    gs_sketch_caption(canvas, -0.5, board->rows + 0.75, "Red corners: free cells whose");
    gs_sketch_caption(canvas, -0.5, board->rows + 1.1, "opposite cells are not free");
}

static void draw(GsContext *ctx, const void *position, GsCanvas *canvas)
{
    const Packing *packing = ctx->rules;
    double foot = packing->board.rows + 0.3;
    gs_board_draw_cells(&packing->board, canvas);
    gs_board_draw_pieces(ctx, position, canvas);
    gs_sketch_tile(canvas, -0.35, foot, 0.3, 0.3, GS_STYLE_SHADED, NULL);
    gs_sketch_caption(canvas, -0.05, foot, packing->corners ? "no room here" : "covered");
    if (canvas->flags & GS_DRAW_EXPLAIN) {
        draw_mirror(&packing->board, position, canvas);
    }
}

bool gs_packing_setup(GsContext *ctx, GsGame *game, int rows, int cols, GsContact contact)
{
    static const char *const field_names[] = {"free", NULL};
    GsBoardSpec spec = {.rows = rows,
                        .cols = cols,
                        .stride = rows <= 8 && cols <= 8 ? 8 : cols,
                        .pieces = {{"x#", .player = GS_NOBODY, .look = GS_LOOK_BLOCK}},
                        .empty = ".",
                        .rules_size = sizeof(Packing),
                        .unpack = unpack,
                        .pack = pack};
    game->field_names = field_names;
    game->fields = fields;
    GS_SUPPLY(game, draw, draw);
    GS_SUPPLY(game, draw_move, gs_board_draw_tile_move);
    Packing *packing = gs_board_setup(ctx, game, &spec);
    if (!packing) {
        return false;
    }
    packing->corners = contact == GS_CONTACT_CORNERS;
    game->position_size = (uint32_t)(rows * spec.stride + 63) / 64 * sizeof(uint64_t);
    if (rows * spec.stride <= 64) {
        gs_packing_add_regions(packing, game);
    }
    return true;
}
