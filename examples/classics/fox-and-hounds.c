/* Fox and Hounds. The kit's board supplies all but the rules: copy this file for a board game. */
#include <gamesolve/kit/board.h>

typedef struct {
    uint64_t fox, hounds; /* a set of cells for each kind of piece */
    uint64_t mover;       /* 0 for the fox, and 1 for the hounds */
} Position;

static const GsBoardSpec spec = {
    .rows = 8,
    .cols = 8,
    .flags = GS_BOARD_DARK_SQUARES | GS_BOARD_UPWARD,
    .pieces = {{"F", "foxes", .player = 0, .least = 1, .most = 1},
               {"H", "hounds", .player = 1, .least = 4, .most = 4}},
    .start = "HHHH/..../..../..../..../..../..../..F. F",
};

static void setup(GsContext *ctx, GsGame *game)
{
    gs_board_setup(ctx, game, &spec);
}

/* The fox wins on the top row. Besides that, whoever has no move has lost. */
static GsOutcome status(GsContext *ctx, const void *position)
{
    const GsBoard *board = ctx->rules;
    const Position *at = position;
    if (at->fox & board->row_cells[0]) {
        return at->mover == 0 ? GS_WIN : GS_LOSS;
    }
    return GS_PLAYING;
}

static void moves(GsContext *ctx, const void *position, GsMoveList *list)
{
    const GsBoard *board = ctx->rules;
    const Position *at = position;
    uint64_t empty = ~(at->fox | at->hounds);
    if (at->mover == 0) {
        int fox = (int)gs_bits_first(at->fox);
        gs_board_add_moves(list, fox, board->neighbours[fox] & empty);
    } else {
        gs_board_add_steps(list, board, at->hounds, GS_SOUTH_WEST, empty);
        gs_board_add_steps(list, board, at->hounds, GS_SOUTH_EAST, empty);
    }
}

static const GsGame fox_and_hounds = {
    .struct_size = sizeof(GsGame),
    .name = "fox-and-hounds",
    .summary = "Four hounds try to trap a fox on a draughts board",
    .help = "The fox moves first, one step along any diagonal. A hound steps only diagonally down "
            "the board, and nothing is captured. The fox wins by reaching row 8, and whoever "
            "cannot move loses. A move is written e1-d2. A position is the dark squares of each "
            "row from the top, and then F or H for who moves.",
    .players = {"the fox", "the pack"},
    .flags = GS_GAME_ACYCLIC | GS_GAME_NO_TIES,
    .setup = setup,
    .status = status,
    .moves = moves,
};

GS_PLUGIN(&fox_and_hounds)
