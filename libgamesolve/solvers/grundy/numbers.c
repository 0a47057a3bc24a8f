/* Sorting lists of numbers. */
#include "solvers/grundy/numbers.h"

#include <stdlib.h>

static int rising(const void *a, const void *b)
{
    uint64_t left = *(const uint64_t *)a;
    uint64_t right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

void gs_sort_numbers(GsMoves *numbers)
{
    if (numbers->count > 1) {
        qsort(numbers->items, numbers->count, sizeof *numbers->items, rising);
    }
}

void gs_sort_distinct(GsMoves *numbers)
{
    gs_sort_numbers(numbers);
    uint64_t kept = 0;
    for (uint64_t i = 0; i < numbers->count; i++) {
        if (kept == 0 || numbers->items[i] != numbers->items[kept - 1]) {
            numbers->items[kept++] = numbers->items[i];
        }
    }
    numbers->count = kept;
}
