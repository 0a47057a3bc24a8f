/* Splits a row into fields. Inside double quotes a separator is text, and "" is one quote. */
#include "present/playbook/rows.h"

#include <glib.h>
#include <stdbool.h>

/* Ends the field at `*cursor` in place, and moves on to the next, or to NULL after the last. */
static char *take_field(char **cursor, char separator)
{
    char *next = *cursor;
    while (*next == ' ' || (*next == '\t' && separator != '\t')) {
        next++;
    }
    char *field = next;
    char *end = field;
    bool quoted = *next == '"';
    for (next += quoted; *next && (quoted || *next != separator); next++) {
        if (quoted && *next == '"' && next[1] != '"') {
            quoted = false;
        } else {
            next += quoted && *next == '"';
            *end++ = *next;
        }
    }
    *cursor = *next ? next + 1 : NULL;
    *end = '\0';
    return g_strstrip(field);
}

GsRow gs_row_split(char *line, char separator)
{
    GsRow row;
    for (int i = 0; i < GS_MAX_FIELDS; i++) {
        row.fields[i] = line ? take_field(&line, separator) : "";
    }
    return row;
}

int gs_row_find(const GsRow *row, const char *name)
{
    for (int i = 0; i < GS_MAX_FIELDS; i++) {
        if (g_ascii_strcasecmp(row->fields[i], name) == 0) {
            return i;
        }
    }
    return -1;
}
