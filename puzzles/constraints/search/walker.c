/* Propagation: the cheap filters run to a fixed point before each dearer one has a turn. */
#include "constraints/search/walker.h"

#include <glib.h>

enum { TICK_WORK = 1 << 20, MOST_TICK_NODES = 1024 };

bool gs_walker_init(GsWalker *walker, const GsProblem *problem, GsRun *run)
{
    const GsNet *net = problem->net;
    size_t penalties = problem->toll_count ? 2 * net->cells : 0;
    size_t gains = problem->thrifty ? net->cells : 0;
    size_t words = 2 * net->words + net->need_words + penalties;
    size_t numbers = net->rule_count + 2 * net->need_count + 1 + net->cells + 2 * gains;
    uint64_t work = net->literal_count + net->cells + gains * net->need_words;
    *walker = (GsWalker){
        .problem = problem,
        .net = net,
        .run = run,
        .state_words = 2 * net->words + net->need_words + 1,
        .tick_nodes = MIN(TICK_WORK / work, MIN(MOST_TICK_NODES, run->node_limit - 1)) + 1,
        .unseen = gs_run_alloc(run, 1, 8 * words + 4 * numbers + net->rule_count),
    };
    if (!walker->unseen) {
        return false;
    }
    walker->spare = walker->unseen + net->words;
    walker->needs_left = walker->spare + net->words;
    walker->penalties = (int64_t *)(walker->needs_left + net->need_words);
    walker->queue = (uint32_t *)(walker->penalties + penalties);
    walker->need_failures = walker->queue + net->rule_count;
    walker->cell_failures = walker->need_failures + net->need_count;
    walker->gains = walker->cell_failures + net->cells;
    walker->next_cell = walker->gains + gains;
    walker->first_cell = walker->next_cell + gains;
    walker->queued = (uint8_t *)(walker->first_cell + net->need_count + 1);
    return true;
}

void gs_walker_clear(GsWalker *walker)
{
    if (walker->unseen) {
        walker->run->nodes += walker->nodes - walker->ticked;
        gs_block_free(walker->unseen);
        walker->unseen = NULL;
    }
}

static void take_in_hand(GsWalker *walker, uint64_t *state)
{
    walker->open = state;
    walker->unmet = state + walker->net->words;
    walker->trues = walker->unmet + walker->net->need_words;
    walker->yes = walker->trues + 1;
    if (walker->net->rule_count) {
        memcpy(walker->unseen, state, walker->net->words * sizeof *state);
    }
}

void gs_walker_affirm(GsWalker *walker, uint64_t word, uint64_t cells)
{
    const GsNet *net = walker->net;
    uint64_t *open = walker->open;
    while ((cells &= open[word])) {
        uint32_t cell = gs_bitset_pop(&cells, word);
        gs_bitset_remove(open, cell);
        gs_bitset_add(walker->yes, cell);
        ++*walker->trues;
        walker->changed = true;
        const uint64_t *meets = gs_net_meets(net, cell);
        for (uint32_t i = 0, words = net->need_words; i < words; i++) {
            walker->unmet[i] &= ~meets[i];
        }
        if (net->conflicts) {
            const uint64_t *conflicts = gs_net_conflicts(net, cell);
            for (uint32_t i = 0, words = net->words; i < words; i++) {
                open[i] &= ~conflicts[i];
            }
        }
    }
}

static void enqueue(GsWalker *walker, uint32_t rule)
{
    if (!walker->queued[rule]) {
        walker->queued[rule] = 1;
        walker->queue[walker->queue_length++] = rule;
    }
}

static bool wake_rules(GsWalker *walker)
{
    const GsNet *net = walker->net;
    for (uint32_t word = 0; word < net->words; word++) {
        for (uint64_t bits = walker->unseen[word] & ~walker->open[word]; bits;) {
            uint32_t cell = gs_bitset_pop(&bits, word);
            const uint32_t *start = &net->watch_starts[2 * cell + gs_bitset_has(walker->yes, cell)];
            for (uint32_t i = start[0], end = start[1]; i < end; i++) {
                enqueue(walker, net->watchers[i]);
            }
        }
        walker->unseen[word] = walker->open[word];
    }
    return walker->queue_length > 0;
}

static bool apply_rule(GsWalker *walker, const GsRule *rule)
{
    uint32_t open = 0;
    uint32_t held = gs_walker_held(walker, rule->terms, rule->end, &open);
    if (held > rule->hi || held + open < rule->lo) {
        for (const GsTerm *term = rule->terms; walker->learns && term < rule->end; term++) {
            for (uint64_t bits = term->plain | term->negated; bits;) {
                walker->cell_failures[gs_bitset_pop(&bits, term->word)]++;
            }
        }
        return false;
    }
    bool full = held == rule->hi;
    if (open && (full || held + open == rule->lo)) {
        /* If a conflict robs it of a cell that it wants true, that wakes it again. */
        for (const GsTerm *term = rule->terms; term < rule->end; term++) {
            gs_walker_deny(walker, term->word, full ? term->plain : term->negated);
            uint64_t wanted = (full ? term->negated : term->plain) & walker->open[term->word];
            if (wanted) {
                gs_walker_affirm(walker, term->word, wanted);
            }
        }
    }
    return true;
}

static bool filter_rules(GsWalker *walker)
{
    bool possible = true;
    while (possible && wake_rules(walker)) {
        while (walker->queue_length) {
            uint32_t rule = walker->queue[--walker->queue_length];
            walker->queued[rule] = 0;
            possible = possible && apply_rule(walker, &walker->net->rules[rule]);
        }
    }
    return possible;
}

/* Meets each need that has one cell left, and finds the tightest of the others. */
static bool filter_needs(GsWalker *walker)
{
    const GsNet *net = walker->net;
    const uint64_t *open = walker->open;
    uint32_t cpu = net->cpu;
    uint64_t least = 1;
    uint64_t its_weight = 0;
    uint32_t tightest = GS_NONE;
    for (uint32_t word = 0; word < net->need_words; word++) {
        for (uint64_t bits = walker->unmet[word]; bits;) {
            uint32_t number = gs_bitset_pop(&bits, word);
            const GsRule *need = &net->needs[number];
            uint32_t count = 0;
            for (const GsTerm *term = need->terms; term < need->end; term++) {
                count += gs_bits_count(cpu, term->plain & open[term->word]);
            }
            if (count == 0) {
                walker->need_failures[number] += walker->learns;
                return false;
            }
            if (count == 1) {
                const GsTerm *term = need->terms;
                while (!(term->plain & open[term->word])) {
                    term++;
                }
                gs_walker_affirm(walker, term->word, term->plain);
                bits &= walker->unmet[word];
            }
            uint64_t weight = walker->need_failures[number] + 1;
            bool tighter = count * its_weight < least * weight;
            tightest = tighter ? number : tightest;
            least = tighter ? count : least;
            its_weight = tighter ? weight : its_weight;
        }
    }
    walker->tightest = tightest;
    return true;
}

static bool propagate(GsWalker *walker)
{
    const GsProblem *problem = walker->problem;
    bool has_total = problem->lo > 0 || problem->hi < walker->net->cells;
    do {
        if (walker->net->rule_count && !filter_rules(walker)) {
            return false;
        }
        walker->changed = false;
        if (!filter_needs(walker) || (has_total && !gs_filter_total(walker)) ||
            (!walker->changed && gs_walker_filters_gains(walker) && !gs_filter_gains(walker)) ||
            (!walker->changed && problem->toll_count && !gs_filter_tolls(walker))) {
            return false;
        }
        if (!walker->changed && walker->thorough) {
            gs_filter_shadows(walker);
        }
        if (!walker->changed && walker->thorough && !gs_filter_pairings(walker)) {
            return false;
        }
    } while (walker->changed);
    return true;
}

bool gs_walker_start(GsWalker *walker, uint64_t *state)
{
    const GsNet *net = walker->net;
    const uint8_t *marks = walker->problem->puzzle->marks;
    memset(state, 0, walker->state_words * sizeof *state);
    gs_bitset_fill(state, net->cells);
    take_in_hand(walker, state);
    gs_bitset_fill(walker->unmet, net->need_count);
    if (net->impossible || walker->problem->impossible) {
        return false;
    }
    for (uint32_t cell = 0; cell < net->cells; cell++) {
        if (marks[cell] == GS_MARK_FALSE) {
            gs_bitset_remove(state, cell);
        } else if (marks[cell] && !gs_bitset_has(state, cell)) {
            return false;
        } else if (marks[cell]) {
            gs_walker_affirm(walker, cell / 64, gs_bitset_bit(cell));
        }
    }
    for (uint32_t rule = 0; rule < net->rule_count; rule++) {
        enqueue(walker, rule);
    }
    return propagate(walker);
}

bool gs_walker_resume(GsWalker *walker, uint64_t *state)
{
    take_in_hand(walker, state);
    return propagate(walker);
}

bool gs_walker_decide(GsWalker *walker, uint64_t *state, uint32_t cell, bool value)
{
    take_in_hand(walker, state);
    if (!gs_bitset_has(state, cell) && gs_bitset_has(walker->yes, cell) != value) {
        return false;
    }
    if (value) {
        gs_walker_affirm(walker, cell / 64, gs_bitset_bit(cell));
    } else {
        gs_bitset_remove(state, cell);
    }
    return propagate(walker);
}

void gs_walker_write(const GsWalker *walker, uint8_t *solution)
{
    memset(solution, 0, walker->net->cells);
    for (uint32_t word = 0; word < walker->net->words; word++) {
        for (uint64_t bits = walker->yes[word]; bits;) {
            solution[gs_bitset_pop(&bits, word)] = 1;
        }
    }
}
