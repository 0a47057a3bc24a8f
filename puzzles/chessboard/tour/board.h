/* A problem about tours, once checked. Squares are numbered in reading order, from 0. */
#ifndef TOUR_BOARD_H
#define TOUR_BOARD_H

#include <gamesolve/tours.h>

enum { KNIGHT_MOVES = 8, NO_SQUARE = -1, SQUARE_NAME_SIZE = 8 };

typedef struct {
    int rows, cols;
    int start; /* or NO_SQUARE */
    bool closed;
} Board;

static inline int board_squares(const Board *board)
{
    return board->rows * board->cols;
}

static inline int board_width(const Board *board)
{
    return board->rows < board->cols ? board->rows : board->cols;
}

/* 0 for the colour of the top left corner. */
static inline int board_colour(const Board *board, int square)
{
    return (square / board->cols + square % board->cols) % 2;
}

/* Writes the squares that are a knight's move away, in rising order, and returns how many. */
int gs_chess_board_neighbours(const Board *board, int square, int *leaps);

bool gs_chess_board_is_move(const Board *board, int from, int to);

/* Why the board has no such tour, where colouring it shows that; else NULL. */
const char *gs_chess_board_obstacle(const Board *board);

/* False if the same arguments show that an open tour cannot begin or end here. */
bool gs_chess_board_may_end(const Board *board, int square);

/* Returns `name`, which has room for SQUARE_NAME_SIZE. */
const char *gs_chess_board_square_name(const Board *board, int square, char *name);

/* Reads a name of `length` bytes as a column and a rank, both from 1. */
bool gs_chess_read_square_name(const char *name, size_t length, int *file, int *rank);

#endif
