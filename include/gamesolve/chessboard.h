/**
 * @file chessboard.h
 * @brief Placing pieces on a chessboard of any size: an example of puzzle.h.
 *
 * Link with `pkg-config --libs gamesolve-chessboard`.
 */
#ifndef GAMESOLVE_CHESSBOARD_H
#define GAMESOLVE_CHESSBOARD_H

#include <gamesolve/puzzle.h>

GS_BEGIN_DECLS

/** @brief A kind of piece: a #GsPieceCode. */
typedef int32_t GsPiece;

/** @brief The values of #GsPiece. */
enum GsPieceCode {
    GS_PIECE_QUEEN = 0,  /**< The queen. */
    GS_PIECE_ROOK = 1,   /**< The rook. */
    GS_PIECE_BISHOP = 2, /**< The bishop. */
    GS_PIECE_KNIGHT = 3, /**< The knight. */
    GS_PIECE_KING = 4,   /**< The king. */
};

/**
 * @brief A piece's name.
 * @param piece The piece.
 * @return A constant string such as "queen", or NULL if there is no such piece.
 */
GS_API const char *gs_piece_name(GsPiece piece);

/** @brief What is asked of the pieces: a #GsPlacingRuleCode. */
typedef int32_t GsPlacingRule;

/** @brief The values of #GsPlacingRule. */
enum GsPlacingRuleCode {
    GS_PLACING_INDEPENDENT = 0, /**< The most, with none attacking another. */
    GS_PLACING_DOMINATE = 1,    /**< The fewest that attack every empty square. */
    GS_PLACING_TOTAL = 2,       /**< The fewest that attack every square, empty or not. */
    GS_PLACING_NO_THREE = 3,    /**< The most, with no three on a straight line of any slope. */
};

/** @brief The limits on a board's rows and columns. */
enum GsPlacingLimit {
    GS_PLACING_MAX_SIDE = 128,         /**< For most rules. */
    GS_PLACING_MAX_SIDE_NO_THREE = 64, /**< For #GS_PLACING_NO_THREE. */
};

/** @brief A problem of placing pieces of one kind. */
typedef struct GsPlacing {
    uint32_t struct_size;  /**< `sizeof(GsPlacing)`. */
    GsPlacingRule rule;    /**< The rule. */
    GsPiece piece;         /**< The kind of piece. */
    uint32_t rows;         /**< At least 1. */
    uint32_t cols;         /**< At least 1. */
    uint32_t pieces;       /**< Place just so many. Default: the most or the fewest. */
    GsPuzzleMethod method; /**< How to solve it. */
    uint32_t no_count;     /**< If 1, find a board but do not count the ways. */
} GsPlacing;

/** @brief What was found. After a limit it holds what had been proved by then. */
typedef struct GsPlacingResult {
    uint32_t struct_size; /**< `sizeof(GsPlacingResult)`. */
    uint32_t placed;      /**< Pieces on the best board that was found, or 0 for no board. */
    uint32_t lower;       /**< If it can be done at all, it takes at least so many pieces. */
    uint32_t upper;       /**< And at most so many. */
    uint32_t proved;      /**< 1 if `placed` is the best, or if there is no board. */
    uint32_t counted;     /**< 1 if `count` and `distinct` are known. */
    uint64_t count;       /**< The sets of squares that do as well. */
    uint64_t distinct;    /**< Those up to rotation and reflection. */
    uint64_t nodes;       /**< As GsPuzzleResult::nodes. */
    double seconds;       /**< The time taken. */
} GsPlacingResult;

/**
 * @brief Find the best number of pieces, prove it, and count the ways to place them.
 * @param placing     The problem.
 * @param options     Limits on the whole call, or NULL.
 * @param[out] board  A byte a square in reading order, 1 for a piece. May be NULL.
 * @param[out] result Written unless the input is bad.
 * @param[out] error  Names the cause on failure.
 * @return As gs_puzzle_solve().
 */
GS_API GsStatus gs_chessboard_place(const GsPlacing *placing, const GsOptions *options,
                                    uint8_t *board, GsPlacingResult *result, GsError *error);

GS_END_DECLS

#endif
