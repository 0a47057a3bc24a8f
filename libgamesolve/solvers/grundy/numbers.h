/* Sorting lists of numbers, which are kept in the same growing arrays as moves. */
#ifndef GS_GRUNDY_NUMBERS_H
#define GS_GRUNDY_NUMBERS_H

#include "game/engine.h"

void gs_sort_numbers(GsMoves *numbers);

/* Also drops repeats. */
void gs_sort_distinct(GsMoves *numbers);

#endif
