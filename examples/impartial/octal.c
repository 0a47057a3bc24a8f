/* Octal games: digit k of the code says what taking k counters from a heap may leave. */
#include <gamesolve/kit/heaps.h>

#include <ctype.h>

enum { CODE, N, MISERE };
enum { MOST_DIGITS = 256 };

static const GsParam params[] = {
    {.name = "code",
     .type = GS_PARAM_STRING,
     .fallback = "0.77",
     .help = "such as 0.137, or kayles, dawsons-kayles, dawsons-chess, treblecross or officers"},
    {.name = "n", .fallback = "20", .help = "counters in the heap", .max = GS_HEAP_LARGEST},
    {.name = "misere", .fallback = "0", .help = "1 if whoever moves last loses", .max = 1},
};

/* Only letters count, so that "Dawson's Kayles" is dawsons-kayles. */
static bool is_spelling_of(const char *text, const char *letters)
{
    for (; *text; text++) {
        bool counts = !(*text & 0x80) && isalnum((unsigned char)*text);
        if (counts && (*text | 0x20) != *letters++) {
            return false;
        }
    }
    return !*letters;
}

static const char *code_of(const char *text)
{
    static const char *const named[][2] = {
        {"kayles", "0.77"},       {"dawsonskayles", "0.07"}, {"dawsonschess", "0.137"},
        {"treblecross", "0.007"}, {"officers", "0.6"},
    };
    for (size_t i = 0; i < sizeof named / sizeof named[0]; i++) {
        if (is_spelling_of(text, named[i][0])) {
            return named[i][1];
        }
    }
    return text;
}

static void setup(GsContext *ctx, GsGame *game)
{
    const char *code = code_of(gs_param_text(ctx, CODE));
    const char *point = code + (*code == '0' || *code == '4');
    size_t digits = *point == '.' ? strspn(point + 1, "01234567") : 0;
    if (*point != '.' || point[1 + digits] || (digits == 0 && *code != '4') ||
        digits > MOST_DIGITS) {
        gs_fail(ctx,
                "'%.300s' is no octal code: write 0. or 4. and up to %d digits from 0 to 7, or "
                "kayles, dawsons-kayles, dawsons-chess, treblecross or officers",
                code, MOST_DIGITS);
        return;
    }
    GsHeapTake takes[MOST_DIGITS + 1] = {{.leaves = *code == '4' ? GS_LEAVES_TWO : 0}};
    for (size_t taken = 1; taken <= digits; taken++) {
        takes[taken] = (GsHeapTake){taken, taken, (uint64_t)(point[taken] - '0')};
    }
    GsHeapSpec spec = {
        .heaps = &ctx->params[N],
        .count = 1,
        .takes = takes,
        .take_count = (int64_t)digits + 1,
        .misere = ctx->params[MISERE],
    };
    gs_heap_setup(ctx, game, &spec);
}

static const GsGame octal = {
    .struct_size = sizeof(GsGame),
    GS_PARAMS(params),
    .name = "octal",
    .summary = "Take from a heap and break it, by any octal code: Kayles, Officers and more",
    .help = "Digit k after the point says how k counters may be taken from one heap. It is a sum "
            "of 1 (emptying the heap), 2 (leaving one heap) and 4 (leaving two). A 4 before the "
            "point lets a heap be broken with none taken. " GS_HEAP_BREAK_NOTATION,
    .setup = setup,
};

GS_PLUGIN(&octal)
