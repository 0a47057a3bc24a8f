/* The cells of a batch's line, as a spreadsheet saves them. */
#ifndef CLI_CSV_H
#define CLI_CSV_H

#include <glib.h>
#include <stdbool.h>

/* What a heading says of the rows below it. Without one, `names` is NULL. */
typedef struct CliColumns {
    GStrv names; /* a column without a name has its number, from 1 */
    char separator;
    guint position; /* the index of the column of positions */
    char *repeated; /* one of `names` that two columns have, or NULL */
} CliColumns;

/* If `line` has a cell `name` and others too, makes it the heading and returns true. With `alone`,
 * the others are not needed. */
bool cli_columns_read(CliColumns *columns, const char *line, const char *name, bool alone);

/* Whether a row ends inside quotes, and so goes on in the next line. */
bool cli_row_is_open(const char *row, char separator);

/* A row's cells, up to the last that is not empty. A '\r' in it stands for a line's end. */
GStrv cli_row_split(const char *row, char separator);

/* A line less what a spreadsheet adds: empty cells at its ends, quotes, and the ".0" of whole
 * numbers. For g_free(). */
char *cli_row_plain(const char *line);

#endif
