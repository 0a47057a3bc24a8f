/* A walk that has gone round a cycle would go deeper for ever, so its path is examined each time
 * that its depth doubles. */
#include "solvers/search/path_check.h"

#include "base/set.h"
#include "game/cycle.h"

enum { FIRST_CHECKED_DEPTH = 256 };

typedef struct Cycle {
    const GsWalk *walk;
    uint64_t first_ply;
} Cycle;

static const uint64_t *position_at(const void *data, uint64_t index)
{
    const Cycle *cycle = data;
    return gs_record_at(cycle->walk, cycle->walk->frames[cycle->first_ply + index].self)->words;
}

bool gs_walk_check_path(GsWalk *walk)
{
    GsCaller *caller = walk->caller;
    if (walk->depth < FIRST_CHECKED_DEPTH || (walk->depth & (walk->depth - 1)) != 0 ||
        !(caller->game->flags & (GS_GAME_ACYCLIC | GS_GAME_SCORED))) {
        return true;
    }
    GsSet seen = {.words = caller->words};
    Cycle cycle = {walk, 0};
    for (uint64_t ply = 0; ply < walk->depth && gs_run_ok(caller->run); ply++) {
        gs_words_copy(caller->spare, position_at(&cycle, ply), caller->words);
        gs_call_canonical(caller, caller->spare);
        uint32_t first = gs_set_add(&seen, caller->run, caller->spare);
        if (first != GS_SET_NONE && first != ply) {
            cycle.first_ply = first;
            gs_cycle_blame(caller, ply - first, position_at, &cycle);
        }
    }
    gs_set_clear(&seen);
    return gs_run_ok(caller->run);
}
