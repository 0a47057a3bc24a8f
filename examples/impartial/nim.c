/* Nim: take any number of counters from one heap. */
#include <gamesolve/kit/heaps.h>

enum { HEAPS, MISERE };

static const GsParam params[] = {
    {.name = "heaps",
     .type = GS_PARAM_LIST,
     .fallback = "3,4,5",
     .help = "counters in each heap",
     .max = HEAPS_LARGEST},
    HEAPS_MISERE_PARAM,
};

static void setup(GsContext *ctx, GsGame *game)
{
    static const GsHeapTake any_number = {1, UINT64_MAX, GS_LEAVES_NOTHING | GS_LEAVES_ONE};
    heaps_setup(ctx, game, (GsHeapRule){sizeof(GsHeapRule), 1, &any_number},
                gs_param_list(ctx, HEAPS), ctx->params[HEAPS], ctx->params[MISERE]);
}

static const GsGame nim = {
    HEAPS_HOOKS,
    GS_PARAMS(params),
    .name = "nim",
    .summary = "Take any number of counters from one heap",
    .help = "Take one or more counters from one heap. Whoever takes the last wins, or with "
            "misere=1 loses. " HEAPS_NOTATION,
    .setup = setup,
};

GS_PLUGIN(&nim)
