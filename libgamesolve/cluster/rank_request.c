/* The memory of requests and their answers. */
#include "cluster/rank_request.h"

#include "cluster/message.h"

#include <glib.h>

bool gs_words_grow(GsRun *run, GsWords *words, uint64_t capacity)
{
    GsBudget *budget = run->cluster ? run->cluster->budget : run->budget;
    capacity = MAX(capacity, words->capacity + words->capacity / 4 + 8);
    uint64_t *items =
        gs_budget_resize(budget, words->items, capacity + GS_ADDRESS_WORDS, sizeof *items);
    if (!items) {
        return run->cluster
                   ? gs_run_fail(run, GS_ERROR_MEMORY, "out of memory: there is none for messages")
                   : gs_run_fail_memory(run);
    }
    words->items = items;
    words->capacity = capacity;
    return true;
}

void gs_requests_free(GsRequest *requests, uint64_t count)
{
    for (uint64_t i = 0; requests && i < count; i++) {
        gs_block_free(requests[i].question.items);
        gs_block_free(requests[i].answer.items);
        gs_block_free(requests[i].tags.items);
    }
    gs_block_free(requests);
}
