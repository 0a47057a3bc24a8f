/* Text that grows within the budget. Begin with {.run = R}. */
#ifndef GS_ALGEBRA_WRITING_H
#define GS_ALGEBRA_WRITING_H

#include "base/run.h"

#include <string.h>

typedef struct GsWriting {
    GsRun *run;
    char *bytes; /* ended by a zero, or NULL; a block of the budget */
    uint64_t length, capacity;
} GsWriting;

/* Room for `length` more bytes and a zero, or NULL. Whoever fills it adds to the length. */
static inline char *gs_writing_room(GsWriting *text, uint64_t length)
{
    bool fits =
        gs_run_reserve(text->run, &text->bytes, &text->capacity, text->length + length + 1, 1);
    return fits ? text->bytes + text->length : NULL;
}

static inline void gs_writing_put(GsWriting *text, const char *words)
{
    size_t length = strlen(words);
    char *room = gs_writing_room(text, length);
    if (room) {
        memcpy(room, words, length + 1);
        text->length += length;
    }
}

#endif
