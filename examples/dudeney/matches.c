/* A Match Mystery (Dudeney's no. 396): Nim in which whoever takes the last match loses. */
#include <gamesolve/kit/heaps.h>

enum { HEAPS };

static const GsParam params[] = {
    {.name = "heaps",
     .type = GS_PARAM_LIST,
     .fallback = "14,11,5",
     .help = "matches in each heap",
     .max = GS_HEAP_LARGEST},
};

static void setup(GsContext *ctx, GsGame *game)
{
    GsHeapSpec spec = {
        .heaps = gs_param_list(ctx, HEAPS),
        .count = ctx->params[HEAPS],
        .rule = "1..:none/one",
        .misere = true,
    };
    gs_heap_setup(ctx, game, &spec);
}

static const GsGame matches = {
    .struct_size = sizeof(GsGame),
    GS_PARAMS(params),
    .name = "matches",
    .summary = "Dudeney's Match Mystery: whoever takes the last match loses",
    .help = "Take one or more matches from one heap. Whoever takes the last match "
            "loses. " GS_HEAP_NOTATION,
    .setup = setup,
};

GS_PLUGIN(&matches)
