/* Reading and writing users' text, and finding the name that they probably meant. */
#include "base/error.h"
#include "base/output.h"

#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_FILE = 256 << 20, LONGEST_NAME = 64 };

static bool starts_with(const char *bytes, size_t length, const char *mark)
{
    return length >= strlen(mark) && memcmp(bytes, mark, strlen(mark)) == 0;
}

/* NULL for UTF-8. UTF-16 with no mark shows itself by the zero half of its first character. */
static const char *encoding_of(const char *bytes, size_t length)
{
    bool wide = length >= 2 && length % 2 == 0;
    if (starts_with(bytes, length, "\xff\xfe") || (wide && bytes[0] && !bytes[1])) {
        return "UTF-16LE";
    }
    if (starts_with(bytes, length, "\xfe\xff") || (wide && !bytes[0] && bytes[1])) {
        return "UTF-16BE";
    }
    return g_utf8_validate_len(bytes, length, NULL) ? NULL : "WINDOWS-1252";
}

static bool is_binary(const char *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if ((unsigned char)bytes[i] < '\t') {
            return true;
        }
    }
    return false;
}

/* What stands for a letter that only looks like a plain one, or cannot be seen; else NULL. */
static const char *plain_text_of(gunichar letter)
{
    switch (letter) {
    case 0xa0: /* no-break spaces */
    case 0x202f:
        return " ";
    case 0x2026: /* a word processor's ellipsis */
        return "...";
    case 0x2028: /* its line and paragraph ends */
    case 0x2029:
        return "\n";
    case 0x1a: /* an old end of file, a space of no width, and a byte order mark */
    case 0x200b:
    case 0xfeff:
        return "";
    default:
        return NULL;
    }
}

/* The length of a terminal's colour code at `from`, or 0. */
static size_t colour_length(const char *from, const char *end)
{
    const char *at = from + 2;
    if (!starts_with(from, end - from, "\x1b[")) {
        return 0;
    }
    while (at < end && (g_ascii_isdigit(*at) || *at == ';')) {
        at++;
    }
    return at < end && *at == 'm' ? at + 1 - from : 0;
}

/* Returns whether some letter may be stored apart from its accent. The copy is never longer. */
static bool copy_cleanly(const char *from, const char *end, char *to)
{
    enum { FIRST_ACCENT = 0x300, FULL_WIDTH = 0xfee0 };
    bool apart = false;
    while (from < end) {
        gunichar letter = g_utf8_get_char(from);
        const char *next = g_utf8_next_char(from);
        const char *plain = plain_text_of(letter);
        if (letter == '\r') {
            /* Text-mode output of CRLF text ends its lines with two carriage returns. */
            next += starts_with(next, end - next, "\r\n");
            next += starts_with(next, end - next, "\n");
            *to++ = '\n';
        } else if (plain) {
            to = stpcpy(to, plain);
        } else if (letter - FULL_WIDTH < 0x80 && g_ascii_isalnum(letter - FULL_WIDTH)) {
            *to++ = (char)(letter - FULL_WIDTH);
        } else if (letter == '\x1b' && colour_length(from, end)) {
            next = from + colour_length(from, end);
        } else {
            apart |= letter >= FIRST_ACCENT && g_unichar_iszerowidth(letter);
            to = (char *)memcpy(to, from, next - from) + (next - from);
        }
        from = next;
    }
    *to = '\0';
    return apart;
}

/* Makes one letter of each letter and its accents, a line at a time, unless that lengthens it. */
static void join_accents(char *text)
{
    enum { LONGEST_LINE = 1 << 16 };
    char *to = text;
    for (const char *line = text, *end; *line; line = end) {
        end = line + strcspn(line, "\n");
        end += *end == '\n';
        size_t length = end - line;
        g_autofree char *joined =
            length <= LONGEST_LINE ? g_utf8_normalize(line, end - line, G_NORMALIZE_NFC) : NULL;
        bool fits = joined && strlen(joined) <= length;
        length = fits ? strlen(joined) : length;
        memmove(to, fits ? joined : line, length);
        to += length;
    }
    *to = '\0';
}

/* Windows-1252 leaves five bytes out, which other old encodings use, if only in a comment. */
static char *convert(const char *bytes, size_t *length, const char *encoding)
{
    gssize given = (gssize)*length;
    char *text = g_convert(bytes, given, "UTF-8", encoding, NULL, length, NULL);
    bool narrow = !g_str_has_prefix(encoding, "UTF");
    return text || !narrow ? text
                           : g_convert(bytes, given, "UTF-8", "ISO-8859-1", NULL, length, NULL);
}

GsStatus gs_text_clean(const char *bytes, size_t length, const char *name, char **text,
                       GsError *error)
{
    *text = NULL;
    const char *encoding = encoding_of(bytes, length);
    g_autofree char *converted = NULL;
    if (encoding) {
        converted = convert(bytes, &length, encoding);
        bytes = converted;
    }
    if (!bytes || is_binary(bytes, length)) {
        return gs_error_set(error, GS_ERROR_INPUT, "%s is not a text file", name);
    }
    *text = malloc(length + 1);
    if (!*text) {
        return gs_error_set(error, GS_ERROR_MEMORY, "out of memory reading %s", name);
    }
    if (copy_cleanly(bytes, bytes + length, *text)) {
        join_accents(*text);
    }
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
