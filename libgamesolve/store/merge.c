/* Merging the ranks' records with a heap. Each rank's next page is on its way while one is read. */
#include "store/merge.h"

#include "cluster/exchange.h"

#include <glib.h>
#include <string.h>

enum { PAGE_WORDS = 1 << 15 };

typedef struct Stream {
    GsWords page;
    uint64_t at;
} Stream;

struct GsMerge {
    GsRun *run;
    uint32_t words, size;
    const uint64_t *offered; /* what is left of this rank's records */
    uint64_t offered_count;

    /* Rank 0's. */
    bool begun;
    GsWords taken;
    GsRequest *requests;
    Stream *streams;
    uint32_t *heap; /* the ranks that have records left, the earliest first */
    uint32_t heap_count;
};

static void answer_with_page(void *data, const GsQuestion *question, GsWords *answer)
{
    GsMerge *merge = data;
    uint64_t width = merge->words + 1;
    uint64_t count = MIN(merge->offered_count, PAGE_WORDS / width + 1);
    void *room = gs_words_for_bytes(merge->run, answer, count * width * sizeof(uint64_t));
    if (room) {
        memcpy(room, merge->offered, count * width * sizeof(uint64_t));
        merge->offered += count * width;
        merge->offered_count -= count;
    }
}

GsMerge *gs_merge_open(GsRun *run, const uint64_t *records, uint64_t count, uint32_t words)
{
    GsMerge *merge = gs_run_alloc(run, 1, sizeof *merge);
    if (merge) {
        *merge = (GsMerge){run, words, gs_cluster_share(run).size, records, count, .begun = false};
        gs_exchange_open(run, answer_with_page, merge);
    }
    return merge;
}

/* Leaves the page empty at the end of the rank's records. */
static bool next_page(GsMerge *merge, uint32_t rank)
{
    GsRequest *request = &merge->requests[rank];
    Stream *stream = &merge->streams[rank];
    if (!gs_exchange_await(merge->run, 0, request)) {
        return false;
    }
    GsWords spent = stream->page;
    *stream = (Stream){.page = request->answer};
    request->answer = spent;
    return stream->page.count == 0 || gs_exchange_ask(merge->run, rank, 0, request);
}

static const uint64_t *head_at(const GsMerge *merge, uint32_t place)
{
    const Stream *stream = &merge->streams[merge->heap[place]];
    return stream->page.items + stream->at;
}

static void sift_down(GsMerge *merge, uint32_t place)
{
    for (uint32_t below; (below = 2 * place + 1) < merge->heap_count; place = below) {
        below += below + 1 < merge->heap_count &&
                 gs_record_precedes(head_at(merge, below + 1), head_at(merge, below), merge->words);
        if (gs_record_precedes(head_at(merge, place), head_at(merge, below), merge->words)) {
            return;
        }
        uint32_t rank = merge->heap[place];
        merge->heap[place] = merge->heap[below];
        merge->heap[below] = rank;
    }
}

static bool begin(GsMerge *merge)
{
    GsRun *run = merge->run;
    merge->begun = true;
    merge->requests = gs_run_alloc(run, merge->size, sizeof *merge->requests);
    merge->streams = gs_run_alloc(run, merge->size, sizeof *merge->streams);
    merge->heap = gs_run_alloc(run, merge->size, sizeof *merge->heap);
    if (!merge->requests || !merge->streams || !merge->heap) {
        return false;
    }
    for (uint32_t rank = 0; rank < merge->size; rank++) {
        gs_exchange_ask(run, rank, 0, &merge->requests[rank]);
    }
    for (uint32_t rank = 0; rank < merge->size && next_page(merge, rank); rank++) {
        merge->heap[merge->heap_count] = rank;
        merge->heap_count += merge->streams[rank].page.count > 0;
    }
    for (uint32_t place = merge->heap_count / 2; place-- > 0;) {
        sift_down(merge, place);
    }
    return gs_run_ok(run);
}

uint64_t *gs_merge_take(GsMerge *merge, uint64_t count)
{
    uint64_t width = merge->words + 1;
    if (!(merge->begun || begin(merge)) ||
        !gs_words_reserve(merge->run, &merge->taken, count * width)) {
        return NULL;
    }
    for (uint64_t i = 0; i < count && merge->heap_count > 0; i++) {
        uint32_t rank = merge->heap[0];
        Stream *stream = &merge->streams[rank];
        memcpy(merge->taken.items + i * width, head_at(merge, 0), width * sizeof(uint64_t));
        stream->at += width;
        if (stream->at == stream->page.count && !next_page(merge, rank)) {
            return NULL;
        }
        if (stream->page.count == 0) {
            merge->heap[0] = merge->heap[--merge->heap_count];
        }
        sift_down(merge, 0);
    }
    return merge->taken.items;
}

bool gs_merge_close(GsMerge *merge)
{
    bool ok = gs_exchange_close(merge->run);
    for (uint32_t rank = 0; merge->streams && rank < merge->size; rank++) {
        gs_block_free(merge->streams[rank].page.items);
    }
    gs_requests_free(merge->requests, merge->size);
    gs_block_free(merge->streams);
    gs_block_free(merge->heap);
    gs_block_free(merge->taken.items);
    gs_block_free(merge);
    return ok;
}
