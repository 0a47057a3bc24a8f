/* The positions that a search has reached, each with the way back to where it began. */
#ifndef GS_PATH_TREE_H
#define GS_PATH_TREE_H

#include "base/set.h"
#include "solvers/path/query.h"

typedef struct GsPathLink {
    uint32_t from;  /* the number of the position before it; GS_SET_NONE at the beginning */
    uint32_t depth; /* moves from the beginning */
} GsPathLink;

/* Begin with {.set.words = N}. */
typedef struct GsPathTree {
    GsSet set;
    GsPathLink *links; /* one for each of the set's positions */
    uint64_t capacity;
} GsPathTree;

/* Frees all, and leaves an empty tree. */
void gs_path_tree_clear(GsPathTree *tree);

/* Adds a position, or gives it a new link. Returns its number, or GS_SET_NONE after failing the
 * run. */
uint32_t gs_path_tree_put(GsPathTree *tree, GsRun *run, const uint64_t *position, GsPathLink link);

/* Has the processor fetch what it needs to look all of these up. */
void gs_path_tree_prefetch(const GsPathTree *tree, const GsPositions *list);

/* These append to the query's route the positions from the beginning to the one numbered, or from
 * that one to the beginning. GS_SET_NONE appends nothing. */
bool gs_path_tree_follow_to(const GsPathTree *tree, uint32_t number, GsPathQuery *query);
bool gs_path_tree_follow_from(const GsPathTree *tree, uint32_t number, GsPathQuery *query);

#endif
