/* What the pictures of the marking games share. */
#ifndef MARKS_DRAWING_H
#define MARKS_DRAWING_H

#include <gamesolve/kit/marks.h>

#include <gamesolve/draw.h>

/* Leaves in `winning` marks that win and of which none is spare; or none, if nobody has won. */
void marks_find_win(const Board *board, const uint64_t *position, uint64_t winning[MAX_WORDS]);

#endif
