/**
 * @file patterns.h
 * @brief For a game's author: X and O move their marks about until they form a winning pattern.
 *
 * This is the kit's board for games such as Teeko and Quixo, on a square of up to 8 by 8. A
 * position is a #GsSides, which suits the compact codes of side_codes.h.
 */
#ifndef GAMESOLVE_KIT_PATTERNS_H
#define GAMESOLVE_KIT_PATTERNS_H

#include <gamesolve/kit/board.h>

GS_BEGIN_DECLS

/** @brief The limits of a board of patterns. */
enum GsPatternsLimit {
    GS_PATTERNS_MOST_SIZE = 8, /**< Cells along a side. */
    GS_PATTERNS_MOST = 256,    /**< Winning patterns. */
};

/** @brief The end of such a game's `help`. */
#define GS_PATTERNS_NOTATION                                                                       \
    "Columns are a, b, ... from the left, and rows 1, 2, ... from the top. A position is the "     \
    "rows joined by / and then who moves, as in \"X../.O./... X\"."

/** @brief A position, as the player to move sees it. */
typedef struct GsSides {
    uint64_t mover;  /**< The cells with the mover's marks. */
    uint64_t other;  /**< The cells with the other's. */
    uint64_t player; /**< 0 if the mover is X, and 1 if he is O. */
} GsSides;

/** @brief The tables behind a board's codes; see side_codes.h. */
typedef struct GsSideCodes GsSideCodes;

/** @brief A board of patterns, as hooks find it in `ctx->rules`. */
typedef struct GsPatterns {
    GsBoard board;                   /**< Its shape. */
    GsSideCodes *codes;              /**< Set by gs_side_codes_new(). */
    int count;                       /**< How many `wins` there are. */
    uint64_t wins[GS_PATTERNS_MOST]; /**< The sets of cells that win. `setup` may add more. */
} GsPatterns;

/**
 * @brief In `setup`: make the board, and give the game its text and its picture.
 * @param ctx  The hook's context.
 * @param game The hook's descriptor. The game writes `status`, `moves` and `play`.
 * @param spec The size of a square board, and whether it has #GS_BOARD_DIAGONALS. Its `rules_size`
 *             may be that of a struct that begins with a #GsPatterns.
 * @param run  So many marks together in a row, a column or any diagonal win; at least 2.
 * @return The #GsPatterns, or NULL after a failure.
 */
void *gs_patterns_setup(GsContext *ctx, GsGame *game, const GsBoardSpec *spec, int run);

/** @brief The rules of a game in which counters are placed, and then slide. */
typedef struct GsSliding {
    int size;             /**< Cells along a side of the board. */
    int counters;         /**< Of each player, from 2 to the size. All of them in a line win. */
    bool diagonal;        /**< Counters also slide diagonally. */
    uint64_t barred;      /**< Cells that the game's first move may not take. */
    const char *refusal;  /**< What `parse` says of a position that has taken one. */
    const uint64_t *wins; /**< Further patterns that win. */
    int win_count;        /**< How many `wins` there are. */
} GsSliding;

/**
 * @brief In `setup`: give all its hooks to a game in which the players place their counters in
 *        turn, and then slide one to an empty neighbour. Whoever cannot slide has lost.
 * @param ctx     The hook's context.
 * @param game    The hook's descriptor.
 * @param sliding The rules, which must be the same when the board is turned or reflected.
 * @return false after a failure.
 */
bool gs_patterns_setup_sliding(GsContext *ctx, GsGame *game, const GsSliding *sliding);

/**
 * @brief Whether some marks hold a winning pattern.
 * @param patterns The board.
 * @param cells    One player's marks.
 * @return true if they do.
 */
bool gs_patterns_won(const GsPatterns *patterns, uint64_t cells);

/**
 * @brief How many marks a side has.
 * @param cells Its cells.
 * @return Their number.
 */
static inline int gs_side_count(uint64_t cells)
{
    return (int)gs_bits_count(0, cells);
}

GS_END_DECLS

#endif
