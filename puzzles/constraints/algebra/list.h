/* A budgeted list of 32-bit numbers. Begin with {0}. */
#ifndef GS_ALGEBRA_LIST_H
#define GS_ALGEBRA_LIST_H

#include "base/run.h"

typedef struct GsList {
    uint32_t *items;
    uint64_t count, capacity;
} GsList;

static inline bool gs_list_push(GsList *list, GsRun *run, uint32_t item)
{
    if (!gs_run_reserve(run, &list->items, &list->capacity, list->count + 1, sizeof item)) {
        return false;
    }
    list->items[list->count++] = item;
    return true;
}

static inline void gs_list_clear(GsList *list)
{
    gs_block_free(list->items);
    *list = (GsList){0};
}

/* Frees a budgeted array of `count` lists, or NULL. */
static inline void gs_lists_free(GsList *lists, uint64_t count)
{
    for (uint64_t i = 0; lists && i < count; i++) {
        gs_list_clear(&lists[i]);
    }
    gs_block_free(lists);
}

#endif
