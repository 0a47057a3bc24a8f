/* A space: one tier of numbered positions, with the ways to get their links and to store their
 * entries. A game's dense codes make spaces, and so does an explored graph: the one algorithm in
 * settle.c solves both.
 *
 * In a cluster a rank has only its slots of a space (cluster/stripes.h). Marks, entries and the
 * codes of a worker's batch are then by slot, and links are by index. */
#ifndef GS_RETRO_SPACE_H
#define GS_RETRO_SPACE_H

#include "solvers/retro/dense/index_set.h"
#include "solvers/retro/remote/sender.h"
#include "store/tier.h"

/* The first member of each kind's own struct. Calls return false or NULL after failing the run. */
typedef struct GsSpace GsSpace;
struct GsSpace {
    GsCrew *crew;
    uint32_t tier;
    uint64_t size;              /* more than any index, on any rank */
    uint32_t child_bits;        /* of the widest entries in the other tiers */
    bool unvisited;             /* no forward pass has counted the positions as nodes */
    GsMarks *members;           /* the indices to solve; those that are no position get removed */
    GsTier *entries;            /* zero at first */
    const GsTier *const *tiers; /* by number: all that a link can lead to, `entries` included */

    /* Fills the worker's batch as `expand_codes` does, with every link in range, and with children
     * for exactly those codes that are GS_PLAYING. */
    bool (*children)(GsSpace *space, GsWorker *worker);
    /* Optional. Likewise as `parent_codes` does; links to other tiers need not be in range. */
    bool (*parents)(GsSpace *space, GsWorker *worker);
    /* Given if the links come from a game's hooks, which may disagree and are then cross-checked.
     * Fails the run, naming the position at fault. */
    bool (*blame)(GsSpace *space, GsWorker *worker, GsCode code, const char *fault);

    /* As gs_run_alloc() and gs_tier_resize(). */
    void *(*alloc)(GsSpace *space, uint64_t count, uint64_t size);
    bool (*resize)(GsSpace *space, uint32_t bits);
};

/* An empty set of marks, from the space's memory. */
static inline bool gs_space_marks(GsSpace *space, GsMarks *marks, uint64_t size)
{
    return gs_marks_init(marks, space->alloc(space, gs_marks_words(size), sizeof(uint64_t)), size);
}

/* The bits that hold any index of the space and a flag: 64 only where 32 are too few. */
static inline uint32_t gs_space_link_bits(const GsSpace *space)
{
    return space->size > INT32_MAX ? 64 : 32;
}

/* gs_tier_get() and gs_tier_set() for those widths alone, which a loop can tell apart outside it.
 */
static inline uint64_t gs_links_get(const GsTier *links, uint64_t place)
{
    return links->bits == 32 ? ((uint32_t *)links->data)[place] : ((uint64_t *)links->data)[place];
}

static inline void gs_links_set(const GsTier *links, uint64_t place, uint64_t link)
{
    if (links->bits == 32) {
        ((uint32_t *)links->data)[place] = (uint32_t)link;
    } else {
        ((uint64_t *)links->data)[place] = link;
    }
}

/* Visits marks with work that follows links, and so in a cluster is an errand, and collective. The
 * visit is by `alone` or by `among_ranks`, and gets the errand's data. */
static inline bool gs_space_visit(GsSpace *space, GsMarks *marks, GsVisitFunc alone,
                                  GsVisitFunc among_ranks, const GsErrand *errand)
{
    GsCrew *crew = space->crew;
    if (!crew->run->cluster) {
        return gs_marks_visit(marks, crew, space->tier, alone, errand->data);
    }
    gs_errand_begin(crew, errand);
    gs_marks_visit(marks, crew, space->tier, among_ranks, errand->data);
    return gs_errand_end(crew);
}

/* Fills the entries, and their counts, which are those of all ranks. */
bool gs_settle(GsSpace *space);

#endif
