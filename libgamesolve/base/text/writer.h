/* Writing text to memory or to a stream. Nothing here aborts when memory is short: the writer
 * records the failure and drops all that follows, so its owner checks once, at the end.
 *
 * Functions that take a user's text accept any bytes, and write U+FFFD for those that are not
 * UTF-8. No function depends on the locale. */
#ifndef GS_TEXT_WRITER_H
#define GS_TEXT_WRITER_H

#include <gamesolve/base.h>

#include <glib.h>
#include <stdio.h>
#include <string.h>

/* {0} writes to memory from malloc(), and {.stream = file} to a file. */
typedef struct GsTextWriter {
    char *bytes; /* NULL until something is written; a zero byte follows each write */
    uint64_t length, capacity;
    FILE *stream;
    /* Optional, in place of realloc(): raises `capacity` to at least `size`, or returns false. */
    bool (*grow)(struct GsTextWriter *out, uint64_t size);
    void *data;  /* for `grow` */
    bool failed; /* memory ran out; a stream reports its own errors by ferror() */
} GsTextWriter;

void gs_write_bytes(GsTextWriter *out, const void *bytes, uint64_t length);
GS_PRINTF(2, 3) void gs_write_format(GsTextWriter *out, const char *format, ...);
void gs_write_uint(GsTextWriter *out, uint64_t number);
void gs_write_int(GsTextWriter *out, int64_t number);

/* Writes 15 significant digits; or, if `exact`, 17 where the number needs them to read back. */
void gs_write_double(GsTextWriter *out, double number, bool exact);

/* Writes one Unicode character. */
void gs_write_character(GsTextWriter *out, gunichar character);

/* Writes a user's text so that it stays text in XML and HTML, inside an attribute too. */
void gs_write_xml(GsTextWriter *out, const char *text);

/* Writes a user's text for gs_field_read(): in double quotes, if it has any byte of `special`. */
void gs_write_field(GsTextWriter *out, const char *text, const char *special);

/* The same, but always in quotes, and with `prefix` at the start of the field. */
void gs_write_quoted(GsTextWriter *out, const char *prefix, const char *text);

/* Ends a writer that began as {0}, and gives its text to the caller, for gs_free(). */
GsStatus gs_text_writer_finish(GsTextWriter *out, char **text, GsError *error);

static inline void gs_write(GsTextWriter *out, const char *text)
{
    gs_write_bytes(out, text, strlen(text));
}

static inline void gs_write_char(GsTextWriter *out, char byte)
{
    if (out->length + 1 < out->capacity) {
        out->bytes[out->length++] = byte;
        out->bytes[out->length] = '\0';
    } else {
        gs_write_bytes(out, &byte, 1);
    }
}

/* What is in memory so far. Setting `length` to zero empties it. */
static inline const char *gs_text_writer_string(const GsTextWriter *out)
{
    return out->length ? out->bytes : "";
}

/* Returns the character at `*text`, or U+FFFD for a byte that is not UTF-8, and moves past it. */
static inline gunichar gs_take_character(const char **text)
{
    gunichar character = (guchar)(*text)[0];
    character = character < 0x80 ? character : g_utf8_get_char_validated(*text, -1);
    bool valid = character <= 0x10ffff;
    *text = valid ? g_utf8_next_char(*text) : *text + 1;
    return valid ? character : 0xfffd;
}

#endif
