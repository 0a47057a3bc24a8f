/* Sheets and their rows, and cutting a line into fields. */
#include "sheet.h"

#include "base/text/fields.h"

#include <stdio.h>

enum { JOINER = 0x200d, SKIN_FIRST = 0x1f3fb, SKIN_LAST = 0x1f3ff };

bool gs_grid_fault_at(Fault *fault, const char *at, const char *format, ...)
{
    if (!fault->at) {
        va_list args;
        va_start(args, format);
        (void)vsnprintf(fault->message, sizeof fault->message, format, args);
        va_end(args);
        fault->at = at;
    }
    return false;
}

bool gs_grid_fault_too_large(Fault *fault, const char *at)
{
    return gs_grid_fault_at(fault, at, "this board is larger than the limit of %dx%d", MAX_SIZE,
                            MAX_SIZE);
}

void gs_grid_fault_unread(Fault *fault, const char *at)
{
    gs_grid_fault_at(fault, at,
                     "this may be part of the puzzle, but cannot be read; write it in the board, "
                     "or under 'signs', 'marks', 'surface' or 'game', or else remove it");
}

const char *gs_grid_glyph_end(const char *text)
{
    bool joined = true;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar letter = g_utf8_get_char(text);
        bool modifies = letter >= 0x80 && (letter == JOINER || g_unichar_ismark(letter) ||
                                           (letter >= SKIN_FIRST && letter <= SKIN_LAST));
        if (!joined && !modifies) {
            break;
        }
        joined = letter == JOINER;
    }
    return text;
}

char *gs_grid_take_quoted(const char **at)
{
    GsTextField field = gs_field_read_quoted(*at, GS_QUOTES_SINGLE_TOO);
    if (!field.quote) {
        return NULL;
    }
    char *text = g_malloc(field.length + 1);
    gs_field_copy(&field, text, field.length + 1);
    *at = field.end;
    return g_strstrip(text);
}

static void clear_field(void *field)
{
    g_free(((Field *)field)->text);
}

Row *gs_grid_row_new(const char *at)
{
    Row *row = g_new(Row, 1);
    *row = (Row){.fields = g_array_new(FALSE, FALSE, sizeof(Field)), .at = at, .end = at};
    g_array_set_clear_func(row->fields, clear_field);
    return row;
}

void gs_grid_row_free(void *row)
{
    g_array_unref(((Row *)row)->fields);
    g_free(row);
}

void gs_grid_row_add(Row *row, char *text, const char *at)
{
    if (row_width(row) < MAX_FIELDS) {
        g_array_append_vals(row->fields, &(Field){text, at}, 1);
    } else {
        g_free(text);
    }
}

int gs_grid_row_filled(const Row *row)
{
    int count = 0;
    for (int i = 0; i < row_width(row); i++) {
        count += row_field(row, i)->text[0] != '\0';
    }
    return count;
}

Row *gs_grid_row_split(const char *line, const char *end, const char *at)
{
    Row *row = gs_grid_row_new(at);
    bool filled = false;
    const char *next = line;
    while (next < end && *next != '#' && row_width(row) < MAX_FIELDS) {
        const char *start = next;
        if (strchr(",;\t", *next)) {
            if (!filled) {
                gs_grid_row_add(row, g_strdup(""), at + (start - line));
            }
            row->delimited = true;
            filled = false;
            next++;
        } else if (*next == ' ' || *next == '|') {
            row->drawn |= *next++ == '|';
        } else {
            char *text = gs_grid_take_quoted(&next);
            const char *place = at + (start - line) + (text != NULL);
            while (!text && next < end && !strchr(",;\t |#", *next)) {
                next++;
            }
            gs_grid_row_add(row, text ? text : g_strndup(start, next - start), place);
            row->end = at + (next - line);
            filled = true;
        }
    }
    if (row->delimited && !filled) {
        gs_grid_row_add(row, g_strdup(""), at + (next - line));
    }
    /* Among spaces alone, "1.0" may be three cells of Tango. */
    for (int i = 0; i < row_width(row); i++) {
        char *text = row_field(row, i)->text;
        if (row->delimited || strchr(text, '+')) {
            gs_whole_simplify(text);
        }
    }
    return row;
}

Sheet *gs_grid_sheet_new(const char *at)
{
    Sheet *sheet = g_new0(Sheet, 1);
    sheet->at = at;
    sheet->rows = g_ptr_array_new_with_free_func(gs_grid_row_free);
    sheet->marks = g_ptr_array_new_with_free_func(gs_grid_row_free);
    sheet->signs = g_array_new(FALSE, FALSE, sizeof(Sign));
    return sheet;
}

void gs_grid_sheet_free(Sheet *sheet)
{
    if (sheet) {
        for (int header = 0; header < HEADER_COUNT; header++) {
            g_free(sheet->headers[header].text);
        }
        g_ptr_array_unref(sheet->rows);
        g_ptr_array_unref(sheet->marks);
        g_array_unref(sheet->signs);
        g_free(sheet);
    }
}

void gs_grid_sheet_add(Sheet *sheet, Row *row)
{
    GPtrArray *rows = sheet->headers[HEADER_MARKS].text ? sheet->marks : sheet->rows;
    if (rows->len < MAX_ROWS) {
        g_ptr_array_add(rows, row);
        return;
    }
    if (gs_grid_row_filled(row)) {
        gs_grid_fault_too_large(&sheet->fault, row_at(rows, 0)->at);
    }
    gs_grid_row_free(row);
}

void gs_grid_sheet_set(Sheet *sheet, Header header, char *text, const char *at)
{
    g_free(sheet->headers[header].text);
    sheet->headers[header] = (Field){text, at};
}

void gs_grid_pass_rows(const char **passed, const GPtrArray *rows, int first, int end)
{
    for (int i = first; i < end; i++) {
        const Row *row = row_at(rows, i);
        pass_over(passed, gs_grid_row_filled(row) ? row->at : NULL);
    }
}

void gs_grid_sheet_drop_rows(Sheet *sheet)
{
    gs_grid_pass_rows(&sheet->passed, sheet->rows, 0, (int)sheet->rows->len);
    g_ptr_array_set_size(sheet->rows, 0);
}

bool gs_grid_key_matters(const char *key, size_t length)
{
    static const char *const keys[] = {"queens", "suns",      "moons",  "crosses",
                                       "givens", "prefilled", "placed", "fixed",
                                       "takuzu", "wrap",      NULL};
    g_autofree char *small = g_ascii_strdown(key, (gssize)length);
    return g_strv_contains(keys, small);
}

static bool matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_CASELESS, 0);
}

bool gs_grid_value_matters(const char *key, size_t length, const char *value)
{
    static const char describes[] =
        "^(solution|answer)|^(title|author|by|date|source|url|link|version|tags|level)$|(id|name)$";
    static const char stars[] = "^(n|num)?_?(stars|star_?count|star$|queens_?per)";
    static const char rules[] = "^(clues?|given|queen|signs|constraints|relations|walls|blocked|"
                                "holes|diagonals?|toroidal|torus|variant)$";
    static const char cells[] =
        "^[a-z]\\d\\d?$|\\b[a-z]\\d\\d? *([=x,;: -]|×|!=) *([a-z]\\d\\d?|[smq])\\b|"
        "\\br\\d+c\\d+|\\(\\d\\d?, *\\d\\d?\\)|\\d, *\\d+ *(=|x|×)";
    g_autofree char *name = g_strndup(key, length);
    if (matches("^(|false|no|none|null|standard|classic)$", value) ||
        (matches(describes, name) && !matches("(grid|valid)$", name))) {
        return false;
    }
    if (matches(stars, name)) {
        return strcmp(value, "1") != 0;
    }
    return gs_grid_key_matters(key, length) || matches(rules, name) || matches(cells, value);
}

bool gs_grid_sheet_has_headers(const Sheet *sheet)
{
    const Field *headers = sheet->headers;
    return headers[HEADER_NAME].text || headers[HEADER_SURFACE].text || headers[HEADER_GAME].text ||
           headers[HEADER_NUMBERING].text;
}

static void move_rows(Sheet *sheet, GPtrArray *from)
{
    gsize count = 0;
    g_autofree void **rows = g_ptr_array_steal(from, &count);
    for (gsize i = 0; i < count; i++) {
        gs_grid_sheet_add(sheet, rows[i]);
    }
}

void gs_grid_sheet_join(Sheet *sheet, Sheet *from)
{
    move_rows(sheet, from->rows);
    for (Header header = 0; header < HEADER_COUNT; header++) {
        Field *field = &from->headers[header];
        if (field->text) {
            gs_grid_sheet_set(sheet, header, g_steal_pointer(&field->text), field->at);
        }
    }
    move_rows(sheet, from->marks);
    g_array_append_vals(sheet->signs, from->signs->data, from->signs->len);
    sheet->signs_at = sheet->signs_at ? sheet->signs_at : from->signs_at;
    pass_over(&sheet->passed, from->passed);
    if (!sheet->fault.at) {
        sheet->fault = from->fault;
    }
    gs_grid_sheet_free(from);
}

Header gs_grid_header_find(const char *key, size_t length)
{
    static const char *const keys[] = {"name", "surface", "game", "numbering", "marks"};
    Header header = 0;
    while (header < HEADER_COUNT && (strlen(keys[header]) != length ||
                                     g_ascii_strncasecmp(key, keys[header], length) != 0)) {
        header++;
    }
    return header;
}
