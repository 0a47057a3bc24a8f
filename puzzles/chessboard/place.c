/* Solving a placing problem: first the best number of pieces, and then the ways to reach it. */
#include "chessboard/common.h"
#include "chessboard/rules.h"

#include <inttypes.h>
#include <string.h>

static GsStatus check(const GsPlacing *placing, GsError *error)
{
    if (placing->rule < 0 || placing->rule > GS_PLACING_NO_THREE) {
        return gs_error_set(error, GS_ERROR_INPUT, "there is no rule %d", placing->rule);
    }
    if (!gs_piece_name(placing->piece)) {
        return gs_error_set(error, GS_ERROR_INPUT, "there is no piece %d", placing->piece);
    }
    uint32_t most =
        placing->rule == GS_PLACING_NO_THREE ? GS_PLACING_MAX_SIDE_NO_THREE : GS_PLACING_MAX_SIDE;
    if (!placing->rows || !placing->cols || placing->rows > most || placing->cols > most) {
        return gs_error_set(error, GS_ERROR_INPUT,
                            "a board's sides must be from 1 to %u for this problem, not %ux%u",
                            most, placing->rows, placing->cols);
    }
    return GS_OK;
}

static GsStatus find_board(const GsPlacing *placing, GsPuzzle *puzzle, const GsOptions *options,
                           uint8_t *board, GsPlacingResult *result, GsError *error)
{
    GsPuzzleResult found = {.struct_size = sizeof found};
    bool most = placing->rule == GS_PLACING_INDEPENDENT || placing->rule == GS_PLACING_NO_THREE;
    GsStatus status;
    if (placing->pieces) {
        status = gs_chess_rules_fix_pieces(puzzle, placing->pieces, error);
        if (status == GS_OK) {
            status = gs_puzzle_solve(puzzle, placing->method, options, 1, board, &found, error);
        }
        found.lower = found.upper = placing->pieces;
    } else {
        status = gs_puzzle_optimize(puzzle, placing->method, options,
                                    most ? GS_PUZZLE_MOST : GS_PUZZLE_FEWEST, board, &found, error);
    }
    result->placed = !found.count ? 0 : most ? found.lower : found.upper;
    result->lower = found.lower;
    result->upper = found.upper;
    result->proved = status == GS_OK;
    result->counted = result->proved && !found.count;
    result->nodes = found.nodes;
    result->seconds = found.seconds;
    return status;
}

static GsStatus count_ways(const GsPlacing *placing, GsPuzzle *puzzle, const GsOptions *options,
                           GsPlacingResult *result, GsError *error)
{
    /* The count gets what is left of each limit, but never 0, which would lift it. */
    GsOptions rest = *options;
    if (rest.max_seconds > 0) {
        rest.max_seconds =
            rest.max_seconds > result->seconds ? rest.max_seconds - result->seconds : 1e-9;
    }
    if (rest.max_nodes) {
        rest.max_nodes = rest.max_nodes > result->nodes ? rest.max_nodes - result->nodes : 1;
    }
    GsPuzzleResult ways = {.struct_size = sizeof ways};
    GsStatus status =
        placing->pieces ? GS_OK : gs_chess_rules_fix_pieces(puzzle, result->placed, error);
    if (status == GS_OK) {
        status = gs_puzzle_count(puzzle, placing->method, &rest, &ways, error);
    }
    result->nodes += ways.nodes;
    result->seconds += ways.seconds;
    if (status == GS_OK) {
        result->counted = 1;
        result->count = ways.count;
        result->distinct = ways.distinct;
    } else if (status == GS_ERROR_LIMIT && rest.max_nodes && ways.nodes > rest.max_nodes) {
        gs_error_set(error, status, "stopped at the limit of %" PRIu64 " nodes",
                     options->max_nodes);
    } else if (status == GS_ERROR_LIMIT && rest.max_seconds > 0 &&
               ways.seconds >= rest.max_seconds) {
        gs_error_set(error, status, "out of time: the limit is %g s", options->max_seconds);
    }
    return status;
}

static GsStatus solve(const GsPlacing *placing, const GsOptions *options, uint8_t *board,
                      GsPlacingResult *result, GsError *error)
{
    GsPuzzle *puzzle = NULL;
    GsStatus status = gs_chess_rules_build(placing, &puzzle, error);
    result->upper = placing->rows * placing->cols;
    if (status == GS_OK) {
        status = find_board(placing, puzzle, options, board, result, error);
    }
    if (status == GS_OK && result->placed && !placing->no_count) {
        status = count_ways(placing, puzzle, options, result, error);
    }
    gs_puzzle_free(puzzle);
    return status;
}

/* The solver's cache works best when the cells of each constraint have nearby numbers, as they do
 * if the rows are short. So a wide board is transposed. */
static GsStatus solve_upright(GsPlacing placing, const GsOptions *options, uint8_t *board,
                              GsPlacingResult *result, GsError *error)
{
    uint8_t upright[GS_PLACING_MAX_SIDE * GS_PLACING_MAX_SIDE] = {0};
    uint32_t rows = placing.rows;
    uint32_t cols = placing.cols;
    placing.rows = cols;
    placing.cols = rows;
    GsStatus status = solve(&placing, options, upright, result, error);
    for (uint32_t square = 0; board && square < rows * cols; square++) {
        board[square] = upright[square % cols * rows + square / cols];
    }
    return status;
}

GsStatus gs_chessboard_place(const GsPlacing *placing, const GsOptions *options, uint8_t *board,
                             GsPlacingResult *result, GsError *error)
{
    GsPlacing problem = {.struct_size = sizeof problem};
    GsOptions limits = {.struct_size = sizeof limits};
    GsPlacingResult found = {.struct_size = sizeof found};
    if (gs_struct_read(&problem, placing, "GsPlacing", error) != GS_OK ||
        (options && gs_struct_read(&limits, options, "GsOptions", error) != GS_OK) ||
        check(&problem, error) != GS_OK ||
        gs_struct_check(result, "GsPlacingResult", error) != GS_OK) {
        return GS_ERROR_INPUT;
    }
    if (board) {
        memset(board, 0, (size_t)problem.rows * problem.cols);
    }
    GsStatus status = problem.cols > problem.rows
                          ? solve_upright(problem, &limits, board, &found, error)
                          : solve(&problem, &limits, board, &found, error);
    gs_struct_copy(result, &found);
    return status;
}
