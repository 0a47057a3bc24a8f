/* Failing a run for a game's fault, with the position that shows it. */
#include "game/caller.h"

#include "base/error.h"
#include "game/notation.h"

#include <stdlib.h>

bool gs_caller_blame(GsCaller *caller, const void *position, const char *format, ...)
{
    if (!gs_run_ok(caller->run)) {
        return false;
    }
    GsError fault;
    va_list args;
    va_start(args, format);
    gs_error_setv(&fault, GS_ERROR_GAME, format, args);
    va_end(args);
    char *text = position ? gs_call_format(caller, position) : NULL;
    gs_run_fail(caller->run, GS_ERROR_GAME, "%s: %s%s%.200s", caller->game->name, fault.message,
                text ? ", at the position " : "", text ? text : "");
    free(text);
    return false;
}
