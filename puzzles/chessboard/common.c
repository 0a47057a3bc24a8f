/* The pieces. */
#include "chessboard/common.h"

#include <stdlib.h>

const char *gs_piece_name(GsPiece piece)
{
    static const char *const names[] = {"queen", "rook", "bishop", "knight", "king"};
    return piece >= 0 && piece <= GS_PIECE_KING ? names[piece] : NULL;
}

bool gs_chess_attacks(GsPiece piece, int rows, int cols)
{
    bool straight = (rows == 0) != (cols == 0);
    bool diagonal = rows != 0 && abs(rows) == abs(cols);
    switch (piece) {
    case GS_PIECE_ROOK:
        return straight;
    case GS_PIECE_BISHOP:
        return diagonal;
    case GS_PIECE_KNIGHT:
        return abs(rows) + abs(cols) == 3 && !straight;
    case GS_PIECE_KING:
        return (straight || diagonal) && abs(rows) <= 1 && abs(cols) <= 1;
    default:
        return straight || diagonal;
    }
}
