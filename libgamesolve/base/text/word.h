/* Writing a name as one word of a line, as in a list of moves. */
#ifndef GS_TEXT_WORD_H
#define GS_TEXT_WORD_H

#include "base/text/writer.h"

#include <stdlib.h>

/* The name, in quotes if gs_field_read() needs them to read it back. Free it with g_free(). */
static inline char *gs_field_word(const char *name)
{
    GsTextWriter out = {0};
    gs_write_field(&out, name, " \t\"");
    char *word = g_strdup(out.failed ? name : gs_text_writer_string(&out));
    free(out.bytes);
    return word;
}

#endif
