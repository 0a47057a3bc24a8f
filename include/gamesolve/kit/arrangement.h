/**
 * @file arrangement.h
 * @brief For a game on the kit's board whose positions have a layout of their own.
 *
 * Such a game sets GsGame::position_size, and gives GsBoardSpec::unpack and GsBoardSpec::pack. The
 * kit then supplies its text and its pictures, on up to #GS_BOARD_MOST_CELLS cells. The game writes
 * `play`, and any `to_move`, `canonical` and codes. Its text says who moves only if it gives
 * GsBoardSpec::movers.
 */
#ifndef GAMESOLVE_KIT_ARRANGEMENT_H
#define GAMESOLVE_KIT_ARRANGEMENT_H

#include <gamesolve/kit/board.h>

GS_BEGIN_DECLS

/** @brief What is on a board, whatever the bytes of the position. `unpack` gets one of zeros. */
struct GsArrangement {
    int mover;                          /**< 0 or 1. */
    int hands[GS_BOARD_MOST_KINDS];     /**< How many of each kind are in hand. */
    uint8_t cells[GS_BOARD_MOST_CELLS]; /**< For each cell 0, or its piece's kind plus 1. */
    bool says_mover;                    /**< For `pack`: the text that was read named `mover`. */
};

/**
 * @brief The kit's `parse`, for a game that reads other notations too.
 * @param ctx           The hook's context.
 * @param text          The rows, and then any mover and hands.
 * @param[out] position Zero on entry.
 * @return false after gs_fail().
 */
bool gs_board_parse(GsContext *ctx, const char *text, void *position);

/**
 * @brief Read the name of a cell at the start of a text.
 * @param board        The board.
 * @param[in,out] text Moved past what was read.
 * @return The cell, or -1 if the board has none of that name.
 */
int gs_board_read_cell(const GsBoard *board, const char **text);

/**
 * @brief Print the name of a cell.
 * @param board The board.
 * @param cell  The cell.
 * @param text  The hook's text.
 */
void gs_board_print_cell(const GsBoard *board, int cell, GsText *text);

/**
 * @brief The board's symmetries, for a `canonical` of the game's own.
 *
 * They form a group, and the first is the identity. With its own layout a game may have up to
 * #GS_BOARD_MOST_SYMMETRIES of them.
 *
 * @param board      The board.
 * @param[out] count How many there are.
 * @return Symmetry `s` takes cell `c` to the item `s * cell_count + c`.
 */
const uint16_t *gs_board_symmetries(const GsBoard *board, int *count);

/** @brief The most symmetries that gs_board_symmetries() gives. */
#define GS_BOARD_MOST_SYMMETRIES 2048

GS_END_DECLS

#endif
