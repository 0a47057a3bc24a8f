/* Reading the fields of a line, and the numbers in them, as spreadsheets and people write them.
 *
 * A field in quotes may hold separators, and a doubled quote inside it stands for one. No field
 * goes past the end of its line. This needs only the C library, as it is part of the kit too, and
 * it neither allocates nor depends on the locale. */
#ifndef GS_TEXT_FIELDS_H
#define GS_TEXT_FIELDS_H

#include <stdbool.h>
#include <stddef.h>

/* The quotes that count, besides straight double ones. */
typedef enum { GS_QUOTES_DOUBLE, GS_QUOTES_SINGLE_TOO, GS_QUOTES_CURLY_TOO } GsQuotes;

typedef struct GsTextField {
    const char *text; /* in the line, inside any quotes; gs_field_copy() makes a string of it */
    size_t length;
    const char *end;   /* where reading goes on */
    char quote;        /* the one that is doubled in `text`; zero for a bare field */
    const char *error; /* NULL, or why a field that begins with a quote was read as a bare one */
} GsTextField;

/* Reads the quoted text that begins at `text`, whatever follows it. The result has no `quote` if
 * there is none, or if it is not closed. */
GsTextField gs_field_read_quoted(const char *text, GsQuotes quotes);

/* Reads up to the first of `separators` that is outside quotes, or else to the end of the line.
 * Spaces and tabs round the field are dropped, unless they are separators. */
GsTextField gs_field_read(const char *text, const char *separators, GsQuotes quotes);

/* Copies as much as fits in `size` bytes with a final zero, and returns the whole length, as
 * snprintf() does. `length + 1` bytes are always enough. `to` may be where the field begins. */
size_t gs_field_copy(const GsTextField *field, char *to, size_t size);

/* Splits a row in place, as strsep() does: returns the field at `*rest`, and moves on to the next,
 * or to NULL after the last. */
char *gs_field_take(char **rest, char separator);

/* Reads a decimal number such as -3, 2.5 or 1.2e+01. Returns its length, or 0 if there is none. */
size_t gs_decimal_read(const char *text, double *value);

/* The same for a whole number of up to nine digits, which has no sign and may be written as 12,
 * 12.0 or 1.20e+01. */
size_t gs_whole_read(const char *text, int *value);

/* Rewrites a field such as "12.0" or "-1.20e+01" as plain digits. Any other is left alone. */
void gs_whole_simplify(char *field);

#endif
