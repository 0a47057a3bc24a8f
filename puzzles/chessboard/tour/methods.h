/* The ways to find and count tours, for a board that has no obstacle. Each returns false if a limit
 * stops it or it finds none, which gs_run_ok() tells apart. A route is the squares in turn. */
#ifndef TOUR_METHODS_H
#define TOUR_METHODS_H

#include "base/run.h"
#include "chessboard/tour/board.h"

enum { THIN_MOST_WIDTH = 4 };

/* For a thin board, on which it tries every way. A closed tour may begin anywhere. */
bool gs_chess_tour_find_thin(const Board *board, GsRun *run, int *route);

/* For any other, which always has a tour. A closed one may begin anywhere. */
bool gs_chess_tour_find_wide(const Board *board, GsRun *run, int *route);

/* For the 8x8 board. It tries only tours of one kind. */
bool gs_chess_tour_find_semi_magic(const Board *board, GsRun *run, int *route);

/* The number of tours in decimal, for free(); NULL after failing. */
char *gs_chess_tour_count(const Board *board, GsRun *run);

/* gs_run_tick() for one thread whose nodes are each as cheap as a look-up: it tests the limits only
 * now and then, unless the nodes are limited. */
static inline bool count_nodes(GsRun *run, uint64_t nodes)
{
    enum { NODES_A_TEST = 1 << 12 };
    uint64_t before = atomic_load_explicit(&run->nodes, memory_order_relaxed);
    if (run->node_limit || before % NODES_A_TEST + nodes >= NODES_A_TEST) {
        uint64_t reported = run->node_limit ? nodes : before % NODES_A_TEST + nodes;
        atomic_store_explicit(&run->nodes, before + nodes - reported, memory_order_relaxed);
        return gs_run_tick(run, reported);
    }
    atomic_store_explicit(&run->nodes, before + nodes, memory_order_relaxed);
    return gs_run_ok(run);
}

/* A number below `count`. The `state` of the sequence begins as GsOptions::seed. */
static inline uint32_t random_below(uint64_t *state, uint32_t count)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*state >> 32) * count >> 32);
}

#endif
