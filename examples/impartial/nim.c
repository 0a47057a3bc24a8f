/* Nim: take any number of counters from one heap. */
#include <gamesolve/kit/heaps.h>

enum { HEAPS, MISERE };

static const GsParam params[] = {
    {.name = "heaps",
     .type = GS_PARAM_LIST,
     .fallback = "3,4,5",
     .help = "counters in each heap",
     .max = GS_HEAP_LARGEST},
    {.name = "misere", .fallback = "0", .help = "1 if whoever moves last loses", .max = 1},
};

static void setup(GsContext *ctx, GsGame *game)
{
    GsHeapSpec spec = {
        .heaps = gs_param_list(ctx, HEAPS),
        .count = ctx->params[HEAPS],
        .rule = "1..:none/one",
        .misere = ctx->params[MISERE],
    };
    gs_heap_setup(ctx, game, &spec);
}

static const GsGame nim = {
    .struct_size = sizeof(GsGame),
    GS_PARAMS(params),
    .name = "nim",
    .summary = "Take any number of counters from one heap",
    .help = "Take one or more counters from one heap. Whoever takes the last wins, or with "
            "misere=1 loses. " GS_HEAP_NOTATION,
    .setup = setup,
};

GS_PLUGIN(&nim)
