/* Lists of positions, and the steps from one position to its neighbours. */
#include "solvers/path/query.h"

bool gs_positions_push(GsPositions *list, GsCaller *caller, const uint64_t *position)
{
    if (!gs_positions_reserve(list, caller, list->count + 1)) {
        return false;
    }
    memcpy(gs_position_at(list, caller, list->count++), position, caller->words * sizeof *position);
    return true;
}

static bool add_by_moves(GsPositions *list, GsCaller *caller, const uint64_t *position)
{
    GsCursor cursor;
    gs_cursor_open_as(&cursor, caller, position, GS_PLAYING);
    if (!gs_positions_reserve(list, caller, list->count + cursor.count)) {
        return false;
    }
    uint64_t *child = gs_position_at(list, caller, list->count);
    for (; gs_cursor_next(&cursor, child); child += caller->words) {
        gs_call_canonical(caller, child);
    }
    list->count += cursor.made;
    return gs_run_ok(caller->run);
}

bool gs_positions_add_children(GsPositions *list, GsCaller *caller, const uint64_t *position)
{
    if (!caller->game->expand) {
        return add_by_moves(list, caller, position);
    }
    if (!gs_call_expand(caller, position, 1)) {
        return false;
    }
    uint64_t *child = caller->batch.children;
    for (uint64_t i = 0; i < caller->batch.total; i++, child += caller->words) {
        gs_call_canonical(caller, child);
        gs_positions_push(list, caller, child);
    }
    return gs_run_ok(caller->run);
}

static bool add_by_unmoves(GsPositions *list, GsCaller *caller, const uint64_t *position)
{
    uint32_t count = gs_call_unmoves(caller, position);
    if (!gs_positions_reserve(list, caller, list->count + count)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint64_t *parent = gs_position_at(list, caller, list->count++);
        memcpy(parent, position, caller->words * sizeof *position);
        caller->game->unplay(&caller->context, parent, caller->moves[i]);
        gs_call_canonical(caller, parent);
    }
    return gs_run_ok(caller->run);
}

bool gs_positions_add_parents(GsPositions *list, GsCaller *caller, const uint64_t *position)
{
    if (caller->game->unmoves) {
        return add_by_unmoves(list, caller, position);
    }
    /* `expand` gives a goal no children. */
    bool is_goal = caller->game->expand && gs_call_status(caller, position) == GS_WIN;
    return (is_goal ? add_by_moves : gs_positions_add_children)(list, caller, position);
}
