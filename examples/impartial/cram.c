/* Cram: put a domino on two free cells, either way round. */
#include <gamesolve/kit/packing.h>
#include <gamesolve/kit/sketch.h>

enum { ROWS, COLS };

static const GsParam params[] = {
    {.name = "rows", .fallback = "4", .help = "height of the board", .min = 1, .max = 64},
    {.name = "cols", .fallback = "4", .help = "width of the board", .min = 1, .max = 64},
};

static void setup(GsContext *ctx, GsGame *game)
{
    cells_setup(ctx, game, (int)ctx->params[ROWS], (int)ctx->params[COLS], CELLS_BY_SIDES);
}

/* The game ends only when the mover finds no room, which is a loss. */
static GsOutcome status(GsContext *ctx, const void *position)
{
    return GS_PLAYING;
}

static void moves(GsContext *ctx, const void *position, GsMoveList *list)
{
    const Cells *board = ctx->rules;
    for (int row = 0; row < board->rows; row++) {
        for (int col = 0; col < board->cols; col++) {
            int cell = row * board->stride + col;
            if (!cells_is_free(position, cell)) {
                continue;
            }
            if (col + 1 < board->cols && cells_is_free(position, cell + 1)) {
                gs_add_move(list, cells_move(cell, cell + 1));
            }
            if (row + 1 < board->rows && cells_is_free(position, cell + board->stride)) {
                gs_add_move(list, cells_move(cell, cell + board->stride));
            }
        }
    }
}

static GsTurn play(GsContext *ctx, void *position, GsMove move)
{
    cells_cover(position, cells_first(move));
    cells_cover(position, cells_last(move));
    return GS_TURN_PASSES;
}

static void draw_played(GsContext *ctx, const void *position, GsMove move, GsCanvas *canvas)
{
    double ends[4];
    cells_find_ends(ctx->rules, move, ends);
    gs_sketch_tile(canvas, (ends[0] + ends[2]) / 2, (ends[1] + ends[3]) / 2,
                   ends[2] - ends[0] + 0.72, ends[3] - ends[1] + 0.72,
                   gs_player_style(gs_canvas_mover(canvas)), NULL);
}

static const GsGame cram = {
    CELLS_HOOKS,
    GS_PARAMS(params),
    .name = "cram",
    .summary = "Place dominoes either way round; whoever places the last wins",
    .help = "Put a domino on two free cells that share a side, as in a1-b1. Whoever cannot has "
            "lost. " CELLS_NOTATION,
    .setup = setup,
    .status = status,
    .moves = moves,
    .play = play,
    .draw_played = draw_played,
};

GS_PLUGIN(&cram)
