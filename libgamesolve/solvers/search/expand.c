/* The default for GsGame::search_expand: every move, but those that end the game only raise the
 * lower bound. */
#include "solvers/search/expand.h"

enum { MOVES_PER_TICK = 4096 };

/* Whether the game is over, and if so with what score. */
static bool has_ended(GsCaller *caller, const void *position, GsScore *score)
{
    GsOutcome outcome = gs_call_status(caller, position);
    if (outcome == GS_PLAYING) {
        return false;
    }
    bool scored = caller->game->flags & GS_GAME_SCORED;
    *score = scored ? caller->context.points : gs_outcome_score(outcome);
    return true;
}

static void add_move(GsCaller *caller, GsNode *node, GsMove move)
{
    GsChild *child = gs_node_child(node, node->count);
    uint64_t *position = gs_child_position(node, child);
    *child = (GsChild){.move = move, .turn = gs_call_play(caller, node->position, move, position)};
    child->points = (int32_t)caller->context.points;
    if (child->points != caller->context.points) {
        gs_run_fail(caller->run, GS_ERROR_UNSUPPORTED,
                    "a move of '%s' scores more points than search can count; give the points in "
                    "larger units",
                    caller->game->name);
    }
    GsScore score = 0;
    if (has_ended(caller, position, &score)) {
        bool scored = caller->game->flags & GS_GAME_SCORED;
        GsBounds worth = gs_move_worth(child, gs_bounds_exact(score), scored);
        node->lower = gs_score_max(node->lower, worth.lower);
    } else {
        node->count++;
    }
}

void gs_expand_plainly(GsCaller *caller, GsNode *node, bool last)
{
    bool scored = caller->game->flags & GS_GAME_SCORED;
    GsScore score = 0;
    if (has_ended(caller, node->position, &score)) {
        gs_node_exact(node, score);
        return;
    }
    uint32_t count = gs_call_moves(caller, node->position);
    if (count == 0) {
        if (scored) {
            gs_caller_blame(caller, node->position,
                            "a scored game must end through gs_final_score, but there is no move");
        }
        gs_node_exact(node, gs_loss_in(0));
        return;
    }
    if (!scored) {
        node->lower = gs_loss_in(1);
        node->upper = gs_win_in(1);
    }
    if (last || count > node->capacity) {
        node->count = count;
        return;
    }
    for (uint32_t i = 0; i < count && !gs_node_settled(node); i++) {
        if (i % MOVES_PER_TICK == MOVES_PER_TICK - 1 && !gs_run_tick(caller->run, 0)) {
            return;
        }
        add_move(caller, node, caller->moves[i]);
    }
}
