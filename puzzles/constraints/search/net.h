/* A puzzle's constraints compiled into bitsets, and sorted into the three kinds that search treats
 * differently:
 * - "at most one of these cells" dissolves into the table of *conflicts*;
 * - "at least one of these cells" is a *need*, so "exactly one" is both;
 * - anything else is a *rule*, which is looked at when one of its cells changes.
 * Threads may share a net. */
#ifndef GS_PUZZLE_NET_H
#define GS_PUZZLE_NET_H

#include "base/run.h"
#include "constraints/model.h"
#include "constraints/search/bitset.h"

/* The literals that lie in one word of a set of cells. */
typedef struct GsTerm {
    uint64_t plain, negated;
    uint64_t word;
} GsTerm;

typedef struct GsRule {
    const GsTerm *terms, *end;
    uint32_t lo, hi; /* a need has a `hi` of 1 if it is "exactly one" */
    uint32_t count;
    uint32_t source; /* in GsPuzzle::constraints */
} GsRule;

typedef struct GsFamilies GsFamilies;

typedef struct GsNet {
    uint32_t cells, need_count, rule_count;
    uint32_t words, need_words; /* in a set of cells, and in a set of needs */
    uint32_t cpu;               /* gs_cpu_features() */
    uint32_t literal_count;
    bool impossible;
    GsRule *needs, *rules;
    uint64_t *conflicts; /* for each cell, the others that it excludes; NULL if none has any */
    uint64_t *meets;     /* for each cell, the needs that it meets */
    /* The rules that may bind when cell c turns out v are at watch_starts[2 * c + v] and on. */
    uint32_t *watch_starts, *watchers;
    GsFamilies *families; /* NULL until gs_families_find() */
} GsNet;

/* Marks play no part in it. NULL after failing the run. */
GsNet *gs_net_new(const GsPuzzle *puzzle, GsRun *run);
void gs_net_free(void *net);

/* Writes the terms of some literals, at most one a word, and returns their end. `scratch` has two
 * words for each word of a set of cells, and is zero before and after. */
GsTerm *gs_terms_write(GsTerm *terms, const GsLiteral *literals, uint32_t count, bool negate,
                       uint64_t *scratch);

static inline const uint64_t *gs_net_conflicts(const GsNet *net, uint32_t cell)
{
    return net->conflicts + (size_t)cell * net->words;
}

static inline const uint64_t *gs_net_meets(const GsNet *net, uint32_t cell)
{
    return net->meets + (size_t)cell * net->need_words;
}

#endif
