/* The ways to find and count tours, for a board that has no obstacle. Each returns false if a limit
 * stops it or it finds none, which watch_ok() tells apart. A route is the squares in turn. */
#ifndef TOUR_METHODS_H
#define TOUR_METHODS_H

#include "chessboard/tour/board.h"
#include "chessboard/tour/watch.h"

enum { THIN_MOST_WIDTH = 4 };

/* For a thin board, on which it tries every way. A closed tour may begin anywhere. */
bool gs_chess_tour_find_thin(const Board *board, Watch *watch, int *route);

/* For any other, which always has a tour. A closed one may begin anywhere. */
bool gs_chess_tour_find_wide(const Board *board, Watch *watch, int *route);

/* For the 8x8 board. It tries only tours of one kind. */
bool gs_chess_tour_find_semi_magic(const Board *board, Watch *watch, int *route);

/* The number of tours in decimal, for free(); NULL after failing. */
char *gs_chess_tour_count(const Board *board, Watch *watch);

#endif
