/* Sheets and their rows, and cutting a line into fields. */
#include "sheet.h"

#include <gamesolve/kit/whole.h>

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

/* The value of a "\uXXXX" at `at`, or 0. */
static gunichar code_unit(const char *at, const char *end)
{
    if (end - at < 6 || at[0] != '\\' || at[1] != 'u') {
        return 0;
    }
    gunichar unit = 0;
    for (int i = 2; i < 6; i++) {
        if (!g_ascii_isxdigit(at[i])) {
            return 0;
        }
        unit = unit * 16 + g_ascii_xdigit_value(at[i]);
    }
    return unit;
}

/* Returns the end of the escape sequence at `at`. */
static const char *put_escape(GString *text, const char *at, const char *end)
{
    gunichar letter = code_unit(at, end);
    if (!letter) {
        g_string_append_c(text, strchr("nrt", at[1]) ? ' ' : at[1]);
        return at + 2;
    }
    at += 6;
    gunichar low = code_unit(at, end);
    if (letter >> 10 == 0xd800 >> 10 && low >> 10 == 0xdc00 >> 10) {
        letter = 0x10000 + ((letter & 0x3ff) << 10 | (low & 0x3ff));
        at += 6;
    }
    /* As gs_text_clean() would have had it, were it not escaped. */
    bool space = letter < ' ' || letter == 0xa0 || letter == 0x202f;
    if (letter != 0xfeff && letter != 0x200b) {
        g_string_append_unichar(text, space ? ' ' : g_unichar_validate(letter) ? letter : 0xfffd);
    }
    return at;
}

char *gs_grid_take_quoted(const char **at, const char *end, bool escapes)
{
    char quote = **at;
    if (quote != '"' && quote != '\'') {
        return NULL;
    }
    GString *text = g_string_new(NULL);
    for (const char *next = *at + 1; next < end && *next != '\n';) {
        bool paired = next + 1 < end && next[1] != '\n';
        if (escapes && *next == '\\' && paired) {
            next = put_escape(text, next, end);
        } else if (*next != quote || (!escapes && paired && next[1] == quote)) {
            g_string_append_c(text, *next);
            next += *next == quote ? 2 : 1;
        } else {
            *at = next + 1;
            return g_strstrip(g_string_free(text, FALSE));
        }
    }
    g_string_free(text, TRUE);
    return NULL;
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
            char *text = gs_grid_take_quoted(&next, end, false);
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

bool gs_grid_sheet_has_headers(const Sheet *sheet)
{
    const Field *headers = sheet->headers;
    return headers[HEADER_NAME].text || headers[HEADER_SURFACE].text || headers[HEADER_GAME].text;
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
    if (!sheet->fault.at) {
        sheet->fault = from->fault;
    }
    gs_grid_sheet_free(from);
}

Header gs_grid_header_find(const char *key, size_t length)
{
    static const char *const keys[] = {"name", "surface", "game", "marks"};
    Header header = 0;
    while (header < HEADER_COUNT && (strlen(keys[header]) != length ||
                                     g_ascii_strncasecmp(key, keys[header], length) != 0)) {
        header++;
    }
    return header;
}
