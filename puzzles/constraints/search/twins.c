/* Finding twins. When needs are sorted by their cells from the last, those that agree from any one
 * cell on stand in a row, so each is compared with the next alone. */
#include "constraints/search/twins.h"

#include "platform/platform.h"

#include <stdlib.h>

typedef struct {
    uint32_t need, next;
    uint32_t from; /* they have the same cells from this one on */
} Link;

struct GsTwins {
    uint32_t count;
    Link links[];
};

static uint32_t last_of(uint64_t word, uint64_t cells)
{
    return 64 * (uint32_t)word + 63 - __builtin_clzll(cells);
}

/* One more than the last cell that only `one` has, negated if it is `other`'s; 0 if there is none.
 */
static int32_t last_difference(const GsRule *one, const GsRule *other)
{
    const GsTerm *a = one->end;
    const GsTerm *b = other->end;
    for (; a > one->terms || b > other->terms; a--, b--) {
        bool has_a = a > one->terms && (b == other->terms || a[-1].word >= b[-1].word);
        bool has_b = b > other->terms && (a == one->terms || b[-1].word >= a[-1].word);
        uint64_t in_one = has_a ? a[-1].plain : 0;
        uint64_t in_other = has_b ? b[-1].plain : 0;
        if (in_one != in_other) {
            int32_t end = 1 + (int32_t)last_of(has_a ? a[-1].word : b[-1].word, in_one ^ in_other);
            return in_one > in_other ? end : -end;
        }
    }
    return 0;
}

static int compare(const void *one, const void *other, void *needs)
{
    return last_difference((const GsRule *)needs + ((const Link *)one)->need,
                           (const GsRule *)needs + ((const Link *)other)->need);
}

GsTwins *gs_twins_new(const GsNet *net, GsRun *run)
{
    GsTwins *twins = gs_run_alloc(run, 1, sizeof *twins + net->need_count * sizeof(Link));
    if (!twins) {
        return NULL;
    }
    for (uint32_t i = 0; i < net->need_count; i++) {
        twins->links[i].need = i;
    }
    gs_sort(twins->links, net->need_count, sizeof(Link), compare, net->needs);
    for (uint32_t i = 0; i + 1 < net->need_count; i++) {
        Link link = {.need = twins->links[i].need, .next = twins->links[i + 1].need};
        const GsRule *need = &net->needs[link.need];
        link.from = (uint32_t)abs(last_difference(need, &net->needs[link.next]));
        if (link.from <= last_of(need->end[-1].word, need->end[-1].plain)) {
            twins->links[twins->count++] = link;
        }
    }
    return twins;
}

void gs_twins_merge(const GsTwins *twins, uint32_t first, uint64_t *needs)
{
    for (const Link *link = twins->links; link < twins->links + twins->count; link++) {
        if (link->from <= first && gs_bitset_has(needs, link->need)) {
            gs_bitset_remove(needs, link->need);
            gs_bitset_add(needs, link->next);
        }
    }
}
