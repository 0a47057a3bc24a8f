/* The cells of a batch's line, as a spreadsheet saves them. */
#include "support/csv.h"

#include "base/text/fields.h"

#include <string.h>

static const char separators[] = ",;\t";

GStrv cli_row_split(const char *row, char separator)
{
    g_autofree char *copy = g_strdup(row);
    GPtrArray *cells = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    int filled = 0;
    for (char *rest = copy; rest;) {
        char *cell = g_strstrip(g_strdelimit(gs_field_take(&rest, separator), "\r", '\n'));
        g_ptr_array_add(cells, g_strdup(cell));
        filled = *cell ? (int)cells->len : filled;
    }
    g_ptr_array_set_size(cells, filled);
    return (GStrv)g_ptr_array_free(cells, FALSE);
}

bool cli_row_is_open(const char *row, char separator)
{
    for (;; row++) {
        GsTextField field = gs_field_read(row, (const char[]){separator, '\0'}, GS_QUOTES_DOUBLE);
        if (field.error && !gs_field_read_quoted(field.text, GS_QUOTES_DOUBLE).quote) {
            return true;
        }
        row = field.end;
        if (!*row) {
            return false;
        }
    }
}

static void name_columns(CliColumns *columns)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (char **name = columns->names; *name; name++) {
        if (!**name) {
            g_free(*name);
            *name = g_strdup_printf("%td", name - columns->names + 1);
        }
        if (!g_hash_table_add(seen, g_ascii_strdown(*name, -1))) {
            columns->repeated = *name;
        }
    }
}

bool cli_columns_read(CliColumns *columns, const char *line, const char *name, bool alone)
{
    for (const char *separator = separators; *separator; separator++) {
        g_auto(GStrv) names = cli_row_split(line, *separator);
        for (guint i = 0; names[i] && (alone || names[1]); i++) {
            if (g_ascii_strcasecmp(names[i], name) == 0) {
                g_strfreev(columns->names);
                *columns = (CliColumns){g_steal_pointer(&names), *separator, i, NULL};
                name_columns(columns);
                return true;
            }
        }
    }
    return false;
}

char *cli_row_plain(const char *line)
{
    static const char padding[] = ",; \t";
    line += strspn(line, padding);
    size_t length = strlen(line);
    while (length && strchr(padding, line[length - 1])) {
        length--;
    }
    g_autofree char *trimmed = g_strndup(line, length);
    char *cell = g_malloc(length + 1);
    GString *plain = g_string_new(NULL);
    for (const char *at = trimmed; *at;) {
        GsTextField field = gs_field_read(at, separators, GS_QUOTES_DOUBLE);
        gs_field_copy(&field, cell, length + 1);
        if ((at > trimmed || *field.end) && strpbrk(cell, separators)) {
            g_string_assign(plain, trimmed); /* without its quotes it would be several cells */
            break;
        }
        /* In some countries 1.000 is a thousand. */
        if (strpbrk(g_strstrip(cell), ".+") && !g_str_has_suffix(cell, ".000")) {
            gs_whole_simplify(cell);
        }
        at = field.end + (*field.end != '\0');
        g_string_append_len(g_string_append(plain, cell), field.end, at - field.end);
    }
    g_free(cell);
    return g_string_free(plain, FALSE);
}
