/* The moves of a marking game: any empty cell. */
#include <gamesolve/kit/marks.h>

static void start(GsContext *ctx, void *position)
{
    /* The board is empty, which is all zeros. */
}

static void moves(GsContext *ctx, const void *position, GsMoveList *list)
{
    const Board *board = ctx->rules;
    for (int word = 0; word < board->words; word++) {
        for (uint64_t empty = marks_empty(board, position, word); empty; empty &= empty - 1) {
            gs_add_move(list, marks_lowest(word, empty));
        }
    }
}

static GsTurn play(GsContext *ctx, void *position, GsMove move)
{
    marks_toggle(position, move, marks_mover(ctx->rules, position));
    return GS_TURN_PASSES;
}

static int32_t to_move(GsContext *ctx, const void *position)
{
    return marks_mover(ctx->rules, position);
}

bool marks_setup(GsContext *ctx, GsGame *game, Board *board)
{
    board->cells = 1;
    for (int axis = 0; axis < board->dims; axis++) {
        board->cells *= board->sides[axis];
        if (board->cells > MAX_CELLS) {
            return gs_fail(ctx, "the board may have at most %d cells", MAX_CELLS);
        }
    }
    board->words = (board->cells + CELLS_PER_WORD - 1) / CELLS_PER_WORD;
    ctx->rules = board;
    game->position_size = board->words * sizeof(uint64_t);
    game->start = start;
    game->moves = moves;
    game->play = play;
    game->to_move = to_move;
    marks_add_text(game);
    marks_add_drawing(game);
    return true;
}
