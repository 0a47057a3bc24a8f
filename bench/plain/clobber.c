/* Clobber, with the four required hooks and a position that is an array of cells. A stone moves
 * onto an enemy stone beside it, and whoever cannot move has lost. */
#include <gamesolve/game.h>

enum { ROWS, COLS };
enum { SIDE = 6, EMPTY = 0 };

static const GsParam params[] = {
    [ROWS] = {.name = "rows", .fallback = "4", .min = 1, .max = SIDE},
    [COLS] = {.name = "cols", .fallback = "5", .min = 1, .max = SIDE},
};

typedef struct {
    uint8_t cells[SIDE * SIDE]; /* 1 and 2 for the players' stones */
    uint8_t mover;
} Position;

static void start(GsContext *ctx, void *position)
{
    Position *at = position;
    for (int row = 0; row < ctx->params[ROWS]; row++) {
        for (int col = 0; col < ctx->params[COLS]; col++) {
            at->cells[row * SIDE + col] = 1 + (row + col) % 2;
        }
    }
    at->mover = 1;
}

static GsOutcome status(GsContext *ctx, const void *position)
{
    return GS_PLAYING;
}

/* Of two neighbours that differ, the mover's can take the other. */
static void add_pair(const Position *at, int one, int other, GsMoveList *list)
{
    if (at->cells[one] + at->cells[other] == 3) {
        gs_add_move(list, at->cells[one] == at->mover ? one * 64 + other : other * 64 + one);
    }
}

static void moves(GsContext *ctx, const void *position, GsMoveList *list)
{
    for (int row = 0; row < ctx->params[ROWS]; row++) {
        for (int col = 0; col < ctx->params[COLS]; col++) {
            if (col + 1 < SIDE) {
                add_pair(position, row * SIDE + col, row * SIDE + col + 1, list);
            }
            if (row + 1 < SIDE) {
                add_pair(position, row * SIDE + col, (row + 1) * SIDE + col, list);
            }
        }
    }
}

static GsTurn play(GsContext *ctx, void *position, GsMove move)
{
    Position *at = position;
    at->cells[move / 64] = EMPTY;
    at->cells[move % 64] = at->mover;
    at->mover = 3 - at->mover;
    return GS_TURN_PASSES;
}

static const GsGame game = {
    .struct_size = sizeof(GsGame),
    .name = "clobber",
    GS_PARAMS(params),
    .position_size = sizeof(Position),
    .flags = GS_GAME_ACYCLIC | GS_GAME_NO_TIES,
    .start = start,
    .status = status,
    .moves = moves,
    .play = play,
};

GS_PLUGIN(&game)
