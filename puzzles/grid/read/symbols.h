/* The symbols of a Tango board, in each spelling. */
#ifndef GRID_READ_SYMBOLS_H
#define GRID_READ_SYMBOLS_H

#include "games.h"

/* The first three are the indices of Spelling::words. */
typedef enum { SUN, MOON, OPEN, SAME, DIFFER, DASH, UNKNOWN } Symbol;

/* The spellings that are tried when the user names none. The first is the file format's. */
extern const Spelling gs_grid_common_spellings[];
extern const int gs_grid_common_spelling_count;

/* From "10x" or "1,-1,0". */
GsStatus gs_grid_spelling_parse(const char *text, Spelling *spelling, GsError *error);

/* Reads the symbol at `*text`, and moves past it. */
Symbol gs_grid_take_symbol(const char **text, const Spelling *spelling);

/* Whether so much of a row is foreign to every spelling, and the user's, that it is a title. */
bool gs_grid_is_tango_title(const Row *row, const Spelling *spelling);

#endif
