/* Making sure of memory that other libraries will allocate. */
#include "base/headroom.h"

#include "base/error.h"
#include "platform/platform.h"

#include <glib.h>

static bool can_allocate(uint64_t bytes)
{
    if (bytes <= GS_HEADROOM) {
        void *block = g_try_malloc(bytes + GS_HEADROOM);
        g_free(block);
        return block != NULL;
    }
    void *pages = bytes < SIZE_MAX / 2 ? gs_pages_map(bytes + GS_HEADROOM) : NULL;
    if (pages) {
        gs_pages_unmap(pages, bytes + GS_HEADROOM);
    }
    return pages != NULL;
}

GsStatus gs_headroom_check(uint64_t bytes, GsError *error)
{
    return can_allocate(bytes) ? GS_OK
                               : gs_error_set(error, GS_ERROR_MEMORY,
                                              "out of memory: the system has no more to give");
}

static bool ask_system(GsRun *run, uint64_t bytes)
{
    GsError error;
    return gs_headroom_check(bytes, &error) == GS_OK || gs_run_fail_with(run, &error);
}

bool gs_headroom_ensure(GsRun *run, uint64_t bytes)
{
    bool fits = bytes <= GS_HEADROOM || bytes <= gs_budget_left(run->budget);
    return fits ? ask_system(run, bytes) : gs_run_fail_memory(run);
}

bool gs_foreign_add(GsRun *run, GsForeignBytes *foreign, uint64_t bytes)
{
    foreign->held += bytes;
    if (foreign->held > gs_budget_left(run->budget)) {
        return gs_run_fail_memory(run);
    }
    if (foreign->held <= foreign->assured) {
        return true;
    }
    /* Room for a step of growth, and as much again for a hash table or an array that doubles. */
    uint64_t step = foreign->held / 2 + GS_HEADROOM / 2;
    foreign->assured = foreign->held + step;
    return ask_system(run, bytes + 2 * step);
}
