/* Games that are made from any description of a board, for testing the kit. */
#ifndef TEST_BOARDS_H
#define TEST_BOARDS_H

#include "support/support.h"

#include <gamesolve/kit/arrangement.h>

#define TWO_PLAYERS .pieces = {{"X", .player = 0}, {"O", .player = 1}}
#define MORRIS_LINES                                                                               \
    "a1 c1 e1, b2 c2 d2, b4 c4 d4, a5 c5 e5, a1 a3 a5, b2 b3 b4, d2 d3 d4, e1 e3 e5, "             \
    "c1 c2, c4 c5, a3 b3, d3 e3"

/* The game: place a piece from the hand, or step to a neighbour that is not one's own. */
GsStatus board_rules_new(const GsBoardSpec *spec, GsRules **rules, GsError *error);
GsRules *board_rules(const GsBoardSpec *spec);

/* The board of the rules that were made last. */
const GsBoard *last_board(void);

/* The set of the named cells, as in "a1 b2". */
uint64_t cells_named(const char *names);

void add_symmetry_tests(Suite *suite);
void add_text_tests(Suite *suite);

#endif
