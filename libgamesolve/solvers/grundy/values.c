/* Growing and widening an array of nim-values. */
#include "solvers/grundy/values.h"

#include <inttypes.h>

enum { COPIES_A_TICK = 1 << 20 };

void gs_values_clear(GsValues *values)
{
    gs_block_free(values->forward);
    gs_block_free(values->mirror);
    *values = gs_values_empty();
}

static bool move_into(GsValues *values, GsValues *larger, GsRun *run)
{
    larger->forward = gs_run_alloc(run, larger->capacity, larger->width);
    larger->mirror = gs_run_alloc(run, larger->capacity, larger->width);
    bool ok = larger->forward && larger->mirror;
    for (uint64_t heap = 0; ok && heap < values->count; heap++) {
        gs_values_set(larger, heap, gs_values_get(values, heap));
        ok = (heap + 1) % COPIES_A_TICK != 0 || gs_run_advance(run, 0);
    }
    gs_values_clear(ok ? values : larger);
    return ok;
}

bool gs_values_reserve(GsValues *values, GsRun *run, uint64_t count, uint32_t value)
{
    if (count > GS_MAX_VALUES) {
        return gs_run_fail(run, GS_ERROR_LIMIT,
                           "no period is proved by the first %" PRIu64
                           " nim-values, and no more can be held",
                           GS_MAX_VALUES);
    }
    GsValues larger = *values;
    while (larger.span <= value) {
        larger.span *= 2;
    }
    larger.width = larger.span <= 1 << 8 ? 1 : larger.span <= 1 << 16 ? 2 : 4;
    if (count > values->capacity) {
        larger.capacity = count + count / 2 < GS_MAX_VALUES ? count + count / 2 : GS_MAX_VALUES;
    }
    if ((larger.width != values->width || larger.capacity != values->capacity) &&
        !move_into(values, &larger, run)) {
        return false;
    }
    *values = larger;
    return true;
}
