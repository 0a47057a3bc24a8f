/* Making a board of a sheet's rows. */
#ifndef GRID_READ_GAMES_H
#define GRID_READ_GAMES_H

#include "sheet.h"

enum { SYMBOL_SIZE = 16, NOTE_SIZE = 240 };

/* What a text writes for a sun, a moon and an open cell. */
typedef struct {
    char words[3][SYMBOL_SIZE];
} Spelling;

/* One attempt at a sheet. */
typedef struct {
    GsSurface surface;
    const Spelling *spelling; /* the user's, or NULL */
    GsGrid grid;
    Fault fault;
    int open_rows;      /* empty rows at the top that were taken for open cells, but may be a gap */
    const char *passed; /* the first row that was taken for a title, or NULL */
    char note[NOTE_SIZE]; /* what was assumed */
} Attempt;

bool gs_grid_read_queens(const Sheet *sheet, Attempt *attempt);
bool gs_grid_read_tango(const Sheet *sheet, Attempt *attempt);

/* Whether it has nothing but the symbols of the file format's Tango. */
bool gs_grid_is_plain_tango(const Sheet *sheet);

/* Whether it is Tango in some spelling, give or take a slip. */
bool gs_grid_is_like_tango(const Sheet *sheet);

/* The commonest of the rows' widths; of equally common ones `count`, or else the first. */
int gs_grid_usual_width(const int *widths, int count);

/* Fails unless a row has `n` things, such as "cells". `extra` is where a further one stands. */
bool gs_grid_check_width(Fault *fault, const Row *row, int width, int n, const char *extra,
                         const char *things);

#endif
