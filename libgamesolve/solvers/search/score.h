/* Arithmetic on the scores of node.h, and on proven bounds for them. */
#ifndef GS_SEARCH_SCORE_H
#define GS_SEARCH_SCORE_H

#include <gamesolve/node.h>
#include <gamesolve/result.h>

/* Marks a function that is compiled once for each value of its constant arguments. */
#define GS_TEMPLATE inline __attribute__((always_inline))

#define GS_NO_BOUNDS ((GsBounds){-GS_SCORE_MAX, GS_SCORE_MAX})

static inline GsScore gs_score_max(GsScore a, GsScore b)
{
    return a > b ? a : b;
}

static inline GsScore gs_score_min(GsScore a, GsScore b)
{
    return a < b ? a : b;
}

/* The distance of a win or a loss. A bound that names only the winner gives a huge one. */
static inline int64_t gs_score_plies(GsScore score)
{
    return GS_SCORE_MAX - (score < 0 ? -score : score);
}

static inline GsBounds gs_bounds_exact(GsScore score)
{
    return (GsBounds){score, score};
}

/* All that two proofs about one position say together. */
static inline GsBounds gs_bounds_meet(GsBounds a, GsBounds b)
{
    return (GsBounds){gs_score_max(a.lower, b.lower), gs_score_min(a.upper, b.upper)};
}

static inline bool gs_bounds_settle(GsBounds bounds, GsScore target)
{
    return bounds.lower >= target || bounds.upper < target;
}

/* What is left of bounds when only their signs can be trusted. */
static inline GsBounds gs_bounds_signs(GsBounds bounds)
{
    return (GsBounds){bounds.lower < 0 ? -GS_SCORE_MAX : gs_score_min(bounds.lower, GS_SCORE_WINS),
                      bounds.upper > 0 ? GS_SCORE_MAX : gs_score_max(bounds.upper, GS_SCORE_LOSES)};
}

/* The same ending, one ply further off. */
static inline GsScore gs_score_later(GsScore score)
{
    return score - (score > GS_SCORE_WINS) + (score < GS_SCORE_LOSES);
}

/* Bounds on a move's worth, from those on its child's score. */
static inline GsBounds gs_move_worth(const GsChild *move, GsBounds child, bool scored)
{
    GsBounds own = move->turn == GS_TURN_AGAIN ? child : (GsBounds){-child.upper, -child.lower};
    if (scored) {
        return (GsBounds){own.lower + move->points, own.upper + move->points};
    }
    return (GsBounds){gs_score_later(own.lower), gs_score_later(own.upper)};
}

/* The question for a child that decides whether its move is worth `target`. */
static inline GsScore gs_child_target(const GsChild *move, GsScore target, bool scored)
{
    GsScore own = scored ? target - move->points : target + (target > GS_SCORE_WINS) - (target < 0);
    return move->turn == GS_TURN_AGAIN ? own : 1 - own;
}

/* What a proved result says of the score. */
static inline GsBounds gs_bounds_of_result(const GsResult *result)
{
    bool timed = result->has & GS_HAS_DISTANCE;
    int64_t plies = (int64_t)result->distance;
    if (result->has & GS_HAS_SCORE) {
        return gs_bounds_exact(result->score);
    }
    if (result->value == GS_VALUE_WIN) {
        return timed ? gs_bounds_exact(gs_win_in(plies)) : (GsBounds){GS_SCORE_WINS, GS_SCORE_MAX};
    }
    if (result->value == GS_VALUE_LOSS) {
        return timed ? gs_bounds_exact(gs_loss_in(plies))
                     : (GsBounds){-GS_SCORE_MAX, GS_SCORE_LOSES};
    }
    return gs_bounds_exact(0);
}

/* The score of a position that is over, in a game that is not scored. */
static inline GsScore gs_outcome_score(GsOutcome outcome)
{
    if (outcome == GS_TIE) {
        return 0;
    }
    return outcome == GS_WIN ? gs_win_in(0) : gs_loss_in(0);
}

#endif
