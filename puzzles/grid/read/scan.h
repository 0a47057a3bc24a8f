/* Cutting a text into sheets: lines (scan.c), and the arrays of JSON or a program (arrays.c). */
#ifndef GRID_READ_SCAN_H
#define GRID_READ_SCAN_H

#include "sheet.h"

enum { MAX_DEPTH = 16 };

typedef struct {
    const char *next, *end;
    bool trailing;      /* as Sheet::trailing, for the next sheet */
    const char *passed; /* the first text that was passed over outside any sheet */
    int depth;          /* of the brackets that are open */
    const char *brackets[MAX_DEPTH];
} Scanner;

/* The next sheet, or NULL at the end of the text. */
Sheet *gs_grid_scan_sheet(Scanner *scanner);

/* Adds what the brackets at `scanner->next`, or those still open, hold of one board. Returns false
 * if that was no more than a row, so that the sheet may go on. */
bool gs_grid_scan_arrays(Scanner *scanner, Sheet *sheet);

#endif
