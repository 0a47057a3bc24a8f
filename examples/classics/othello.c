/* Othello, played for the margin in discs. */
#include <gamesolve/kit/board.h>

enum { ROWS, COLS, EMPTIES };

static const GsParam params[] = {
    [ROWS] = {.name = "rows", .fallback = "4", .help = "height of the board", .min = 4, .max = 8},
    [COLS] = {.name = "cols", .fallback = "4", .help = "width of the board", .min = 4, .max = 8},
    [EMPTIES] = {"empties", "0", "1 if cells left empty count for the winner", .max = 1},
};

typedef struct {
    uint64_t discs[2]; /* X's and O's */
    uint64_t mover;
} Position;

static void setup(GsContext *ctx, GsGame *game)
{
    GsBoardSpec spec = {
        .rows = (int)ctx->params[ROWS],
        .cols = (int)ctx->params[COLS],
        .pieces = {{"X*", "x_discs", .player = 0}, {"O", "o_discs", .player = 1}},
        .symmetries = GS_ALL_SYMMETRIES,
        .exchange = GS_IDENTITY,
    };
    gs_board_setup(ctx, game, &spec);
}

static void start(GsContext *ctx, void *position)
{
    const GsBoard *board = ctx->rules;
    Position *at = position;
    int corner = (board->rows / 2 - 1) * board->stride + board->cols / 2 - 1;
    at->discs[0] = gs_bit(corner + 1) | gs_bit(corner + board->stride);
    at->discs[1] = gs_bit(corner) | gs_bit(corner + board->stride + 1);
}

/* The empty cells at which a player would enclose a run of the other's discs. */
static uint64_t legal_cells(const GsBoard *board, const Position *at, uint64_t player)
{
    return gs_board_jumps(board, at->discs[player], at->discs[!player]) & ~at->discs[player];
}

/* Neither player can place a disc. */
static GsOutcome no_moves(GsContext *ctx, const void *position)
{
    const GsBoard *board = ctx->rules;
    const Position *at = position;
    uint64_t empty = board->all & ~(at->discs[0] | at->discs[1]);
    int lead = (int)gs_bits_count(board->features, at->discs[at->mover]) -
               (int)gs_bits_count(board->features, at->discs[!at->mover]);
    int bonus = ctx->params[EMPTIES] ? (int)gs_bits_count(board->features, empty) : 0;
    return gs_final_score(ctx, lead + bonus * ((lead > 0) - (lead < 0)));
}

static void moves(GsContext *ctx, const void *position, GsMoveList *list)
{
    const Position *at = position;
    uint64_t cells = legal_cells(ctx->rules, at, at->mover);
    gs_board_add_moves(list, -1, cells);
    if (!cells && legal_cells(ctx->rules, at, !at->mover)) {
        gs_add_move(list, GS_BOARD_PASS);
    }
}

static GsTurn play(GsContext *ctx, void *position, GsMove move)
{
    Position *at = position;
    if (move != GS_BOARD_PASS) {
        uint64_t own = at->discs[at->mover];
        uint64_t other = at->discs[!at->mover];
        uint64_t enclosed = 0;
        for (int direction = 0; direction < GS_DIRECTIONS; direction++) {
            uint64_t ray = gs_board_ray(ctx->rules, gs_board_to(move), direction, ~other);
            enclosed |= ray & own ? ray : 0;
        }
        at->discs[at->mover] = own | enclosed | gs_bit(gs_board_to(move));
        at->discs[!at->mover] = other & ~enclosed;
    }
    at->mover ^= 1;
    return GS_TURN_PASSES;
}

/* Counts discs that can never be turned: along each line, one has the edge or such a disc beside
 * it. */
static GsScore stable_discs(const GsBoard *board, uint64_t discs)
{
    uint64_t stable = 0;
    for (uint64_t before = 1; stable != before;) {
        uint64_t loose = board->all & ~(before = stable);
        stable = discs;
        for (int way = 0; way < 4; way++) {
            stable &= ~(gs_board_step(board, loose, way) & gs_board_step(board, loose, way + 4));
        }
    }
    return gs_bits_count(board->features, stable);
}

static void bounds(GsContext *ctx, const void *position, GsBounds *margin)
{
    const GsBoard *board = ctx->rules;
    const Position *at = position;
    margin->lower = 2 * stable_discs(board, at->discs[at->mover]) - board->rows * board->cols;
    margin->upper = board->rows * board->cols - 2 * stable_discs(board, at->discs[!at->mover]);
}

static const GsGame othello = {
    .struct_size = sizeof(GsGame),
    .name = "othello",
    .summary = "Othello: enclose the other's discs to turn them, and end with more",
    .help = "X moves first. Place a disc so that it and another of yours enclose a straight run of "
            "the other's; every such run becomes yours. Pass only if you cannot. When neither "
            "player can move, the margin is the difference in discs. A move is a cell, as b1, or "
            "pass. A position is the rows joined by /, and then X or O for who moves.",
    GS_PARAMS(params),
    .players = {"X", "O"},
    .flags = GS_GAME_SCORED,
    .features = GS_FEATURE_NO_MOVES,
    .setup = setup,
    .start = start,
    .moves = moves,
    .play = play,
    .no_moves = no_moves,
    .bounds = bounds,
};

GS_PLUGIN(&othello)
