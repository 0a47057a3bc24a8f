/**
 * @file score.h
 * @brief Scores, in which GsGame::bounds and GsGame::search_expand tell a search what they know.
 *
 * A position's *score* is for the mover, and puts value and distance on one scale:
 *
 * | Position | Score |
 * |---|---|
 * | won in `d` plies | `gs_win_in(d)`, which is at least #GS_SCORE_WINS |
 * | a tie or a draw | 0 |
 * | lost in `d` plies | `gs_loss_in(d)`, which is at most #GS_SCORE_LOSES |
 * | of a #GS_GAME_SCORED game | the margin in the points still to come |
 */
#ifndef GAMESOLVE_SCORE_H
#define GAMESOLVE_SCORE_H

#include <gamesolve/base.h>

GS_BEGIN_DECLS

/** @brief Value and distance, or a margin, as one number that the mover wants to be high. */
typedef int64_t GsScore;

/** @brief No score is higher than this, or lower than its negative. */
#define GS_SCORE_MAX (INT64_C(1) << 60)
/** @brief As a lower bound: the mover wins, however long it takes. */
#define GS_SCORE_WINS INT64_C(1)
/** @brief As an upper bound: the mover loses, however long it takes. */
#define GS_SCORE_LOSES INT64_C(-1)

/**
 * @brief The score of a win. As a lower bound it says "no later", as an upper one "no sooner".
 * @param plies The distance; 0 if the game is over.
 * @return The score.
 */
static inline GsScore gs_win_in(int64_t plies)
{
    return GS_SCORE_MAX - plies;
}

/**
 * @brief The score of a loss. As a lower bound it says "no sooner", as an upper one "no later".
 * @param plies The distance; 0 if the game is over.
 * @return The score.
 */
static inline GsScore gs_loss_in(int64_t plies)
{
    return plies - GS_SCORE_MAX;
}

/** @brief What is proved of a score. Its layout never changes. */
typedef struct GsBounds {
    GsScore lower; /**< The score is at least this. */
    GsScore upper; /**< The score is at most this. */
} GsBounds;

GS_END_DECLS

#endif
