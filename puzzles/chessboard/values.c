/* The values of the pieces, after Rouse Ball: how often each checks a king on an empty board. */
#include "chessboard/common.h"

#include <gamesolve/tours.h>

/* Adds the pairs of squares that are so many rows and columns apart, in any direction. */
static void add_offset(GsPiece piece, uint32_t rows, uint32_t cols, uint32_t down, uint32_t across,
                       GsPieceValue *value)
{
    if (down < rows && across < cols && gs_chess_attacks(piece, (int)down, (int)across)) {
        uint64_t pairs = (uint64_t)(rows - down) * (cols - across) * (down && across ? 4 : 2);
        value->checks += pairs;
        value->safe_checks += down > 1 || across > 1 ? pairs : 0;
    }
}

GsStatus gs_chessboard_value(GsPiece piece, uint32_t rows, uint32_t cols, GsPieceValue *value,
                             GsError *error)
{
    if (gs_struct_check(value, "GsPieceValue", error) != GS_OK) {
        return GS_ERROR_INPUT;
    }
    if (!gs_piece_name(piece)) {
        return gs_error_set(error, GS_ERROR_INPUT, "there is no piece %d", piece);
    }
    if (!rows || !cols || rows > GS_VALUES_MAX_SIDE || cols > GS_VALUES_MAX_SIDE) {
        return gs_error_set(error, GS_ERROR_INPUT,
                            "a board's sides must be from 1 to %d, not %ux%u", GS_VALUES_MAX_SIDE,
                            rows, cols);
    }
    GsPieceValue found = {.struct_size = sizeof found, .squares = rows * cols};
    found.pairs = (uint64_t)found.squares * (found.squares - 1);
    add_offset(piece, rows, cols, 1, 2, &found);
    add_offset(piece, rows, cols, 2, 1, &found);
    for (uint32_t reach = 1; reach < rows || reach < cols; reach++) {
        add_offset(piece, rows, cols, reach, 0, &found);
        add_offset(piece, rows, cols, 0, reach, &found);
        add_offset(piece, rows, cols, reach, reach, &found);
    }
    gs_struct_copy(value, &found);
    return GS_OK;
}
