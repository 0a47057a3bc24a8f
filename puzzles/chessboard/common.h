/* What the parts of libgamesolve-chessboard share. */
#ifndef CHESSBOARD_COMMON_H
#define CHESSBOARD_COMMON_H

#include "common/structs.h"

#include <gamesolve/chessboard.h>

/* Fills `error`, which may be NULL, and returns `status`. */
GS_PRINTF(3, 4) GsStatus gs_chess_fail(GsError *error, GsStatus status, const char *format, ...);

/* Whether a piece on an empty board attacks the square so many rows and columns away. */
bool gs_chess_attacks(GsPiece piece, int rows, int cols);

#endif
