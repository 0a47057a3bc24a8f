/* Records the steps of a traced solve. */
#include "game/tracer.h"

#include "game/notation.h"

#include <inttypes.h>
#include <stdlib.h>

enum { LONGEST_NAME = 100 };

static uint64_t keep_text(GsTracer *tracer, const char *text)
{
    uint64_t size = text ? strlen(text) + 1 : 0;
    if (!text || !gs_run_reserve(tracer->caller->run, &tracer->texts, &tracer->text_capacity,
                                 tracer->length + size, 1)) {
        return GS_NO_TEXT;
    }
    memcpy(tracer->texts + tracer->length, text, size);
    tracer->length += size;
    return tracer->length - size;
}

void gs_tracer_add(GsTracer *tracer, const char *kind, uint32_t depth, const void *position,
                   const GsResult *result, const char *format, ...)
{
    GsRun *run = tracer->caller->run;
    if (tracer->count == tracer->most) {
        gs_run_fail(run, GS_ERROR_LIMIT,
                    "the trace is cut after %" PRIu64 " steps; try a smaller game or a later "
                    "position, or allow more steps",
                    tracer->most);
    }
    if (!gs_run_ok(run) || !gs_run_reserve(run, &tracer->steps, &tracer->step_capacity,
                                           tracer->count + 1, sizeof(GsTracerStep))) {
        return;
    }
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    char *formatted = position ? gs_call_format(tracer->caller, position) : NULL;
    GsTracerStep *step = &tracer->steps[tracer->count];
    *step = (GsTracerStep){
        .kind = kind, .depth = depth, .result = result ? *result : gs_result_unknown()};
    step->text = keep_text(tracer, text);
    step->position = keep_text(tracer, formatted);
    step->result.method = run->method;
    tracer->count += gs_run_ok(run);
    free(formatted);
}

static char *shorten(char *owned)
{
    g_autofree char *valid = g_utf8_make_valid(owned && *owned ? owned : "\"\"", -1);
    free(owned);
    g_strdelimit(valid, "\r\n", ' ');
    if (g_utf8_strlen(valid, -1) <= LONGEST_NAME) {
        return g_steal_pointer(&valid);
    }
    *g_utf8_offset_to_pointer(valid, LONGEST_NAME) = '\0';
    return g_strconcat(valid, "...", NULL);
}

char *gs_tracer_position(GsTracer *tracer, const void *position)
{
    g_autofree char *name = shorten(gs_call_format(tracer->caller, position));
    return g_strdup_printf("[%s]", name);
}

char *gs_tracer_move(GsTracer *tracer, const void *position, GsMove move)
{
    return shorten(gs_call_move_name(tracer->caller, position, move));
}

bool gs_tracer_item(GString *list, uint64_t index, uint64_t count)
{
    if (index == GS_MOVES_TOLD) {
        g_string_append_printf(list, " and %" PRIu64 " more", count - index);
    } else if (index > 0 && index < GS_MOVES_TOLD) {
        g_string_append(list, ", ");
    }
    return index < GS_MOVES_TOLD;
}
