/* What the parts of libgamesolve-chessboard share. */
#ifndef CHESSBOARD_COMMON_H
#define CHESSBOARD_COMMON_H

#include "base/error.h"

#include <gamesolve/chessboard.h>

/* Whether a piece on an empty board attacks the square so many rows and columns away. */
bool gs_chess_attacks(GsPiece piece, int rows, int cols);

#endif
