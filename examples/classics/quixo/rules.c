/* Quixo: take a cube from the border, turn it to your mark and push it in at the end of a line. */
#include "quixo.h"

#include <stdlib.h>

enum { SIZE };
static const GsParam params[] = {
    {"size", "4", "cubes along the board", .min = 2, .max = MARKS_MOST_SIZE}};

static Push push_between(int size, int from, int to)
{
    int step = abs(from - to) < size ? 1 : size;
    Push push = {marks_bit(from), marks_bit(to), .up = to < from ? step : 0,
                 .down = to < from ? 0 : step};
    for (int cell = to; cell != from; cell += push.up - push.down) {
        push.shifted |= marks_bit(cell);
    }
    return push;
}

static void setup(GsContext *ctx, GsGame *game)
{
    int size = (int)ctx->params[SIZE];
    Quixo *quixo = gs_alloc(ctx, sizeof *quixo);
    if (!quixo) {
        return;
    }
    marks_board_init(&quixo->board, size, size);
    for (int from = 0; from < size * size; from++) {
        int row = from / size;
        int col = from % size;
        int ends[4] = {col, row * size, row * size + size - 1, (size - 1) * size + col};
        bool on_border = row == 0 || row == size - 1 || col == 0 || col == size - 1;
        for (int i = 0; i < 4 && on_border; i++) {
            if (ends[i] != from) {
                quixo->pushes[quixo->push_count++] = push_between(size, from, ends[i]);
            }
        }
    }
    ctx->rules = quixo;
    quixo_add_speed(ctx, game, quixo);
}

/* Whoever makes a line for the opponent loses, even with one of his own. */
static GsOutcome status(GsContext *ctx, const void *position)
{
    const Marks *marks = position;
    if (marks_win(ctx->rules, marks->mover)) {
        return GS_WIN;
    }
    return marks_win(ctx->rules, marks->other) ? GS_LOSS : GS_PLAYING;
}

static void moves(GsContext *ctx, const void *position, GsMoveList *list)
{
    const Quixo *quixo = ctx->rules;
    for (const Push *push = quixo->pushes; push < quixo->pushes + quixo->push_count; push++) {
        if (!(((const Marks *)position)->other & push->from)) {
            gs_add_move(list, marks_move(marks_first(push->from), marks_first(push->to)));
        }
    }
}

static GsTurn play(GsContext *ctx, void *position, GsMove move)
{
    Marks *marks = position;
    Push push = push_between((int)ctx->params[SIZE], marks_from(move), marks_to(move));
    *marks = (Marks){quixo_shift(&push, marks->other), quixo_shift(&push, marks->mover) | push.to,
                     !marks->player};
    return GS_TURN_PASSES;
}

static const GsGame quixo = {
    MARKS_HOOKS,
    GS_PARAMS(params),
    .name = "quixo",
    .summary = "Quixo: push cubes until a whole line shows your mark",
    .help = "Take a border cube that is blank or yours, turn it to your mark, and push it back in "
            "at another end of its row or column. If a whole row, column or diagonal then shows "
            "the opponent's mark you lose; otherwise one of your own wins. The move a1-d1 takes "
            "a1 and pushes it in at d1. " MARKS_NOTATION,
    .setup = setup,
    .status = status,
    .moves = moves,
    .play = play,
    .parse = marks_parse,
};

GS_PLUGIN(&quixo)
