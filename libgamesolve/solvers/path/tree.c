/* The positions that a search has reached, each with the way back to where it began. */
#include "solvers/path/tree.h"

void gs_path_tree_clear(GsPathTree *tree)
{
    gs_set_clear(&tree->set);
    gs_block_free(tree->links);
    *tree = (GsPathTree){.set = tree->set};
}

uint32_t gs_path_tree_put(GsPathTree *tree, GsRun *run, const uint64_t *position, GsPathLink link)
{
    if (!gs_run_reserve(run, &tree->links, &tree->capacity, tree->set.count + 1, sizeof link)) {
        return GS_SET_NONE;
    }
    uint32_t number = gs_set_add(&tree->set, run, position);
    if (number != GS_SET_NONE) {
        tree->links[number] = link;
    }
    return number;
}

void gs_path_tree_prefetch(const GsPathTree *tree, const GsPositions *list)
{
    for (uint64_t i = 0; i < list->count; i++) {
        gs_set_prefetch(&tree->set, list->words + i * tree->set.words);
    }
}

bool gs_path_tree_follow_to(const GsPathTree *tree, uint32_t number, GsPathQuery *query)
{
    GsCaller *caller = query->caller;
    uint64_t end = query->route.count;
    for (uint32_t at = number; at != GS_SET_NONE; at = tree->links[at].from) {
        end++;
    }
    if (!gs_positions_reserve(&query->route, caller, end)) {
        return false;
    }
    query->route.count = end;
    for (uint32_t at = number; at != GS_SET_NONE; at = tree->links[at].from) {
        memcpy(gs_position_at(&query->route, caller, --end), gs_set_key(&tree->set, at),
               caller->words * sizeof(uint64_t));
    }
    return true;
}

bool gs_path_tree_follow_from(const GsPathTree *tree, uint32_t number, GsPathQuery *query)
{
    for (uint32_t at = number; at != GS_SET_NONE; at = tree->links[at].from) {
        if (!gs_positions_push(&query->route, query->caller, gs_set_key(&tree->set, at))) {
            return false;
        }
    }
    return true;
}
