/* Grundy's game: break one heap into two of different sizes. */
#include <gamesolve/kit/heaps.h>

enum { N, MISERE };

static const GsParam params[] = {
    {.name = "n", .fallback = "20", .help = "counters in the heap", .max = GS_HEAP_LARGEST},
    {.name = "misere", .fallback = "0", .help = "1 if whoever moves last loses", .max = 1},
};

static void setup(GsContext *ctx, GsGame *game)
{
    GsHeapSpec spec = {
        .heaps = &ctx->params[N],
        .count = 1,
        .rule = "0:unequal",
        .misere = ctx->params[MISERE],
    };
    gs_heap_setup(ctx, game, &spec);
}

static const GsGame grundys_game = {
    .struct_size = sizeof(GsGame),
    GS_PARAMS(params),
    .name = "grundys-game",
    .summary = "Break a heap into two unequal heaps",
    .help = "Break one heap into two non-empty heaps of different sizes. Whoever cannot has lost. "
            "A position is the heaps, as in 14,11,5. The move 2:4+7 breaks the second heap into 4 "
            "and 7; with one heap it is just 4+7.",
    .setup = setup,
};

GS_PLUGIN(&grundys_game)
