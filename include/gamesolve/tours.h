/**
 * @file tours.h
 * @brief Knight's tours, and the values of the pieces by how they move.
 *
 * A square is named as in chess, with a1 at the bottom left and the columns after z as aa, ab and
 * so on. Link with `pkg-config --libs gamesolve-chessboard`.
 */
#ifndef GAMESOLVE_TOURS_H
#define GAMESOLVE_TOURS_H

#include <gamesolve/chessboard.h>

GS_BEGIN_DECLS

/** @brief The limits on a board's rows and columns. */
enum GsTourLimit {
    GS_TOUR_MAX_SIDE = 1000,    /**< For a tour. */
    GS_VALUES_MAX_SIDE = 65535, /**< For gs_chessboard_value(). */
};

/** @brief What a tour must be, or is. */
enum GsTourFlag {
    GS_TOUR_CLOSED = 1 << 0,     /**< Its last square is a knight's move from its first. */
    GS_TOUR_SEMI_MAGIC = 1 << 1, /**< All rows have one sum, and so do all columns. */
    GS_TOUR_MAGIC = 1 << 2,      /**< The two diagonals of a square board have that sum too. */
};

/** @brief The tours that are asked about. */
typedef struct GsTourProblem {
    uint32_t struct_size; /**< `sizeof(GsTourProblem)`. */
    uint32_t flags;       /**< #GsTourFlag bits that a tour must have. It may have others. */
    uint32_t rows;        /**< At least 1. */
    uint32_t cols;        /**< At least 1. */
    /** The first square: "b1", or its row and column from 1 at the top left, "8,2". Default: any.
     */
    const char *start;
} GsTourProblem;

/** @brief An answer about tours. The library makes it, and owns all that it points to. */
typedef struct GsTour {
    uint32_t struct_size; /**< The library's `sizeof(GsTour)`. */
    uint32_t flags;       /**< The #GsTourFlag bits that the tour has. */
    uint32_t rows;        /**< The board's height. */
    uint32_t cols;        /**< The board's width. */
    /** When each square is visited, from 1, in reading order. NULL if there is no tour to show. */
    const uint32_t *numbers;
    const char *route;  /**< With `numbers`: the squares' names in turn, parted by spaces. */
    const char *reason; /**< Why there is no such tour, or why the one given is not; else NULL. */
    const char *count;  /**< From gs_tour_count(): the number, in decimal digits; else NULL. */
    /** On a square board, the sums of the diagonals from the top left and from the top right. */
    uint64_t diagonals[2];
    uint64_t nodes; /**< The steps of the search. */
    double seconds; /**< The time taken. */
    /** From gs_tour_check(): where the first title or remark was passed over; else NULL. */
    const char *note;
} GsTour;

/**
 * @brief Find a tour, or the reason that there is none.
 * @param problem    The tour wanted. #GS_TOUR_SEMI_MAGIC needs the 8x8 board.
 * @param options    Limits, progress, cancelling, and a seed to vary the tour. May be NULL.
 * @param[out] tour  Has `numbers` or `reason`. Free with gs_tour_free(). NULL on failure.
 * @param[out] error Names the cause on failure.
 * @return #GS_OK; #GS_ERROR_INPUT; #GS_ERROR_UNSUPPORTED; or the status of a limit.
 */
GS_API GsStatus gs_tour_find(const GsTourProblem *problem, const GsOptions *options, GsTour **tour,
                             GsError *error);

/**
 * @brief Count tours exactly: open ones as directed paths, and closed ones as undirected cycles.
 * @param problem    The tours wanted, which cannot be magic. A start counts only for open ones.
 * @param options    As for gs_tour_find().
 * @param[out] tour  Has `count`, and `reason` if that is 0. Free with gs_tour_free().
 * @param[out] error Names the cause on failure.
 * @return As gs_tour_find(); #GS_ERROR_LIMIT at once if both sides are above 7.
 */
GS_API GsStatus gs_tour_count(const GsTourProblem *problem, const GsOptions *options, GsTour **tour,
                              GsError *error);

/**
 * @brief Read a tour and check it.
 * @param problem    What it must be. Here `rows` and `cols` may be 0, for those of the text.
 * @param text       A grid of numbers, or the squares in turn, by name or as rows and columns.
 * @param[out] tour  Has `numbers` or `reason`. Free with gs_tour_free(). NULL on failure.
 * @param[out] error Names the cause on failure.
 * @return #GS_OK, whether or not it is a tour; #GS_ERROR_INPUT if the text cannot be read.
 */
GS_API GsStatus gs_tour_check(const GsTourProblem *problem, const char *text, GsTour **tour,
                              GsError *error);

/**
 * @brief Free an answer.
 * @param tour The answer, or NULL.
 */
GS_API void gs_tour_free(GsTour *tour);

/** @brief The ways to put a piece and an enemy king on an empty board. */
typedef struct GsPieceValue {
    uint32_t struct_size; /**< `sizeof(GsPieceValue)`. */
    uint32_t squares; /**< On the board. The piece's mean number of moves is `checks` over this. */
    uint64_t pairs;   /**< All the ways. */
    uint64_t checks;  /**< Those in which the piece attacks the king. */
    uint64_t safe_checks; /**< Those in which the king is also not next to the piece. */
} GsPieceValue;

/**
 * @brief Count a piece's checks.
 * @param piece      The piece.
 * @param rows,cols  The board, from 1 to #GS_VALUES_MAX_SIDE each way.
 * @param[out] value Set `struct_size` first.
 * @param[out] error Names the cause on failure.
 * @return #GS_OK or #GS_ERROR_INPUT.
 */
GS_API GsStatus gs_chessboard_value(GsPiece piece, uint32_t rows, uint32_t cols,
                                    GsPieceValue *value, GsError *error);

GS_END_DECLS

#endif
