/* Quixo: take a cube from the border, turn it to your mark and push it in at the end of a line. */
#include "quixo.h"

#include <stdlib.h>

enum { SIZE };
static const GsParam params[] = {
    {"size", "4", "cubes along the board", .min = 2, .max = GS_PATTERNS_MOST_SIZE}};

static Push push_between(int size, int from, int to)
{
    int step = abs(from - to) < size ? 1 : size;
    Push push = {gs_bit(from), gs_bit(to), .up = to < from ? step : 0,
                 .down = to < from ? 0 : step};
    for (int cell = to; cell != from; cell += push.up - push.down) {
        push.shifted |= gs_bit(cell);
    }
    return push;
}

static void setup(GsContext *ctx, GsGame *game)
{
    int size = (int)ctx->params[SIZE];
    GsBoardSpec spec = {.rows = size, .cols = size, .rules_size = sizeof(Quixo)};
    Quixo *quixo = gs_patterns_setup(ctx, game, &spec, size);
    if (!quixo) {
        return;
    }
    for (int from = 0; from < size * size; from++) {
        int row = from / size;
        int col = from % size;
        int ends[4] = {col, row * size, row * size + size - 1, (size - 1) * size + col};
        bool on_border = row == 0 || row == size - 1 || col == 0 || col == size - 1;
        for (int i = 0; i < 4 && on_border; i++) {
            if (ends[i] != from) {
                quixo->moves[quixo->push_count] = gs_board_move(from, ends[i]);
                quixo->pushes[quixo->push_count++] = push_between(size, from, ends[i]);
            }
        }
    }
    quixo_add_speed(ctx, game, quixo);
}

/* Whoever makes a line for the opponent loses, even with one of his own. */
static GsOutcome status(GsContext *ctx, const void *position)
{
    const GsSides *sides = position;
    if (gs_patterns_won(ctx->rules, sides->mover)) {
        return GS_WIN;
    }
    return gs_patterns_won(ctx->rules, sides->other) ? GS_LOSS : GS_PLAYING;
}

static void moves(GsContext *ctx, const void *position, GsMoveList *list)
{
    const Quixo *quixo = ctx->rules;
    for (int i = 0; i < quixo->push_count; i++) {
        if (!(((const GsSides *)position)->other & quixo->pushes[i].from)) {
            gs_add_move(list, quixo->moves[i]);
        }
    }
}

static GsTurn play(GsContext *ctx, void *position, GsMove move)
{
    GsSides *sides = position;
    Push push = push_between((int)ctx->params[SIZE], gs_board_from(move), gs_board_to(move));
    *sides = (GsSides){quixo_shift(&push, sides->other), quixo_shift(&push, sides->mover) | push.to,
                       !sides->player};
    return GS_TURN_PASSES;
}

static const GsGame quixo = {
    .struct_size = sizeof(GsGame),
    GS_PARAMS(params),
    .name = "quixo",
    .summary = "Quixo: push cubes until a whole line shows your mark",
    .help = "Take a border cube that is blank or yours, turn it to your mark, and push it back in "
            "at another end of its row or column. If a whole row, column or diagonal then shows "
            "the opponent's mark you lose; otherwise one of your own wins. The move a1-d1 takes "
            "a1 and pushes it in at d1. " GS_PATTERNS_NOTATION,
    .players = {"X", "O"},
    .flags = GS_GAME_NO_TIES,
    .setup = setup,
    .status = status,
    .moves = moves,
    .play = play,
};

GS_PLUGIN(&quixo)
