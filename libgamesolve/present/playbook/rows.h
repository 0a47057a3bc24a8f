/* Splits a row of separated text, as spreadsheets write it, into fields. */
#ifndef GS_PLAYBOOK_ROWS_H
#define GS_PLAYBOOK_ROWS_H

enum { GS_MAX_FIELDS = 32 };

/* Fields are unquoted and trimmed, and those beyond the row's end are "". */
typedef struct GsRow {
    const char *fields[GS_MAX_FIELDS];
} GsRow;

/* The fields are made inside `line`. */
GsRow gs_row_split(char *line, char separator);

/* The first field that is `name`, whatever its letter case; or -1. */
int gs_row_find(const GsRow *row, const char *name);

#endif
