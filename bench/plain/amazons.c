/* Amazons with two queens a side, with the four required hooks and a position that lists the
 * pieces. A queen moves and then shoots an arrow, both as in chess, and whoever cannot move has
 * lost. */
#include <gamesolve/game.h>

enum { ROWS, COLS };
enum { STRIDE = 8, QUEENS = 4 };

static const GsParam params[] = {
    [ROWS] = {.name = "rows", .fallback = "4", .min = 2, .max = 6},
    [COLS] = {.name = "cols", .fallback = "4", .min = 2, .max = 6},
};

/* Cells are numbered inside a rim, which is blocked from the start. */
typedef struct {
    uint8_t queens[QUEENS];  /* the mover's two, and then the other's */
    uint8_t blocked[STRIDE]; /* a bit for each cell of a row */
} Position;

static void start(GsContext *ctx, void *position)
{
    Position *at = position;
    int rows = (int)ctx->params[ROWS], cols = (int)ctx->params[COLS];
    for (int row = 0; row < STRIDE; row++) {
        at->blocked[row] = row >= 1 && row <= rows ? ~((1 << (cols + 1)) - 2) : 255;
    }
    for (int i = 0; i < QUEENS; i++) {
        at->queens[i] = (i < 2 ? 1 : rows) * STRIDE + (i % 2 ? cols : 1);
    }
}

static GsOutcome status(GsContext *ctx, const void *position)
{
    return GS_PLAYING;
}

static void moves(GsContext *ctx, const void *position, GsMoveList *list)
{
    static const int steps[8] = {-9, -8, -7, -1, 1, 7, 8, 9};
    const Position *at = position;
    uint64_t taken = 0;
    for (int row = 0; row < STRIDE; row++) {
        taken |= (uint64_t)at->blocked[row] << STRIDE * row;
    }
    for (int i = 0; i < QUEENS; i++) {
        taken |= UINT64_C(1) << at->queens[i];
    }
    for (int queen = 0; queen < 2; queen++) {
        uint64_t others = taken ^ UINT64_C(1) << at->queens[queen];
        for (int way = 0; way < 8; way++) {
            for (int to = at->queens[queen] + steps[way]; !(others >> to & 1); to += steps[way]) {
                for (int aim = 0; aim < 8; aim++) {
                    for (int hit = to + steps[aim]; !(others >> hit & 1); hit += steps[aim]) {
                        gs_add_move(list, (queen * 64 + to) * 64 + hit);
                    }
                }
            }
        }
    }
}

static GsTurn play(GsContext *ctx, void *position, GsMove move)
{
    Position *at = position;
    uint8_t moved = move / 64 % 64, still = at->queens[1 - move / 4096];
    at->blocked[move % 64 / STRIDE] |= 1 << move % STRIDE;
    at->queens[0] = at->queens[2];
    at->queens[1] = at->queens[3];
    at->queens[2] = moved < still ? moved : still;
    at->queens[3] = moved < still ? still : moved;
    return GS_TURN_PASSES;
}

static const GsGame game = {
    .struct_size = sizeof(GsGame),
    .name = "amazons",
    GS_PARAMS(params),
    .position_size = sizeof(Position),
    .flags = GS_GAME_ACYCLIC | GS_GAME_NO_TIES,
    .start = start,
    .status = status,
    .moves = moves,
    .play = play,
};

GS_PLUGIN(&game)
