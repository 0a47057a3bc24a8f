/* A Match Mystery (Dudeney's no. 396): Nim in which whoever takes the last match loses. */
#include <gamesolve/kit/heaps.h>

enum { HEAPS };

static const GsParam params[] = {
    {.name = "heaps",
     .type = GS_PARAM_LIST,
     .fallback = "14,11,5",
     .help = "matches in each heap",
     .max = HEAPS_LARGEST},
};

static void setup(GsContext *ctx, GsGame *game)
{
    static const GsHeapTake any_number = {1, UINT64_MAX, GS_LEAVES_NOTHING | GS_LEAVES_ONE};
    const bool last_mover_loses = true;
    heaps_setup(ctx, game, (GsHeapRule){sizeof(GsHeapRule), 1, &any_number},
                gs_param_list(ctx, HEAPS), ctx->params[HEAPS], last_mover_loses);
}

static const GsGame matches = {
    HEAPS_HOOKS,
    GS_PARAMS(params),
    .name = "matches",
    .summary = "Dudeney's Match Mystery: whoever takes the last match loses",
    .help = "Take one or more matches from one heap. Whoever takes the last match "
            "loses. " HEAPS_NOTATION,
    .setup = setup,
};

GS_PLUGIN(&matches)
