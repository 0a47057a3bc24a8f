/* Branching: on the need with the fewest cells for its failures (Boussemart et al. 2004), and when
 * all needs are met, on the cell whose rules have failed most. */
#include "base/hash.h"
#include "constraints/search/walker.h"

typedef struct {
    uint32_t cell;
    uint64_t score;
} Best;

/* `merits` may be NULL. Of equals the first stays, unless the walker is random. */
static void consider(GsWalker *walker, Best *best, uint32_t word, uint64_t cells,
                     const uint32_t *merits)
{
    while (cells) {
        uint32_t cell = gs_bitset_pop(&cells, word);
        uint64_t score = (uint64_t)(merits ? merits[cell] : 0) << 32;
        score |= walker->random ? gs_random(&walker->random) >> 32 : 0;
        if (best->cell == GS_NONE || score > best->score) {
            *best = (Best){cell, score};
        }
    }
}

static void find_gains(GsWalker *walker, uint32_t word, uint64_t cells)
{
    while (cells) {
        uint32_t cell = gs_bitset_pop(&cells, word);
        walker->gains[cell] = gs_walker_gain(walker, cell);
    }
}

bool gs_walker_choose(GsWalker *walker, GsLiteral *choice)
{
    const GsProblem *problem = walker->problem;
    const GsNet *net = walker->net;
    Best best = {GS_NONE, 0};
    if (walker->tightest != GS_NONE) {
        const GsRule *need = &net->needs[walker->tightest];
        for (const GsTerm *term = need->terms; term < need->end; term++) {
            uint64_t cells = term->plain & walker->open[term->word];
            if (problem->thrifty && !gs_walker_filters_gains(walker)) {
                find_gains(walker, term->word, cells);
            }
            consider(walker, &best, term->word, cells, problem->thrifty ? walker->gains : NULL);
        }
        *choice = (GsLiteral)best.cell;
        return true;
    }
    best.cell = gs_bitset_first(walker->open, net->words);
    if (best.cell == GS_NONE) {
        return false;
    }
    for (uint32_t word = 0; walker->learns && word < net->words; word++) {
        consider(walker, &best, word, walker->open[word], walker->cell_failures);
    }
    bool by_lot = walker->random && problem->puzzle == problem->source;
    bool value = by_lot ? gs_random(&walker->random) & 1 : !problem->thrifty;
    *choice = value ? (GsLiteral)best.cell : ~(GsLiteral)best.cell;
    return true;
}
