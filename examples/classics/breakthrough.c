/* Breakthrough: two rows of pawns each, and the first pawn to cross the board wins. */
#include <gamesolve/kit/board.h>

enum { COLS, ROWS };

static const GsParam params[] = {
    [COLS] = {.name = "cols", .fallback = "4", .help = "width of the board", .min = 2, .max = 16},
    [ROWS] = {.name = "rows", .fallback = "5", .help = "height of the board", .min = 4, .max = 32},
};

typedef struct {
    uint64_t pawns[2]; /* X's, which go up the board, and O's */
    uint64_t mover;
} Position;

/* The row that a player starts from, and that the other must reach. */
static uint64_t home_row(const GsBoard *board, uint64_t player)
{
    return board->row_cells[player ? 0 : board->rows - 1];
}

static const char *objection(GsContext *ctx, const void *position)
{
    const Position *at = position;
    bool has_won =
        at->pawns[at->mover] & home_row(ctx->rules, !at->mover) || !at->pawns[!at->mover];
    return has_won ? "the mover has already won" : NULL;
}

static void setup(GsContext *ctx, GsGame *game)
{
    int cols = (int)ctx->params[COLS];
    GsBoardSpec spec = {
        .rows = (int)ctx->params[ROWS],
        .cols = cols,
        .flags = GS_BOARD_UPWARD,
        .pieces = {{"X", "x_pawns", .player = 0, .most = 2 * cols},
                   {"O", "o_pawns", .player = 1, .most = 2 * cols}},
        .objection = objection,
        .growth = -1,
        .symmetries = GS_MIRROR_COLUMNS,
        .exchange = GS_MIRROR_ROWS,
    };
    gs_board_setup(ctx, game, &spec);
}

static void start(GsContext *ctx, void *position)
{
    const GsBoard *board = ctx->rules;
    Position *at = position;
    at->pawns[0] = home_row(board, 0) | gs_board_step(board, home_row(board, 0), GS_NORTH);
    at->pawns[1] = home_row(board, 1) | gs_board_step(board, home_row(board, 1), GS_SOUTH);
}

static GsOutcome status(GsContext *ctx, const void *position)
{
    const Position *at = position;
    bool invaded = at->pawns[!at->mover] & home_row(ctx->rules, at->mover);
    return invaded || !at->pawns[at->mover] ? GS_LOSS : GS_PLAYING;
}

static void moves(GsContext *ctx, const void *position, GsMoveList *list)
{
    const GsBoard *board = ctx->rules;
    const Position *at = position;
    uint64_t own = at->pawns[at->mover];
    uint64_t empty = ~(at->pawns[0] | at->pawns[1]);
    gs_board_add_steps(list, board, own, at->mover ? GS_SOUTH_WEST : GS_NORTH_WEST, ~own);
    gs_board_add_steps(list, board, own, at->mover ? GS_SOUTH_EAST : GS_NORTH_EAST, ~own);
    gs_board_add_steps(list, board, own, at->mover ? GS_SOUTH : GS_NORTH, empty);
}

static GsTurn play(GsContext *ctx, void *position, GsMove move)
{
    Position *at = position;
    uint64_t to = gs_bit(gs_board_to(move));
    at->pawns[at->mover] ^= gs_bit(gs_board_from(move)) | to;
    at->mover ^= 1;
    at->pawns[at->mover] &= ~to;
    return GS_TURN_PASSES;
}

/* In how many moves a pawn of the player's is sure to cross, by cells that no enemy can attack in
 * time and before any enemy can cross; or 0. */
static int race(const GsBoard *board, const Position *at, uint64_t player)
{
    int ahead = player ? GS_SOUTH : GS_NORTH, behind = player ? GS_NORTH : GS_SOUTH;
    uint64_t runners = at->pawns[player], enemies = at->pawns[!player];
    for (int moves = 1; runners; moves++) {
        if (moves > 1 || player != at->mover) {
            uint64_t front = gs_board_step(board, enemies, behind);
            uint64_t attacked =
                gs_board_step(board, front, GS_EAST) | gs_board_step(board, front, GS_WEST);
            enemies |= front | attacked;
            runners &= enemies & home_row(board, player) ? 0 : ~attacked;
        }
        uint64_t front = gs_board_step(board, runners, ahead);
        runners = (front & ~enemies) | gs_board_step(board, front, GS_EAST) |
                  gs_board_step(board, front, GS_WEST);
        runners &= ~at->pawns[player];
        if (runners & home_row(board, !player)) {
            return moves;
        }
    }
    return 0;
}

static void bounds(GsContext *ctx, const void *position, GsBounds *score)
{
    const Position *at = position;
    int moves = race(ctx->rules, at, at->mover);
    if (moves) {
        score->lower = gs_win_in(2 * moves - 1);
    } else if ((moves = race(ctx->rules, at, !at->mover))) {
        score->upper = gs_loss_in(2 * moves);
    }
}

static const GsGame breakthrough = {
    .struct_size = sizeof(GsGame),
    .name = "breakthrough",
    .summary = "Breakthrough: the first pawn to cross the board wins",
    .help = "X starts with pawns on the two bottom rows and moves first; O has the top two. A pawn "
            "steps forward to an empty cell, or diagonally forward to one that is empty or holds "
            "an enemy, which is captured. Whoever reaches the far row, or captures every enemy, "
            "wins. The board has up to 64 cells. A move is written a2-b3. A position is the rows "
            "from the top joined by /, and then X or O for who moves.",
    GS_PARAMS(params),
    .players = {"X", "O"},
    .flags = GS_GAME_ACYCLIC | GS_GAME_NO_TIES,
    .setup = setup,
    .start = start,
    .status = status,
    .moves = moves,
    .play = play,
    .bounds = bounds,
};

GS_PLUGIN(&breakthrough)
