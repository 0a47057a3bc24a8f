/* The knight's moves, the squares' names, and what colouring a board proves of its tours. */
#include "chessboard/tour/board.h"

#include "chessboard/common.h"

#include <stdio.h>

enum { LETTERS = 26, MOST_LETTERS = 3, MOST_DIGITS = 4 };

int gs_chess_board_neighbours(const Board *board, int square, int *leaps)
{
    static const int downs[] = {-2, -2, -1, -1, 1, 1, 2, 2};
    static const int acrosses[] = {-1, 1, -2, 2, -2, 2, -1, 1};
    int count = 0;
    for (int i = 0, row = square / board->cols, col = square % board->cols; i < KNIGHT_MOVES; i++) {
        int down = row + downs[i], across = col + acrosses[i];
        if (down >= 0 && down < board->rows && across >= 0 && across < board->cols) {
            leaps[count++] = down * board->cols + across;
        }
    }
    return count;
}

bool gs_chess_board_is_move(const Board *board, int from, int to)
{
    return gs_chess_attacks(GS_PIECE_KNIGHT, from / board->cols - to / board->cols,
                            from % board->cols - to % board->cols);
}

/* On a board with a side of 4, the two middle lines that run the other way. */
static bool is_inner(const Board *board, int square)
{
    int row = square / board->cols, col = square % board->cols;
    return (board->rows == 4 && (row == 1 || row == 2)) ||
           (board->cols == 4 && (col == 1 || col == 2));
}

#define FOUR_WIDE                                                                                  \
    "on a board 4 wide the knight goes from the two outer lines only to the two inner ones, so "

const char *gs_chess_board_obstacle(const Board *board)
{
    bool odd = board_squares(board) % 2;
    if (board_squares(board) == 1) {
        return board->closed ? "the knight has no move, and so none back to its square" : NULL;
    }
    if (board_width(board) == 1 || (board->rows == 2 && board->cols == 2)) {
        return "the knight has no move on this board";
    }
    if (board_width(board) == 2) {
        return "on a board 2 wide each move goes two squares along it, so the knight never reaches "
               "the square beside its first";
    }
    if (board->rows == 3 && board->cols == 3) {
        return "no move leads to or from the centre";
    }
    if (board->closed && odd) {
        return "each move changes colour, so a closed tour needs an even number of squares";
    }
    if (board->closed && (board->rows == 4 || board->cols == 4)) {
        return FOUR_WIDE "a closed tour would alternate between them; but it alternates colours "
                         "too, and the outer lines have both";
    }
    if (board->start != NO_SQUARE && odd && board_colour(board, board->start) == 1) {
        return "each move changes colour, and there is one more square of the corners' colour, so "
               "a tour must begin and end on that colour";
    }
    if (board->start != NO_SQUARE && is_inner(board, board->start)) {
        return FOUR_WIDE "a tour from an inner line would alternate between them; but it "
                         "alternates colours too, and the outer lines have both";
    }
    return NULL;
}

bool gs_chess_board_may_end(const Board *board, int square)
{
    int colour = board_colour(board, square);
    if (board_squares(board) % 2) {
        return colour == 0;
    }
    return !is_inner(board, square) && (board->start == NO_SQUARE || square == board->start ||
                                        colour != board_colour(board, board->start));
}

const char *gs_chess_board_square_name(const Board *board, int square, char *name)
{
    int length = 0;
    for (int file = square % board->cols + 1; file > 0; file = (file - 1) / LETTERS) {
        length++;
    }
    for (int file = square % board->cols + 1, i = length; i-- > 0; file = (file - 1) / LETTERS) {
        name[i] = (char)('a' + (file - 1) % LETTERS);
    }
    (void)snprintf(name + length, SQUARE_NAME_SIZE - length, "%d",
                   board->rows - square / board->cols);
    return name;
}

bool gs_chess_read_square_name(const char *name, size_t length, int *file, int *rank)
{
    size_t at = 0;
    *file = *rank = 0;
    for (; at < length && at < MOST_LETTERS && (unsigned)((name[at] | 0x20) - 'a') < LETTERS;
         at++) {
        *file = LETTERS * *file + (name[at] | 0x20) - 'a' + 1;
    }
    for (size_t end = at + MOST_DIGITS; at < length && at < end && (unsigned)(name[at] - '0') < 10;
         at++) {
        *rank = 10 * *rank + name[at] - '0';
    }
    return at == length && *file > 0 && *rank > 0;
}
