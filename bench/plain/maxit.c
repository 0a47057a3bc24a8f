/* Maxit, with the four required hooks and a position of 100 bytes. One player takes a number from
 * the marker's row and the other from its column, the marker moves there, and the numbers are
 * scored. It ends when the mover has nothing to take. */
#include <gamesolve/game.h>

enum { SIZE };
enum { SIDE = 7 };

static const GsParam params[] = {[SIZE] = {.name = "size", .fallback = "5", .min = 2, .max = SIDE}};

typedef struct {
    int16_t cells[SIDE * SIDE]; /* 0 once taken */
    uint8_t marker, by_column;
} Position;

static void start(GsContext *ctx, void *position)
{
    Position *at = position;
    uint32_t random = 1;
    for (int row = 0; row < ctx->params[SIZE]; row++) {
        for (int col = 0; col < ctx->params[SIZE]; col++) {
            random = random * 1664525 + 1013904223;
            at->cells[row * SIDE + col] = (int16_t)(row + col ? 1 + (random >> 16) % 9 : 0);
        }
    }
}

static int cell_in_line(const Position *at, int index)
{
    return at->by_column ? index * SIDE + at->marker % SIDE : at->marker / SIDE * SIDE + index;
}

static GsOutcome status(GsContext *ctx, const void *position)
{
    const Position *at = position;
    for (int i = 0; i < SIDE; i++) {
        if (at->cells[cell_in_line(at, i)]) {
            return GS_PLAYING;
        }
    }
    return gs_final_score(ctx, 0);
}

static void moves(GsContext *ctx, const void *position, GsMoveList *list)
{
    const Position *at = position;
    for (int i = 0; i < SIDE; i++) {
        if (at->cells[cell_in_line(at, i)]) {
            gs_add_move(list, cell_in_line(at, i));
        }
    }
}

static GsTurn play(GsContext *ctx, void *position, GsMove move)
{
    Position *at = position;
    gs_score(ctx, at->cells[move]);
    at->cells[move] = 0;
    at->marker = (uint8_t)move;
    at->by_column ^= 1;
    return GS_TURN_PASSES;
}

static const GsGame game = {
    .struct_size = sizeof(GsGame),
    .name = "maxit",
    GS_PARAMS(params),
    .position_size = sizeof(Position),
    .flags = GS_GAME_SCORED,
    .start = start,
    .status = status,
    .moves = moves,
    .play = play,
};

GS_PLUGIN(&game)
