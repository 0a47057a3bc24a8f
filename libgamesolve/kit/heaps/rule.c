/* Turns a heap rule, as text or as takes in any order, into the form that the library wants. */
#include "kit/heaps/game.h"

#include <stdlib.h>
#include <strings.h>

enum { MOST_BREAKING_TAKES = 4096, BREAKS = GS_LEAVES_TWO | GS_LEAVES_UNEQUAL };

/* While `items` is NULL they are only counted. */
typedef struct {
    GsHeapTake *items;
    uint64_t count, breaking;
} Takes;

bool gs_heap_read_number(const char **text, uint64_t *number)
{
    const char *first = *text;
    for (*number = 0; **text >= '0' && **text <= '9'; ++*text) {
        *number = *number * 10 + (uint64_t)(**text - '0');
        if (*number > GS_HEAP_LARGEST) {
            return false;
        }
    }
    return *text > first;
}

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
    if (!gs_heap_read_number(text, &take->least)) {
        return false;
    }
    take->most = take->least;
    if (strncmp(*text, "..", 2) == 0) {
        *text += 2;
        take->most = UINT64_MAX;
        if (**text != ':' && !gs_heap_read_number(text, &take->most)) {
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

static void add_take(Takes *takes, GsHeapTake take)
{
    if (takes->items) {
        takes->items[takes->count] = take;
    }
    takes->count++;
}

/* The library wants a range that breaks heaps spelt out, a take for each number. */
static bool add_item(GsContext *ctx, GsHeapTake item, Takes *takes)
{
    item.most = gs_take_most(&item);
    if (item.least == 0 && item.leaves & (GS_LEAVES_NOTHING | GS_LEAVES_ONE)) {
        return gs_fail(ctx, "a move that takes 0 can only leave two or unequal heaps");
    }
    if (!(item.leaves & BREAKS)) {
        add_take(takes, item);
        return true;
    }
    if (item.most - item.least >= MOST_BREAKING_TAKES - takes->breaking) {
        return gs_fail(ctx, "at most %d takes may break a heap", MOST_BREAKING_TAKES);
    }
    for (uint64_t more = 0; more <= item.most - item.least; more++, takes->breaking++) {
        add_take(takes, (GsHeapTake){item.least + more, item.least + more, item.leaves});
    }
    return true;
}

static bool add_items(GsContext *ctx, const GsHeapSpec *spec, Takes *takes)
{
    for (int64_t i = 0; spec->takes && i < spec->take_count; i++) {
        if (!add_item(ctx, spec->takes[i], takes)) {
            return false;
        }
    }
    for (const char *text = spec->rule; text && (*text || text == spec->rule);) {
        const char *start = text;
        GsHeapTake item;
        if (!read_item(&text, &item)) {
            return gs_fail(ctx,
                           "at '%.40s': expected TAKE:LEAVES, where TAKE is like 2, 1..3 or 1.., "
                           "and LEAVES is any of none, one, two and unequal, joined by /",
                           start);
        }
        if (!add_item(ctx, item, takes)) {
            return false;
        }
        text += strspn(text, ",; ");
    }
    return true;
}

static int fewest_first(const void *a, const void *b)
{
    uint64_t left = ((const GsHeapTake *)a)->least;
    uint64_t right = ((const GsHeapTake *)b)->least;
    return (left > right) - (left < right);
}

bool gs_heap_read_rule(GsContext *ctx, const GsHeapSpec *spec, GsHeapRule *rule)
{
    Takes takes = {0};
    if (!add_items(ctx, spec, &takes)) {
        return false;
    }
    GsHeapTake *items = gs_alloc(ctx, (takes.count + 1) * sizeof *items);
    takes = (Takes){.items = items};
    if (!items || !add_items(ctx, spec, &takes)) {
        return false;
    }
    qsort(items, takes.count, sizeof *items, fewest_first);
    uint32_t kept = 0;
    for (const GsHeapTake *take = items; take < items + takes.count; take++) {
        if (!take->leaves || (kept > 0 && memcmp(take, &items[kept - 1], sizeof *take) == 0)) {
            continue;
        }
        if (kept > 0 && take->least <= items[kept - 1].most) {
            return gs_fail(ctx, "the rule has two items for taking %llu",
                           (unsigned long long)take->least);
        }
        items[kept++] = *take;
    }
    *rule = (GsHeapRule){sizeof(GsHeapRule), kept, items};
    return true;
}
