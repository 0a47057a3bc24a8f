/* An array of nim-values that is no wider than its largest needs. */
#ifndef GS_GRUNDY_VALUES_H
#define GS_GRUNDY_VALUES_H

#include "base/run.h"

/* Heaps and their values are numbered in 32 bits. */
#define GS_MAX_VALUES (UINT64_C(1) << 31)

/* Begin with gs_values_empty(). */
typedef struct GsValues {
    void *forward;
    /* The same from the other end of `capacity`, so that both heaps of a break are read upward. */
    void *mirror;
    uint64_t count, capacity;
    uint64_t span;  /* a power of two above every value, and so above every XOR of them */
    uint32_t width; /* bytes in a value: 1, 2 or 4 */
} GsValues;

static inline GsValues gs_values_empty(void)
{
    return (GsValues){.span = 1, .width = 1};
}

void gs_values_clear(GsValues *values);

/* Makes room for `count` values, of which one is `value`. */
bool gs_values_reserve(GsValues *values, GsRun *run, uint64_t count, uint32_t value);

static inline uint32_t gs_value_load(const void *array, uint32_t width, uint64_t index)
{
    return width == 1   ? ((const uint8_t *)array)[index]
           : width == 2 ? ((const uint16_t *)array)[index]
                        : ((const uint32_t *)array)[index];
}

static inline void gs_value_store(void *array, uint32_t width, uint64_t index, uint32_t value)
{
    if (width == 1) {
        ((uint8_t *)array)[index] = (uint8_t)value;
    } else if (width == 2) {
        ((uint16_t *)array)[index] = (uint16_t)value;
    } else {
        ((uint32_t *)array)[index] = value;
    }
}

static inline uint32_t gs_values_get(const GsValues *values, uint64_t heap)
{
    return gs_value_load(values->forward, values->width, heap);
}

/* There must be room for it. `count` is left to the caller. */
static inline void gs_values_set(GsValues *values, uint64_t heap, uint32_t value)
{
    gs_value_store(values->forward, values->width, heap, value);
    gs_value_store(values->mirror, values->width, values->capacity - 1 - heap, value);
}

static inline bool gs_values_append(GsValues *values, GsRun *run, uint32_t value)
{
    if ((values->count == values->capacity || value >= values->span) &&
        !gs_values_reserve(values, run, values->count + 1, value)) {
        return false;
    }
    gs_values_set(values, values->count++, value);
    return true;
}

#endif
