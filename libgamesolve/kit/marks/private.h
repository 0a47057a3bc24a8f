/* The steps of gs_marks_setup() that have files of their own. */
#ifndef GS_KIT_MARKS_PRIVATE_H
#define GS_KIT_MARKS_PRIVATE_H

#include <gamesolve/kit/arrangement.h>
#include <gamesolve/kit/marks.h>

void gs_marks_add_text(GsGame *game, GsBoardSpec *spec);
bool gs_marks_add_symmetry(GsContext *ctx, GsGame *game, GsMarks *marks);

#endif
