/* Searching a game by its required hooks and its hints, where it has no `search_expand`. */
#ifndef GS_SEARCH_PLAIN_H
#define GS_SEARCH_PLAIN_H

#include "solvers/search/frame.h"

/* The score of a position that a hook has just called over. */
static GS_TEMPLATE GsScore gs_plain_final_score(const GsCaller *caller, GsOutcome outcome,
                                                bool scored)
{
    return scored ? caller->context.points : gs_outcome_score(outcome);
}

/* The score of a position that turns out to have no move. */
static GS_TEMPLATE GsScore gs_plain_stuck_score(GsCaller *caller, const uint64_t *position,
                                                bool scored)
{
    GsOutcome outcome =
        caller->game->no_moves ? gs_caller_no_move(caller, position, GS_PLAYING) : GS_LOSS;
    return gs_plain_final_score(caller, outcome, scored);
}

/* What `status` and the `bounds` hint prove of a position's score. */
static GS_TEMPLATE GsBounds gs_plain_bounds(GsCaller *caller, const uint64_t *position, bool scored)
{
    GsOutcome outcome = gs_call_bare_status(caller, position);
    if (outcome != GS_PLAYING) {
        return gs_bounds_exact(gs_plain_final_score(caller, outcome, scored));
    }
    GsBounds bounds = {-GS_SCORE_MAX,
                       scored || caller->game->no_moves ? GS_SCORE_MAX : gs_win_in(1)};
    return caller->game->bounds ? gs_bounds_meet(bounds, gs_call_bounds(caller, position)) : bounds;
}

/* Fails the run for a move whose points do not fit a GsChild. */
void gs_plain_refuse_points(GsCaller *caller);

/* Makes a move, and writes the child and the head of its record. */
static GS_TEMPLATE void gs_plain_play(GsCaller *caller, const uint64_t *position, GsMove move,
                                      GsChild *head, uint64_t *child, bool scored)
{
    GsStep step = gs_call_step(caller, position, move, child);
    *head = (GsChild){.move = move, .points = scored ? (int32_t)step.points : 0, .turn = step.turn};
    if (scored && head->points != step.points) {
        gs_plain_refuse_points(caller);
    }
}

/* Lists a position's first moves, and returns how many it has in all. */
static GS_TEMPLATE uint64_t gs_plain_moves(GsCaller *caller, const uint64_t *position,
                                           GsMove *moves, uint64_t capacity, bool scored)
{
    GsMoveList list = {.page = moves, .capacity = capacity};
    caller->game->moves(&caller->context, position, &list);
    /* The slow call blames a scored game that has no move and no way to end there. */
    return scored && list.total == 0 && !caller->game->no_moves
               ? gs_call_page(caller, position, 0, NULL, 0)
               : list.total;
}

/* Notes whether a move has just ended the game well enough for its player. */
static inline void gs_plain_note_ending(GsWalk *walk, uint8_t side, GsMove move, bool ended)
{
    if (ended || walk->has_endings) {
        uint8_t *rate = &walk->endings[side][gs_order_move_slot(move, false)];
        *rate = ended ? *rate + (255 - *rate) / 2 : *rate - (*rate + 3) / 4;
        walk->has_endings = true;
    }
}

/* Finds the moves of the top frame's position, and what that proves of it. They last until the
 * walk's caller next lists moves. */
uint32_t gs_plain_list(GsWalk *walk, GsFrame *frame);

/* Makes the top frame's `count` children, deals with those that are settled at once, and writes the
 * records of the others. False after failing the run. */
bool gs_plain_expand(GsWalk *walk, GsFrame *frame, uint32_t count);

#endif
