/* A sheet: the part of a text that may be one board, cut into headers, rows and fields.
 *
 * Every spelling becomes a sheet first (scan.h), and a game then makes sense of it (games.h). What
 * is called `at` points into the text, so that a fault can be given a line and a column. */
#ifndef GRID_READ_SHEET_H
#define GRID_READ_SHEET_H

#include "grid/board.h"

/* Enough for the largest board with its signs, marks and titles. The rest is never stored. */
enum { MAX_ROWS = 5 * MAX_SIZE, MAX_FIELDS = 5 * MAX_SIZE };

typedef struct {
    const char *at; /* NULL if there is no fault */
    int wanted;     /* if only rows are missing: the most that the whole sheet could have */
    char message[480];
} Fault;

typedef struct {
    char *text; /* "" between two commas */
    const char *at;
} Field;

typedef struct {
    GArray *fields; /* of Field */
    const char *at, *end;
    bool delimited; /* by commas, semicolons or tabs */
    bool drawn;     /* it has bars */
} Row;

typedef enum {
    HEADER_NAME,
    HEADER_SURFACE,
    HEADER_GAME,
    HEADER_NUMBERING,
    HEADER_MARKS,
    HEADER_COUNT
} Header;

/* One of a list beside the grid. */
typedef struct {
    const char *at;
    int numbers[4]; /* a row and a column, twice, as they are written */
    char sign;
    bool from_one; /* its notation counts from 1 */
} Sign;

typedef struct {
    const char *at;
    Field headers[HEADER_COUNT]; /* with no text if absent */
    GPtrArray *rows, *marks;     /* of Row; `marks` are those after the header of that name */
    GArray *signs;               /* of Sign */
    const char *signs_at;        /* where their list begins, or NULL */
    bool listing;                /* a key has said that the next lines are signs */
    char listed_sign;            /* the sign that it gave them all, or 0 */
    const char *passed;          /* the first text that was passed over, or NULL */
    bool trailing;               /* it follows a board with no gap */
    Fault fault;                 /* found while scanning */
} Sheet;

/* Records a fault unless there is one already, and returns false. */
GS_PRINTF(3, 4) bool gs_grid_fault_at(Fault *fault, const char *at, const char *format, ...);
bool gs_grid_fault_too_large(Fault *fault, const char *at);
void gs_grid_fault_unread(Fault *fault, const char *at);

/* Terminals and XML both give control characters a meaning. */
static inline bool is_printable(gunichar letter)
{
    return !g_unichar_iscntrl(letter) && letter != 0xfffe && letter != 0xffff;
}

/* The end of the character at `text`, with its accents and an emoji's modifiers. */
const char *gs_grid_glyph_end(const char *text);

/* Reads the quoted field at `*at` for g_free(), and moves on. NULL if there is none. */
char *gs_grid_take_quoted(const char **at);

Row *gs_grid_row_new(const char *at);
void gs_grid_row_free(void *row);
void gs_grid_row_add(Row *row, char *text, const char *at); /* takes `text` */

/* Cuts a line into fields. `at` is where it stands in the text, if `line` is a copy. */
Row *gs_grid_row_split(const char *line, const char *end, const char *at);

static inline int row_width(const Row *row)
{
    return (int)row->fields->len;
}

static inline const Field *row_field(const Row *row, int index)
{
    return &g_array_index(row->fields, Field, index);
}

static inline const Row *row_at(const GPtrArray *rows, int index)
{
    return rows->pdata[index];
}

/* How many of its fields are not empty. */
int gs_grid_row_filled(const Row *row);

Sheet *gs_grid_sheet_new(const char *at);
void gs_grid_sheet_free(Sheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sheet, gs_grid_sheet_free)

void gs_grid_sheet_add(Sheet *sheet, Row *row);                                  /* takes `row` */
void gs_grid_sheet_set(Sheet *sheet, Header header, char *text, const char *at); /* takes `text` */

/* Keeps in `*passed` the earliest text that is no part of a board. `at` may be NULL. */
static inline void pass_over(const char **passed, const char *at)
{
    *passed = at && (!*passed || at < *passed) ? at : *passed;
}

/* The same for some rows. Empty ones need no mention. */
void gs_grid_pass_rows(const char **passed, const GPtrArray *rows, int first, int end);

/* Passes over the rows so far, which were titles. */
void gs_grid_sheet_drop_rows(Sheet *sheet);

/* Whether a key that is no header names something that would change the puzzle. */
bool gs_grid_key_matters(const char *key, size_t length);

/* Whether the value of such a key may be part of the puzzle: it sets a rule, or names cells. */
bool gs_grid_value_matters(const char *key, size_t length, const char *value);

/* Whether it has any header but the marks. */
bool gs_grid_sheet_has_headers(const Sheet *sheet);

/* Moves all that `from` has to the end of `sheet`, and frees `from`. */
void gs_grid_sheet_join(Sheet *sheet, Sheet *from);

/* The header that a key such as "Surface" names, or HEADER_COUNT. */
Header gs_grid_header_find(const char *key, size_t length);

#endif
