/* Grundy's game: break one heap into two of different sizes. */
#include <gamesolve/kit/heaps.h>

enum { N, MISERE };

static const GsParam params[] = {HEAPS_SIZE_PARAM, HEAPS_MISERE_PARAM};

static void setup(GsContext *ctx, GsGame *game)
{
    static const GsHeapTake break_unequally = {0, 0, GS_LEAVES_UNEQUAL};
    heaps_setup(ctx, game, (GsHeapRule){sizeof(GsHeapRule), 1, &break_unequally}, &ctx->params[N],
                1, ctx->params[MISERE]);
}

static const GsGame grundys_game = {
    HEAPS_HOOKS,
    GS_PARAMS(params),
    .name = "grundys-game",
    .summary = "Break a heap into two unequal heaps",
    .help = "Break one heap into two non-empty heaps of different sizes. Whoever cannot has lost. "
            "A position is the heaps, as in 14,11,5. The move 2:4+7 breaks the second heap into 4 "
            "and 7; with one heap it is just 4+7.",
    .setup = setup,
};

GS_PLUGIN(&grundys_game)
