/**
 * @file in_a_row.h
 * @brief For a game's author: a game of marks that is won by so many in a straight line.
 *
 * Along a line each coordinate is constant, rises by one or falls by one. A full board is a tie.
 * Besides the hooks of marks.h, the game gets a `search_expand` that proves threat sequences and
 * blocking strategies, and an `evaluate`.
 */
#ifndef GAMESOLVE_KIT_IN_A_ROW_H
#define GAMESOLVE_KIT_IN_A_ROW_H

#include <gamesolve/kit/marks.h>

GS_BEGIN_DECLS

/**
 * @brief In `setup`: give a game all its hooks.
 * @param ctx    The hook's context.
 * @param game   The hook's descriptor.
 * @param spec   The size, layers and symmetries of a board of squares.
 * @param length How many marks in a line win; at least 1.
 * @return false after a failure.
 */
bool gs_in_a_row_setup(GsContext *ctx, GsGame *game, const GsBoardSpec *spec, int length);

GS_END_DECLS

#endif
