/* One thread's means to move from a state of the search to the next: propagation and branching.
 *
 * A state is an array of words, which is copied rather than undone: the set of open cells, the set
 * of unmet needs, the number of true cells, and the set of those. */
#ifndef GS_PUZZLE_WALKER_H
#define GS_PUZZLE_WALKER_H

#include "constraints/search/problem.h"

typedef struct GsWalker {
    const GsProblem *problem;
    const GsNet *net;
    GsRun *run;
    uint32_t state_words;
    bool thorough;   /* filters by matching too, which needs the net's families */
    bool learns;     /* branches where it has failed before */
    uint64_t random; /* if not 0, breaks ties */
    uint64_t nodes;

    /* The parts of the state in hand. */
    uint64_t *open, *unmet, *trues, *yes;
    bool changed;
    uint32_t tightest; /* the unmet need with least choice, or GS_NONE */

    /* Scratch. */
    uint64_t ticked, tick_nodes;
    uint64_t *unseen, *spare; /* sets of cells; the first, those that the rules take to be open */
    uint64_t *needs_left;
    int64_t *penalties; /* by 2 * cell + value */
    uint32_t *queue, queue_length;
    uint8_t *queued;
    uint32_t *need_failures, *cell_failures;
    uint32_t *gains, *next_cell; /* by cell */
    uint32_t *first_cell;        /* by gain */
} GsWalker;

bool gs_walker_init(GsWalker *walker, const GsProblem *problem, GsRun *run);
/* Also adds its last nodes to the run. */
void gs_walker_clear(GsWalker *walker);

/* These three leave `state` in hand, with all that follows from it. They return false if it has no
 * solution, and it is then of no use. The first makes the root. */
bool gs_walker_start(GsWalker *walker, uint64_t *state);
bool gs_walker_resume(GsWalker *walker, uint64_t *state);
bool gs_walker_decide(GsWalker *walker, uint64_t *state, uint32_t cell, bool value);

/* The literal to try first in the state in hand, or false if that is a solution. */
bool gs_walker_choose(GsWalker *walker, GsLiteral *choice);

/* Writes the state in hand as a byte a cell. */
void gs_walker_write(const GsWalker *walker, uint8_t *solution);

/* Counts a node, and now and then looks at the limits. False if the run has failed. */
static inline bool gs_walker_tick(GsWalker *walker)
{
    uint64_t fresh = ++walker->nodes - walker->ticked;
    if (fresh < walker->tick_nodes) {
        return true;
    }
    walker->ticked = walker->nodes;
    return gs_run_tick(walker->run, fresh);
}

/* For the filters, which return false if there is no solution. */

bool gs_filter_total(GsWalker *walker);
bool gs_filter_tolls(GsWalker *walker);
bool gs_filter_gains(GsWalker *walker);
bool gs_filter_pairings(GsWalker *walker);
void gs_filter_shadows(GsWalker *walker);

/* Makes true those of some cells of one word that are open when their turn comes. */
void gs_walker_affirm(GsWalker *walker, uint64_t word, uint64_t cells);

static inline void gs_walker_deny(GsWalker *walker, uint64_t word, uint64_t cells)
{
    walker->changed |= (walker->open[word] & cells) != 0;
    walker->open[word] &= ~cells;
}

/* How many of some literals are true, and how many are open. */
static inline uint32_t gs_walker_held(const GsWalker *walker, const GsTerm *term, const GsTerm *end,
                                      uint32_t *open_count)
{
    uint32_t cpu = walker->net->cpu;
    uint32_t held = 0;
    *open_count = 0;
    for (; term < end; term++) {
        uint64_t yes = walker->yes[term->word];
        uint64_t open = walker->open[term->word];
        held += gs_bits_count(cpu, (term->plain & yes) | (term->negated & ~(yes | open)));
        *open_count += gs_bits_count(cpu, (term->plain | term->negated) & open);
    }
    return held;
}

/* A cell's *gain* is the number of unmet needs that it meets. */
static inline uint32_t gs_walker_gain(const GsWalker *walker, uint32_t cell)
{
    const GsNet *net = walker->net;
    return gs_bitset_common(net->cpu, gs_net_meets(net, cell), walker->unmet, net->need_words);
}

/* Whether propagation filters by gains, and so keeps `gains` up to date. That is dear, and of no
 * use unless the true cells are limited. */
static inline bool gs_walker_filters_gains(const GsWalker *walker)
{
    return walker->problem->thrifty && walker->problem->hi < walker->net->cells;
}

static inline uint32_t gs_walker_open_count(const GsWalker *walker)
{
    return gs_bitset_common(walker->net->cpu, walker->open, walker->open, walker->net->words);
}

#endif
