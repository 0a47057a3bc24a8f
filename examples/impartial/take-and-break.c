/* A heap game by a rule of the user's own, such as "0:two,1..:none/one" for Lasker's Nim. */
#include <gamesolve/kit/heaps.h>

enum { RULE, N, MISERE };

static const GsParam params[] = {
    {.name = "rule",
     .type = GS_PARAM_STRING,
     .fallback = "0:two,1..:none/one",
     .help = "items TAKE:LEAVES, joined by commas"},
    {.name = "n", .fallback = "20", .help = "counters in the heap", .max = GS_HEAP_LARGEST},
    {.name = "misere", .fallback = "0", .help = "1 if whoever moves last loses", .max = 1},
};

static void setup(GsContext *ctx, GsGame *game)
{
    GsHeapSpec spec = {
        .heaps = &ctx->params[N],
        .count = 1,
        .rule = gs_param_text(ctx, RULE),
        .misere = ctx->params[MISERE],
    };
    gs_heap_setup(ctx, game, &spec);
}

static const GsGame take_and_break = {
    .struct_size = sizeof(GsGame),
    GS_PARAMS(params),
    .name = "take-and-break",
    .summary = "A heap game by your own rule; Lasker's Nim by default",
    .help = "Each item of the rule is TAKE:LEAVES. TAKE is a number of counters, a range such as "
            "1..3, or 1.. for any from 1 up. LEAVES is what may be left of the heap: any of none, "
            "one, two and unequal (two heaps of different sizes), joined by /. Kayles is "
            "1..2:none/one/two. " GS_HEAP_BREAK_NOTATION,
    .setup = setup,
};

GS_PLUGIN(&take_and_break)
