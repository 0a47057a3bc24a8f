/* The limits of one call. */
#include "chessboard/tour/watch.h"

#include "chessboard/common.h"
#include "common/watching.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { NODES_A_LOOK = 1 << 12, LINE_BYTES = 64, MEBIBYTE = 1 << 20 };
static const uint64_t DEFAULT_BYTES = (uint64_t)2 << 30;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

bool gs_chess_watch_begin(Watch *watch, const GsOptions *options)
{
    *watch =
        (Watch){.options.struct_size = sizeof(GsOptions), .phase = "searching", .began = now()};
    if (options && struct_read(&watch->options, options, "GsOptions", &watch->error) != GS_OK) {
        return false;
    }
    if (!(watch->options.max_seconds >= 0)) {
        gs_chess_fail(&watch->error, GS_ERROR_INPUT, "the time limit must not be negative");
    }
    watch->options.max_bytes = watch->options.max_bytes ? watch->options.max_bytes : DEFAULT_BYTES;
    watch->random = watch->options.seed;
    return watch_ok(watch);
}

double gs_chess_watch_seconds(const Watch *watch)
{
    return now() - watch->began;
}

bool gs_chess_watch_look(Watch *watch)
{
    const GsProgress progress = {.struct_size = sizeof progress,
                                 .phase = watch->phase,
                                 .done = watch->total ? watch->done : watch->nodes,
                                 .total = watch->total,
                                 .bytes = watch->bytes,
                                 .seconds = gs_chess_watch_seconds(watch)};
    if (watch_ok(watch) && watching_look(&watch->options, &progress, watch->nodes,
                                         &watch->last_report, &watch->error) == GS_OK) {
        watch->next_look = watch->nodes + (watch->options.max_nodes ? 1 : NODES_A_LOOK);
    }
    return watch_ok(watch);
}

/* A block's size is kept in the cache line before it. */
void *gs_chess_watch_alloc(Watch *watch, uint64_t count, uint64_t size)
{
    uint64_t budget = watch->options.max_bytes;
    if (!watch_ok(watch)) {
        return NULL;
    }
    if (count > (budget - watch->bytes) / size) {
        gs_chess_fail(&watch->error, GS_ERROR_MEMORY, "out of memory: the budget is %.4g MiB",
                      (double)budget / MEBIBYTE);
        return NULL;
    }
    void *block = NULL;
    uint64_t bytes = count * size;
    if (posix_memalign(&block, LINE_BYTES, LINE_BYTES + bytes) != 0) {
        gs_chess_fail(&watch->error, GS_ERROR_MEMORY,
                      "out of memory: the system has no more to give");
        return NULL;
    }
    *(uint64_t *)block = bytes;
    watch->bytes += bytes;
    char *memory = (char *)block + LINE_BYTES;
    for (uint64_t done = 0; done < bytes; done += MEBIBYTE) {
        if (done > 0 && !gs_chess_watch_look(watch)) {
            gs_chess_watch_free(watch, memory);
            return NULL;
        }
        memset(memory + done, 0, bytes - done < MEBIBYTE ? bytes - done : MEBIBYTE);
    }
    return memory;
}

void gs_chess_watch_free(Watch *watch, void *memory)
{
    if (memory) {
        void *block = (char *)memory - LINE_BYTES;
        watch->bytes -= *(const uint64_t *)block;
        free(block);
    }
}

uint32_t gs_chess_watch_random(Watch *watch, uint32_t count)
{
    watch->random = watch->random * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((watch->random >> 32) * count >> 32);
}
