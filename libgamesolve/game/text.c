/* Reading and writing users' text, and finding the name that they probably meant. */
#include "base/error.h"
#include "base/output.h"

#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_FILE = 256 << 20, LONGEST_NAME = 64, BYTE_ORDER_MARK = 0xfeff };

/* Which encoding a file has cannot be told from its bytes, so the user must say. */
static GsStatus refuse_encoding(const char *name, GsError *error)
{
    bool is_file = g_file_test(name, G_FILE_TEST_IS_REGULAR);
    g_autofree char *path = is_file ? g_shell_quote(name) : g_strdup("FILE");
    return gs_error_set(error, GS_ERROR_INPUT,
                        "%s is not UTF-8 text. If it is text in another encoding, such as UTF-16, "
                        "WINDOWS-1252 or WINDOWS-1251, convert it with: iconv -f ENCODING -t UTF-8 "
                        "%s%s > %s.utf8",
                        name, *name == '-' ? "-- " : "", path, path);
}

GsStatus gs_text_clean(const char *bytes, size_t length, const char *name, char **text,
                       GsError *error)
{
    *text = NULL;
    if (!g_utf8_validate_len(bytes, length, NULL)) {
        return refuse_encoding(name, error);
    }
    char *to = *text = malloc(length + 1);
    if (!to) {
        return gs_error_set(error, GS_ERROR_MEMORY, "out of memory reading %s", name);
    }
    for (const char *from = bytes, *end = bytes + length; from < end; from++) {
        bool begins_line = to == *text || to[-1] == '\n';
        if (begins_line && g_utf8_get_char(from) == BYTE_ORDER_MARK) {
            from += 2; /* on any line, as files get joined */
        } else if (*from == '\r') {
            /* Text-mode output of CRLF text ends its lines with two carriage returns. */
            from += end - from > 2 && from[1] == '\r' && from[2] == '\n';
            from += end - from > 1 && from[1] == '\n';
            *to++ = '\n';
        } else {
            *to++ = *from;
        }
    }
    *to = '\0';
    return GS_OK;
}

static GsStatus read_stream(FILE *file, const char *name, char **text, GsError *error)
{
    char *bytes = NULL;
    size_t length = 0;
    GsStatus status = GS_OK;
    for (size_t room = 4096; status == GS_OK; room *= 2) {
        char *grown = realloc(bytes, room + 1);
        if (!grown) {
            status = gs_error_set(error, GS_ERROR_MEMORY, "out of memory reading %s", name);
            break;
        }
        bytes = grown;
        length += fread(bytes + length, 1, room + 1 - length, file);
        if (ferror(file)) {
            status =
                gs_error_set(error, GS_ERROR_INPUT, "cannot read %s: %s", name, g_strerror(errno));
        } else if (length > LARGEST_FILE) {
            status = gs_error_set(error, GS_ERROR_INPUT, "%s is over the limit of %d MiB", name,
                                  LARGEST_FILE >> 20);
        } else if (length <= room) {
            status = gs_text_clean(bytes, length, name, text, error);
            break;
        }
    }
    free(bytes);
    return status;
}

GsStatus gs_text_load(const char *path, char **text, GsError *error)
{
    *text = NULL;
    if (strcmp(path, "-") == 0) {
        return read_stream(stdin, "standard input", text, error);
    }
    FILE *file = fopen(path, "rbe");
    if (!file) {
        GsStatus status = errno == ENOMEM ? GS_ERROR_MEMORY : GS_ERROR_INPUT;
        return gs_error_set(error, status, "cannot read %s: %s", path, g_strerror(errno));
    }
    GsStatus status = read_stream(file, path, text, error);
    (void)fclose(file);
    return status;
}

GsStatus gs_text_save(const char *path, const char *text, GsError *error)
{
    GsOutput output;
    GsStatus status = gs_output_open(&output, path, error);
    if (status != GS_OK) {
        return status;
    }
    (void)fputs(text, output.stream);
    return gs_output_commit(&output, error);
}

static bool alike(char a, char b)
{
    return g_ascii_tolower(a) == g_ascii_tolower(b);
}

/* Insertions, deletions, changes and swaps of neighbours, whatever the letter case. */
static size_t edit_distance(const char *a, size_t rows, const char *b, size_t columns)
{
    uint8_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            int least = (int)(i + j);
            if (i && j) {
                least = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
                least = MIN(least, cost[i - 1][j - 1] + !alike(a[i - 1], b[j - 1]));
            }
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1])) {
                least = MIN(least, cost[i - 2][j - 2] + 1);
            }
            cost[i][j] = (uint8_t)least;
        }
    }
    return cost[rows][columns];
}

const char *gs_text_nearest(const char *typed, const char *const *names)
{
    const char *nearest = NULL;
    size_t least = SIZE_MAX;
    size_t rows = strnlen(typed, LONGEST_NAME);
    for (; *names; names++) {
        size_t columns = strnlen(*names, LONGEST_NAME);
        size_t distance = edit_distance(typed, rows, *names, columns);
        size_t shorter = MIN(rows, columns);
        bool abbreviates = shorter >= 3 && g_ascii_strncasecmp(typed, *names, shorter) == 0;
        bool near = distance < MAX(rows, columns) && distance <= (MAX(rows, columns) + 3) / 3;
        if ((near || abbreviates) && distance < least) {
            least = distance;
            nearest = *names;
        }
    }
    return nearest;
}
