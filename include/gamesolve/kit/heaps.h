/**
 * @file heaps.h
 * @brief For a game's author: describe heaps of counters, and write only the rule.
 *
 * Call gs_heap_setup() from GsGame::setup. It makes the game an impartial one whose position is an
 * array of `uint64_t` heaps, and supplies every hook that the game leaves NULL: the rules,
 * symmetry, text in and out, move names, fields, and a picture in which moves are clicked.
 *
 * The rule is given in one of two ways.
 * - If a move changes one heap, give GsHeapSpec::rule or GsHeapSpec::takes. The nim-values of
 * single heaps then decide the game, so that heaps may be huge.
 * - For any other game, write the `moves` hook and call gs_heap_add_take() for each move.
 */
#ifndef GAMESOLVE_KIT_HEAPS_H
#define GAMESOLVE_KIT_HEAPS_H

#include <gamesolve/impartial.h>

GS_BEGIN_DECLS

/** @brief The most counters that a heap can have. */
#define GS_HEAP_LARGEST 1000000000000000000

/** @brief For GsGame::help: how positions and moves are written under a rule. */
#define GS_HEAP_NOTATION                                                                           \
    "A position is the heaps, as in 14,11,5. The move 2:9 takes 9 from the second heap; with one " \
    "heap it is just 9."

/** @brief The same for a rule that can break a heap in two. */
#define GS_HEAP_BREAK_NOTATION                                                                     \
    GS_HEAP_NOTATION " The move 2/5+13 takes 2 and leaves heaps of 5 and 13, and 5+13 takes none."

/** @brief The description of a game of heaps. Zero is the default for all but the heaps. */
typedef struct GsHeapSpec {
    const int64_t *heaps; /**< The first position, such as gs_param_list() gives. */
    int64_t count;        /**< How many `heaps` there are; at least 1. */
    /**
     * Items `TAKE:LEAVES`, joined by commas. TAKE is a number of counters, a range such as `1..3`,
     * or `1..` for any number. LEAVES is what may be left of the heap: any of `none`, `one`, `two`
     * and `unequal` heaps, joined by `/`. Nim is `1..:none/one`, and Kayles `1..2:none/one/two`.
     */
    const char *rule;
    const GsHeapTake *takes; /**< The same as data, in any order, in place of `rule`. */
    int64_t take_count;      /**< How many `takes` there are. */
    bool misere;             /**< Whoever moves last loses. */
    /** Gives dense codes to a rule that breaks no heap. A position then has no heap larger than at
     *  the start, and there are at most 64 heaps. A game with its own `moves` is always so. */
    bool dense;
    /** The game's own `moves` treat the heaps differently, so their order counts. */
    bool ordered;
} GsHeapSpec;

/**
 * @brief In `setup`: make the game one of heaps, and give it the hooks that it lacks.
 * @param ctx  The hook's context. The kit takes its `rules`.
 * @param game The hook's descriptor. Under a rule it must leave `status`, `moves` and `play` NULL.
 * @param spec Copied, with all that it points to.
 * @return false if the description is faulty or memory ran out, which is then already reported.
 */
bool gs_heap_setup(GsContext *ctx, GsGame *game, const GsHeapSpec *spec);

/**
 * @brief In a game's own `moves`: add the move that takes so many counters from each heap.
 *
 * It is left out if it takes nothing, or more than a heap has. Its name is the numbers, as in
 * `0,3`.
 *
 * @param ctx      The hook's context.
 * @param position The hook's position.
 * @param list     The hook's list.
 * @param taken    A number for each heap.
 */
void gs_heap_add_take(GsContext *ctx, const void *position, GsMoveList *list,
                      const uint64_t *taken);

GS_END_DECLS

#endif
