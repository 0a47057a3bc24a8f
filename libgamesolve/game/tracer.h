/* Records the steps of a traced solve. Each solver puts its own into words, in its narrate.c. */
#ifndef GS_GAME_TRACER_H
#define GS_GAME_TRACER_H

#include "game/caller.h"
#include "game/result.h"

#include <glib.h>

/* A list in a step's text names this many moves, and counts the rest. */
enum { GS_MOVES_TOLD = 12 };

#define GS_NO_TEXT UINT64_MAX

typedef struct GsTracerStep {
    const char *kind;
    uint32_t depth;
    uint64_t text, position; /* offsets into the tracer's `texts`, or GS_NO_TEXT */
    GsResult result;
} GsTracerStep;

/* Begin with {.caller, .most}. */
struct GsTracer {
    GsCaller *caller; /* its own, so that telling a step leaves the solver's alone */
    uint64_t most;
    GsTracerStep *steps;
    uint64_t count, step_capacity;
    char *texts;
    uint64_t length, text_capacity;
    void *notes; /* for a solver that can tell its steps only afterwards */
    uint64_t note_count, note_capacity;
};

/* Adds a step, or fails the run if there are `most`. `position` and `result` may be NULL. */
GS_PRINTF(6, 7)
void gs_tracer_add(GsTracer *tracer, const char *kind, uint32_t depth, const void *position,
                   const GsResult *result, const char *format, ...);

/* Short names on one line, for g_free(). They are never NULL, even after a failure. */
char *gs_tracer_position(GsTracer *tracer, const void *position);
char *gs_tracer_move(GsTracer *tracer, const void *position, GsMove move);

/* Begins item `index` of a list of `count`. False if it is beyond those that are told. */
bool gs_tracer_item(GString *list, uint64_t index, uint64_t count);

#endif
