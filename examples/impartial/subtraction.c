/* Subtraction games: take from one heap a number of counters that is in a given set. */
#include <gamesolve/kit/heaps.h>

enum { SET, N, MISERE };

static const GsParam params[] = {
    {.name = "set",
     .type = GS_PARAM_LIST,
     .fallback = "1,2,3",
     .help = "the numbers that may be taken",
     .min = 1,
     .max = GS_HEAP_LARGEST},
    {.name = "n", .fallback = "20", .help = "counters in the heap", .max = GS_HEAP_LARGEST},
    {.name = "misere", .fallback = "0", .help = "1 if whoever moves last loses", .max = 1},
};

static void setup(GsContext *ctx, GsGame *game)
{
    const int64_t *set = gs_param_list(ctx, SET);
    uint32_t count = (uint32_t)ctx->params[SET];
    GsHeapTake *takes = gs_alloc(ctx, count * sizeof *takes);
    if (!takes) {
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        takes[i] = (GsHeapTake){set[i], set[i], GS_LEAVES_NOTHING | GS_LEAVES_ONE};
    }
    GsHeapSpec spec = {
        .heaps = &ctx->params[N],
        .count = 1,
        .takes = takes,
        .take_count = count,
        .misere = ctx->params[MISERE],
    };
    gs_heap_setup(ctx, game, &spec);
    gs_release(ctx, takes);
}

static const GsGame subtraction = {
    .struct_size = sizeof(GsGame),
    GS_PARAMS(params),
    .name = "subtraction",
    .summary = "Take from a heap one of a set of numbers",
    .help = "Take s counters from the heap, for any s in the set. Whoever cannot has lost, or with "
            "misere=1 won. A position is the heap's size, and a move the number taken.",
    .setup = setup,
};

GS_PLUGIN(&subtraction)
