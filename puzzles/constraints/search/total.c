/* The filters that come of a total: by counting, by tolls, and by what each cell can gain. */
#include "constraints/search/walker.h"

#include <glib.h>

enum { SHARE_UNIT = 1 << 16 };

bool gs_filter_total(GsWalker *walker)
{
    const GsProblem *problem = walker->problem;
    uint64_t trues = *walker->trues;
    uint64_t most = trues + gs_walker_open_count(walker);
    if (trues > problem->hi || most < problem->lo) {
        return false;
    }
    for (uint32_t word = 0; word < walker->net->words; word++) {
        if (trues == problem->hi) {
            gs_walker_deny(walker, word, UINT64_MAX);
        } else if (most == problem->lo) {
            gs_walker_affirm(walker, word, UINT64_MAX);
        }
    }
    return true;
}

static void add_penalty(GsWalker *walker, uint64_t word, uint64_t cells, int value, int64_t price)
{
    for (cells &= walker->open[word]; cells;) {
        walker->penalties[2 * gs_bitset_pop(&cells, word) + value] += price;
    }
}

/* Rules out each value of a cell that would cost more than is left in the purse. */
bool gs_filter_tolls(GsWalker *walker)
{
    const GsProblem *problem = walker->problem;
    int64_t left = problem->purse;
    memset(walker->penalties, 0, 2 * sizeof *walker->penalties * walker->net->cells);
    for (uint32_t i = 0; i < problem->toll_count; i++) {
        const GsToll *toll = &problem->tolls[i];
        uint32_t open = 0;
        uint32_t held = gs_walker_held(walker, toll->terms, toll->end, &open);
        if (held < toll->free) {
            continue;
        }
        left -= toll->price * (held - toll->free);
        if (left < 0) {
            return false;
        }
        for (const GsTerm *term = toll->terms; open && term < toll->end; term++) {
            add_penalty(walker, term->word, term->plain, 1, toll->price);
            add_penalty(walker, term->word, term->negated, 0, toll->price);
        }
    }
    for (uint32_t word = 0; word < walker->net->words; word++) {
        uint64_t dear[2] = {0, 0};
        for (uint64_t bits = walker->open[word]; bits;) {
            uint32_t cell = gs_bitset_pop(&bits, word);
            dear[0] |= walker->penalties[2 * cell] > left ? gs_bitset_bit(cell) : 0;
            dear[1] |= walker->penalties[2 * cell + 1] > left ? gs_bitset_bit(cell) : 0;
        }
        gs_walker_deny(walker, word, dear[1]);
        gs_walker_affirm(walker, word, dear[0]);
    }
    return true;
}

/* Lists the open cells by their gain. Returns the highest. */
static uint32_t sort_by_gain(GsWalker *walker)
{
    const GsNet *net = walker->net;
    uint32_t highest = 0;
    walker->first_cell[0] = GS_NONE;
    for (uint32_t word = 0; word < net->words; word++) {
        for (uint64_t bits = walker->open[word]; bits;) {
            uint32_t cell = gs_bitset_pop(&bits, word);
            uint32_t gain = gs_walker_gain(walker, cell);
            while (highest < gain) {
                walker->first_cell[++highest] = GS_NONE;
            }
            walker->gains[cell] = gain;
            walker->next_cell[cell] = walker->first_cell[gain];
            walker->first_cell[gain] = cell;
        }
    }
    return highest;
}

/* Two bounds on the cells that the unmet needs take. The best few cells must gain enough between
 * them. And each need takes a share of a cell, 1/gain, which is least for its best cell. */
bool gs_filter_gains(GsWalker *walker)
{
    const GsNet *net = walker->net;
    uint64_t allowed = walker->problem->hi - *walker->trues;
    uint32_t unmet = gs_bitset_common(net->cpu, walker->unmet, walker->unmet, net->need_words);
    if (unmet == 0) {
        return true;
    }
    uint32_t highest = sort_by_gain(walker);
    memcpy(walker->needs_left, walker->unmet, net->need_words * sizeof *walker->unmet);
    uint64_t shares = 0;
    uint64_t taken = 0;
    uint32_t gained = 0; /* by all but one of the cells allowed */
    uint32_t left = unmet;
    for (uint32_t gain = highest; gain > 0 && (left || taken < allowed); gain--) {
        uint64_t reached = 0;
        for (uint32_t cell = walker->first_cell[gain]; cell != GS_NONE;
             cell = walker->next_cell[cell]) {
            gained += ++taken < allowed ? gain : 0;
            const uint64_t *meets = gs_net_meets(net, cell);
            for (uint32_t i = 0; i < net->need_words; i++) {
                reached += gs_bits_count(net->cpu, meets[i] & walker->needs_left[i]);
                walker->needs_left[i] &= ~meets[i];
            }
        }
        shares += reached ? reached * SHARE_UNIT / gain : 0;
        left -= reached;
    }
    if (shares > allowed * SHARE_UNIT) {
        return false;
    }
    /* A cell that gains nothing is wasted, and so is worth a whole share. */
    uint32_t least = gained < unmet ? unmet - gained : shares > (allowed - 1) * SHARE_UNIT;
    for (uint32_t gain = 0; gain < MIN(least, highest + 1); gain++) {
        for (uint32_t cell = walker->first_cell[gain]; cell != GS_NONE;
             cell = walker->next_cell[cell]) {
            gs_walker_deny(walker, cell / 64, gs_bitset_bit(cell));
        }
    }
    return true;
}
