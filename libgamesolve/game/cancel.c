/* The cancel token. */
#include "base/cancel.h"

#include <stdlib.h>

GsCancel *gs_cancel_new(void)
{
    GsCancel *cancel = calloc(1, sizeof *cancel);
    if (cancel) {
        cancel->references = 1;
    }
    return cancel;
}

void gs_cancel_free(GsCancel *cancel)
{
    gs_cancel_unref(cancel);
}

void gs_cancel_request(GsCancel *cancel)
{
    cancel->requested = true;
}

void gs_cancel_reset(GsCancel *cancel)
{
    cancel->requested = false;
}

bool gs_cancel_requested(const GsCancel *cancel)
{
    return cancel && cancel->requested;
}
