/* The positions that a search has reached, each with the way back to where it began. */
#include "solvers/path/trail.h"

void gs_trail_clear(GsTrail *trail)
{
    gs_set_clear(&trail->set);
    gs_block_free(trail->marks);
    *trail = (GsTrail){.set = trail->set};
}

uint32_t gs_trail_put(GsTrail *trail, GsRun *run, const uint64_t *position, GsMark mark)
{
    if (!gs_run_reserve(run, &trail->marks, &trail->capacity, trail->set.count + 1, sizeof mark)) {
        return GS_SET_NONE;
    }
    uint32_t number = gs_set_add(&trail->set, run, position);
    if (number != GS_SET_NONE) {
        trail->marks[number] = mark;
    }
    return number;
}

void gs_trail_prefetch(const GsTrail *trail, const GsPositions *list)
{
    for (uint64_t i = 0; i < list->count; i++) {
        gs_set_prefetch(&trail->set, list->words + i * trail->set.words);
    }
}

bool gs_trail_follow_to(const GsTrail *trail, uint32_t number, GsQuest *quest)
{
    GsCaller *caller = quest->caller;
    uint64_t end = quest->route.count;
    for (uint32_t at = number; at != GS_SET_NONE; at = trail->marks[at].from) {
        end++;
    }
    if (!gs_positions_reserve(&quest->route, caller, end)) {
        return false;
    }
    quest->route.count = end;
    for (uint32_t at = number; at != GS_SET_NONE; at = trail->marks[at].from) {
        memcpy(gs_position_at(&quest->route, caller, --end), gs_set_key(&trail->set, at),
               caller->words * sizeof(uint64_t));
    }
    return true;
}

bool gs_trail_follow_from(const GsTrail *trail, uint32_t number, GsQuest *quest)
{
    for (uint32_t at = number; at != GS_SET_NONE; at = trail->marks[at].from) {
        if (!gs_positions_push(&quest->route, quest->caller, gs_set_key(&trail->set, at))) {
            return false;
        }
    }
    return true;
}
