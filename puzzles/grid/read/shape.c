/* Telling titles from boards, and recovering the rows of a board that is on one line or in a
 * numbered table. */
#include "shape.h"

#include <stdlib.h>

enum { BOX_FIRST = 0x2500, BOX_LAST = 0x257f };

bool gs_grid_row_is_rule(const Row *row)
{
    int length = 0;
    for (int i = 0; i < row_width(row); i++) {
        for (const char *at = row_field(row, i)->text; *at; at = g_utf8_next_char(at), length++) {
            gunichar letter = g_utf8_get_char(at);
            if (!strchr("-=+:*~", *at) && (letter < BOX_FIRST || letter > BOX_LAST)) {
                return false;
            }
        }
    }
    return length > gs_grid_row_filled(row);
}

/* Different bytes, whatever their letter case. */
static int count_letters(const Row *row, int *total)
{
    bool seen[256] = {false};
    int count = 0;
    *total = 0;
    for (int i = 0; i < row_width(row); i++) {
        for (const char *at = row_field(row, i)->text; *at; at++, ++*total) {
            uint8_t letter = g_ascii_tolower(*at);
            count += !seen[letter];
            seen[letter] = true;
        }
    }
    return count;
}

static int count_repeats(const Row *row)
{
    int count = 0;
    for (int i = 1; i < row_width(row); i++) {
        const char *text = row_field(row, i)->text;
        count += text[0] && strcmp(text, row_field(row, i - 1)->text) == 0;
    }
    return count;
}

bool gs_grid_row_is_board(const Row *row)
{
    int n = row_width(row);
    for (int i = 0; i < n; i++) {
        const char *text = row_field(row, i)->text;
        bool is_cell = g_ascii_strcasecmp(text, "none") == 0 ||
                       g_ascii_strcasecmp(text, "null") == 0 ||
                       g_ascii_strcasecmp(text, "true") == 0;
        if (strlen(text) != (size_t)n || !g_str_is_ascii(text) || is_cell || row->drawn) {
            return false;
        }
    }
    int total = 0;
    return n >= 4 && count_letters(row, &total) <= n && count_repeats(row) < n - 1;
}

/* Packed rows in lower case are not words, nor are those of Tango. */
static bool is_word(const char *text, bool alone)
{
    int small = 0;
    for (const char *at = text; *at; at++) {
        small += g_ascii_islower(*at) && !strchr("smx", *at);
    }
    return strpbrk(text, "!\"$%&'():@") || (small >= 2 && !(alone && g_ascii_islower(text[0])));
}

static bool row_is_prose(const Row *row)
{
    bool has_word = false;
    for (int i = 0; i < row_width(row); i++) {
        has_word |= is_word(row_field(row, i)->text, gs_grid_row_filled(row) == 1);
    }
    return has_word && count_repeats(row) == 0;
}

bool gs_grid_sheet_is_prose(const Sheet *sheet)
{
    const Row *odd = NULL;
    int filled = 0;
    for (guint i = 0; i < sheet->rows->len; i++) {
        const Row *row = row_at(sheet->rows, (int)i);
        if (gs_grid_row_filled(row) &&
            !(gs_grid_row_filled(row) == 1 && gs_grid_row_is_rule(row))) {
            filled++;
            odd = row_is_prose(row) ? odd : row;
        }
    }
    if (sheet->headers[HEADER_MARKS].text || sheet->fault.at) {
        return false;
    }
    /* A lone line such as "QUEENS" or "2024-05-17" repeats its letters less than a row does. */
    int total = 0;
    return !odd || (filled == 1 && 2 * count_letters(odd, &total) > total && total > 4);
}

static void copy_rows(Sheet *sheet, const GPtrArray *rows, int first_row, int first_field)
{
    for (int i = first_row; i < (int)rows->len; i++) {
        const Row *row = row_at(rows, i);
        Row *copy = gs_grid_row_new(row->at);
        *copy = (Row){copy->fields, row->at, row->end, row->delimited, row->drawn};
        for (int j = first_field; j < row_width(row); j++) {
            gs_grid_row_add(copy, g_strdup(row_field(row, j)->text), row_field(row, j)->at);
        }
        gs_grid_sheet_add(sheet, copy);
    }
}

static void add_pieces(Sheet *sheet, const char *text, const char *end, const char *at)
{
    for (const char *piece = text; piece < end;) {
        const char *slash = memchr(piece, '/', end - piece);
        gs_grid_sheet_add(sheet,
                          gs_grid_row_split(piece, slash ? slash : end, at + (piece - text)));
        piece = slash ? slash + 1 : end;
    }
}

/* Adds `rows`, or the rows that their only row holds. Returns whether it did the latter. */
static bool unfold(Sheet *sheet, const GPtrArray *rows)
{
    const Row *only = NULL;
    int filled = 0;
    for (guint i = 0; i < rows->len; i++) {
        if (gs_grid_row_filled(row_at(rows, (int)i))) {
            only = row_at(rows, (int)i);
            filled++;
        }
    }
    size_t shortest = SIZE_MAX;
    size_t longest = 0;
    bool slashed = false;
    for (int i = 0; filled == 1 && i < row_width(only); i++) {
        const char *text = row_field(only, i)->text;
        shortest = text[0] ? MIN(shortest, (size_t)g_utf8_strlen(text, -1)) : shortest;
        longest = MAX(longest, strlen(text));
        slashed |= strchr(text, '/') != NULL;
    }
    int count = filled == 1 ? gs_grid_row_filled(only) : 0;
    if (slashed && count > 1) {
        add_pieces(sheet, only->at, only->end, only->at);
    } else if (slashed || (count > 1 && shortest > 1 && 2 * longest >= (size_t)count)) {
        for (int i = 0; i < row_width(only); i++) {
            const Field *field = row_field(only, i);
            add_pieces(sheet, field->text, field->text + strlen(field->text), field->at);
        }
    } else {
        copy_rows(sheet, rows, 0, 0);
        return false;
    }
    return true;
}

static void begin_marks(Sheet *sheet, const Sheet *from)
{
    const Field *header = &from->headers[HEADER_MARKS];
    gs_grid_sheet_set(sheet, HEADER_MARKS, g_strdup(header->text), header->at);
}

Sheet *gs_grid_sheet_unfolded(const Sheet *sheet)
{
    g_autoptr(Sheet) made = gs_grid_sheet_new(sheet->at);
    bool changed = unfold(made, sheet->rows);
    begin_marks(made, sheet);
    changed |= unfold(made, sheet->marks);
    return changed ? g_steal_pointer(&made) : NULL;
}

/* Whether only spaces stand between a field and the one before it. */
static bool continues(const Field *field)
{
    const char *end = field[-1].at + strlen(field[-1].text);
    return field[-1].text[0] && field->text[0] && end < field->at &&
           end + strspn(end, " ") == field->at;
}

Sheet *gs_grid_sheet_rejoined(const Sheet *sheet)
{
    g_autoptr(Sheet) made = gs_grid_sheet_new(sheet->at);
    copy_rows(made, sheet->rows, 0, 0);
    bool changed = false;
    for (guint i = 0; i < made->rows->len; i++) {
        const Row *row = row_at(made->rows, (int)i);
        for (int j = row_width(row) - 1; row->delimited && j > 0; j--) {
            Field *field = &g_array_index(row->fields, Field, j);
            if (continues(field)) {
                char *joined = g_strconcat(field[-1].text, " ", field->text, NULL);
                g_free(field[-1].text);
                field[-1].text = joined;
                g_array_remove_index(row->fields, j);
                changed = true;
            }
        }
    }
    begin_marks(made, sheet);
    copy_rows(made, sheet->marks, 0, 0);
    return changed ? g_steal_pointer(&made) : NULL;
}

/* As "B" follows "A", and "col10" follows "col9". */
static bool follows(const char *before, const char *after)
{
    if (g_ascii_isalpha(before[0]) && !before[1]) {
        return after[0] == before[0] + 1 && !after[1];
    }
    size_t stem = strcspn(before, "0123456789");
    return before[stem] && strncmp(before, after, stem) == 0 &&
           strtoull(after + stem, NULL, 10) == strtoull(before + stem, NULL, 10) + 1;
}

/* Its first field may be the corner of the table. */
static bool is_heading(const Row *row)
{
    for (int i = 2; i < row_width(row) && row_field(row, i)->text[0]; i++) {
        if (!follows(row_field(row, i - 1)->text, row_field(row, i)->text)) {
            return false;
        }
    }
    return gs_grid_row_filled(row) >= 4;
}

static bool has_numbered_rows(const GPtrArray *rows, int first)
{
    const char *before = NULL;
    int count = 0;
    for (int i = first; i < (int)rows->len; i++) {
        if (gs_grid_row_filled(row_at(rows, i))) {
            const char *text = row_field(row_at(rows, i), 0)->text;
            if (before && !follows(before, text)) {
                return false;
            }
            before = text;
            count++;
        }
    }
    return count >= 4;
}

Sheet *gs_grid_sheet_unnumbered(const Sheet *sheet)
{
    const GPtrArray *rows = sheet->rows;
    int first = 0;
    while (first < (int)rows->len && !is_heading(row_at(rows, first)) &&
           (!gs_grid_row_filled(row_at(rows, first)) || row_is_prose(row_at(rows, first)))) {
        first++;
    }
    first += first < (int)rows->len && is_heading(row_at(rows, first));
    bool numbered = has_numbered_rows(rows, first);
    if (!first && !numbered) {
        return NULL;
    }
    Sheet *made = gs_grid_sheet_new(sheet->at);
    gs_grid_pass_rows(&made->passed, rows, 0, first);
    copy_rows(made, rows, first, numbered);
    begin_marks(made, sheet);
    copy_rows(made, sheet->marks, 0, 0);
    return made;
}
