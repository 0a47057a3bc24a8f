/* A heap game by a rule of the user's own, such as "0:two,1..:none/one" for Lasker's Nim. */
#include <gamesolve/kit/heaps.h>

#include <strings.h>

enum { RULE, N, MISERE };
enum { MOST_BREAKING_TAKES = 4096 };

static const GsParam params[] = {
    {.name = "rule",
     .type = GS_PARAM_STRING,
     .fallback = "0:two,1..:none/one",
     .help = "items TAKE:LEAVES, joined by commas"},
    HEAPS_SIZE_PARAM,
    HEAPS_MISERE_PARAM,
};

static bool read_leaves(const char **text, uint64_t *leaves)
{
    static const char *const words[] = {"none", "one", "two", "unequal"};
    for (size_t bit = 0; bit < sizeof words / sizeof words[0]; bit++) {
        if (strncasecmp(*text, words[bit], strlen(words[bit])) == 0) {
            *text += strlen(words[bit]);
            *leaves |= UINT64_C(1) << bit;
            return true;
        }
    }
    return false;
}

static bool read_item(const char **text, GsHeapTake *take)
{
    *take = (GsHeapTake){0};
    if (!heaps_read_number(text, &take->least)) {
        return false;
    }
    take->most = take->least;
    if (strncmp(*text, "..", 2) == 0) {
        *text += 2;
        take->most = UINT64_MAX;
        if (**text != ':' && !heaps_read_number(text, &take->most)) {
            return false;
        }
    }
    for (char mark = ':'; **text == mark; mark = '/') {
        ++*text;
        if (!read_leaves(text, &take->leaves)) {
            return false;
        }
    }
    return take->leaves && take->most >= take->least && (!**text || strchr(",; ", **text));
}

/* The library wants a range that breaks heaps spelt out, a take for each number. */
static bool add_item(GsContext *ctx, GsHeapTake item, GsHeapTake *takes, uint32_t *count)
{
    if (item.least == 0 && item.leaves & (GS_LEAVES_NOTHING | GS_LEAVES_ONE)) {
        return gs_fail(ctx, "a move that takes 0 can only leave two or unequal heaps");
    }
    if (!(item.leaves & (GS_LEAVES_TWO | GS_LEAVES_UNEQUAL))) {
        takes[(*count)++] = item;
        return true;
    }
    if (item.most - item.least >= MOST_BREAKING_TAKES ||
        *count + (item.most - item.least) >= MOST_BREAKING_TAKES) {
        return gs_fail(ctx, "at most %d takes may break a heap", MOST_BREAKING_TAKES);
    }
    for (uint64_t taken = item.least; taken <= item.most; taken++) {
        takes[(*count)++] = (GsHeapTake){taken, taken, item.leaves};
    }
    return true;
}

static bool read_rule(GsContext *ctx, const char *text, GsHeapRule *rule)
{
    GsHeapTake *takes = gs_alloc(ctx, (strlen(text) + MOST_BREAKING_TAKES) * sizeof *takes);
    uint32_t count = 0;
    do {
        const char *start = text;
        GsHeapTake item;
        if (!read_item(&text, &item)) {
            return gs_fail(ctx,
                           "at '%.40s': expected TAKE:LEAVES, where TAKE is like 2, 1..3 or 1.., "
                           "and LEAVES is any of none, one, two and unequal, joined by /",
                           start);
        }
        if (!takes || !add_item(ctx, item, takes, &count)) {
            return false;
        }
        text += strspn(text, ",; ");
    } while (*text);
    *rule = heaps_sorted_rule(takes, count);
    for (uint32_t i = 1; i < rule->take_count; i++) {
        if (takes[i].least <= takes[i - 1].most) {
            return gs_fail(ctx, "the rule has two items for taking %llu",
                           (unsigned long long)takes[i].least);
        }
    }
    return true;
}

static void setup(GsContext *ctx, GsGame *game)
{
    GsHeapRule rule = {0};
    if (read_rule(ctx, gs_param_text(ctx, RULE), &rule)) {
        heaps_setup(ctx, game, rule, &ctx->params[N], 1, ctx->params[MISERE]);
    }
}

static const GsGame take_and_break = {
    HEAPS_HOOKS,
    GS_PARAMS(params),
    .name = "take-and-break",
    .summary = "A heap game by your own rule; Lasker's Nim by default",
    .help = "Each item of the rule is TAKE:LEAVES. TAKE is a number of counters, a range such as "
            "1..3, or 1.. for any from 1 up. LEAVES is what may be left of the heap: any of none, "
            "one, two and unequal (two heaps of different sizes), joined by /. Kayles is "
            "1..2:none/one/two. " HEAPS_BREAK_NOTATION,
    .setup = setup,
};

GS_PLUGIN(&take_and_break)
