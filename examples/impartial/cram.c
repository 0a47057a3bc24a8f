/* Cram: put a domino on two free cells, either way round. */
#include <gamesolve/kit/packing.h>

enum { ROWS, COLS };

static const GsParam params[] = {
    {.name = "rows", .fallback = "4", .help = "height of the board", .min = 1, .max = 64},
    {.name = "cols", .fallback = "4", .help = "width of the board", .min = 1, .max = 64},
};

static void setup(GsContext *ctx, GsGame *game)
{
    gs_packing_setup(ctx, game, (int)ctx->params[ROWS], (int)ctx->params[COLS], GS_CONTACT_SIDES);
}

static void moves(GsContext *ctx, const void *position, GsMoveList *list)
{
    const GsBoard *board = ctx->rules;
    for (int row = 0; row < board->rows; row++) {
        for (int col = 0; col < board->cols; col++) {
            int cell = row * board->stride + col;
            if (!gs_packing_is_free(position, cell)) {
                continue;
            }
            if (col + 1 < board->cols && gs_packing_is_free(position, cell + 1)) {
                gs_add_move(list, gs_board_move(cell, cell + 1));
            }
            if (row + 1 < board->rows && gs_packing_is_free(position, cell + board->stride)) {
                gs_add_move(list, gs_board_move(cell, cell + board->stride));
            }
        }
    }
}

static GsTurn play(GsContext *ctx, void *position, GsMove move)
{
    gs_packing_cover(position, gs_board_from(move));
    gs_packing_cover(position, gs_board_to(move));
    return GS_TURN_PASSES;
}

static const GsGame cram = {
    .struct_size = sizeof(GsGame),
    GS_PARAMS(params),
    .name = "cram",
    .summary = "Place dominoes either way round; whoever places the last wins",
    .help = "Put a domino on two free cells that share a side, as in a1-b1. Whoever cannot has "
            "lost. " GS_PACKING_NOTATION,
    .flags = GS_GAME_IMPARTIAL | GS_GAME_ACYCLIC | GS_GAME_NO_TIES,
    .setup = setup,
    .moves = moves,
    .play = play,
    .draw_played = gs_board_draw_tile,
};

GS_PLUGIN(&cram)
