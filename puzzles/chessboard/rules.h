/* A placing problem as cells and constraints. */
#ifndef CHESSBOARD_RULES_H
#define CHESSBOARD_RULES_H

#include <gamesolve/chessboard.h>

/* A cell a square, with the rule's constraints and the board's symmetries. `placing` is valid. */
GsStatus gs_chess_rules_build(const GsPlacing *placing, GsPuzzle **puzzle, GsError *error);

/* Adds that there are just so many pieces. */
GsStatus gs_chess_rules_fix_pieces(GsPuzzle *puzzle, uint32_t pieces, GsError *error);

#endif
