/* The public calls on tours. A tour that was found goes through the same check as a user's. */
#include "chessboard/common.h"
#include "chessboard/tour/methods.h"
#include "chessboard/tour/read.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ALL_FLAGS = GS_TOUR_CLOSED | GS_TOUR_SEMI_MAGIC | GS_TOUR_MAGIC, CHESSBOARD = 8 };

static const char EXHAUSTED[] = "a search of every way to join the squares finds none";

typedef struct {
    GsTour tour; /* first, so that it can be freed */
    GsError fault;
    char note[NOTE_SIZE];
} Answer;

typedef struct {
    GsTourProblem problem;
    Board board;
    GsRun run;
    Answer *answer;
} Call;

/* After success, the call must be given to end(). */
static GsStatus open_call(Call *call, const GsTourProblem *problem, const GsOptions *options,
                          GsError *error)
{
    *call = (Call){.problem.struct_size = sizeof call->problem};
    GsStatus status = gs_struct_read(&call->problem, problem, "GsTourProblem", error);
    return status == GS_OK ? gs_run_init(&call->run, options, error) : status;
}

static bool begin(Call *call)
{
    GsRun *run = &call->run;
    gs_run_phase(run, "searching", 0);
    if (call->problem.flags & ~(uint32_t)ALL_FLAGS) {
        gs_run_fail(run, GS_ERROR_INPUT, "the problem has flags that this library does not know");
    } else if (call->problem.rows > GS_TOUR_MAX_SIDE || call->problem.cols > GS_TOUR_MAX_SIDE) {
        gs_run_fail(run, GS_ERROR_INPUT, "a board's sides must be from 1 to %d, not %ux%u",
                    GS_TOUR_MAX_SIDE, call->problem.rows, call->problem.cols);
    } else if (!(call->answer = calloc(1, sizeof *call->answer))) {
        gs_run_fail(run, GS_ERROR_MEMORY, "out of memory");
    }
    return call->answer && gs_run_advance(&call->run, 0);
}

static int read_start(const Board *board, const char *text)
{
    int file = 0, rank = 0;
    char *end = NULL;
    long row = strtol(text, &end, 10), col = 0;
    if (gs_chess_read_square_name(text, strlen(text), &file, &rank)) {
        row = board->rows + 1 - rank;
        col = file;
    } else if (*end == ',') {
        col = strtol(end + 1, &end, 10);
        col = *end ? 0 : col;
    }
    bool inside = row >= 1 && row <= board->rows && col >= 1 && col <= board->cols;
    return inside ? (int)((row - 1) * board->cols + col - 1) : NO_SQUARE;
}

static bool set_board(Call *call, int rows, int cols)
{
    const char *start = call->problem.start;
    Board *board = &call->board;
    *board = (Board){rows, cols, NO_SQUARE, call->problem.flags & GS_TOUR_CLOSED};
    if (rows == 0 || cols == 0) {
        gs_run_fail(&call->run, GS_ERROR_INPUT, "a board needs a row and a column");
    } else if (start && (board->start = read_start(board, start)) == NO_SQUARE) {
        char last[SQUARE_NAME_SIZE];
        gs_run_fail(
            &call->run, GS_ERROR_INPUT,
            "'%.40s' is no square of the %dx%d board; give one from a1 to %s, or a row and a "
            "column from 1,1 at the top left",
            start, rows, cols, gs_chess_board_square_name(board, cols - 1, last));
    }
    return gs_run_ok(&call->run);
}

static GsStatus end(Call *call, GsTour **tour, GsError *error)
{
    *tour = call->answer ? &call->answer->tour : NULL;
    GsStatus status = gs_run_end(&call->run, error);
    double seconds = gs_run_seconds(&call->run);
    gs_run_clear(&call->run);
    if (!*tour || status != GS_OK) {
        gs_tour_free(*tour);
        *tour = NULL;
        return status;
    }
    (*tour)->struct_size = sizeof **tour;
    (*tour)->rows = call->board.rows;
    (*tour)->cols = call->board.cols;
    (*tour)->nodes = call->run.nodes;
    (*tour)->seconds = seconds;
    if (call->answer->fault.status) {
        (*tour)->reason = call->answer->fault.message;
    }
    return GS_OK;
}

/* Numbers the squares, or leaves the route's first fault. It may end by going back to its start. */
static bool number_squares(const Board *board, const int *route, int length, uint32_t *numbers,
                           GsError *fault)
{
    char names[2][SQUARE_NAME_SIZE];
    for (int step = 0; step < length; step++) {
        int square = route[step];
        if (step > 0 && !gs_chess_board_is_move(board, route[step - 1], square)) {
            gs_error_set(fault, GS_ERROR_INPUT, "move %d, from %s to %s, is not a knight's move",
                         step, gs_chess_board_square_name(board, route[step - 1], names[0]),
                         gs_chess_board_square_name(board, square, names[1]));
            return false;
        }
        if (numbers[square] && (square != route[0] || step + 1 < length)) {
            gs_error_set(fault, GS_ERROR_INPUT, "move %d goes to %s a second time", step,
                         gs_chess_board_square_name(board, square, names[0]));
            return false;
        }
        numbers[square] = numbers[square] ? numbers[square] : (uint32_t)step + 1;
    }
    for (int square = 0; square < board_squares(board); square++) {
        if (!numbers[square]) {
            gs_error_set(fault, GS_ERROR_INPUT, "it never visits %s",
                         gs_chess_board_square_name(board, square, names[0]));
            return false;
        }
    }
    return true;
}

static uint64_t sum_of(const uint32_t *numbers, int first, int step, int count)
{
    uint64_t sum = 0;
    for (int i = 0; i < count; i++) {
        sum += numbers[first + i * step];
    }
    return sum;
}

static void find_properties(const Board *board, const int *route, const uint32_t *numbers,
                            GsTour *tour)
{
    int rows = board->rows, cols = board->cols;
    uint64_t row_sum = sum_of(numbers, 0, 1, cols), col_sum = sum_of(numbers, 0, cols, rows);
    bool even = true;
    for (int row = 1; row < rows && even; row++) {
        even = sum_of(numbers, row * cols, 1, cols) == row_sum;
    }
    for (int col = 1; col < cols && even; col++) {
        even = sum_of(numbers, col, cols, rows) == col_sum;
    }
    if (rows == cols) {
        tour->diagonals[0] = sum_of(numbers, 0, cols + 1, rows);
        tour->diagonals[1] = sum_of(numbers, cols - 1, cols - 1, rows);
    }
    bool magic = even && tour->diagonals[0] == row_sum && tour->diagonals[1] == row_sum;
    tour->flags =
        (gs_chess_board_is_move(board, route[0], route[rows * cols - 1]) ? GS_TOUR_CLOSED : 0) |
        (even ? GS_TOUR_SEMI_MAGIC : 0) | (magic ? GS_TOUR_MAGIC : 0);
}

static bool is_as_asked(const Call *call, const int *route)
{
    const Board *board = &call->board;
    GsError *fault = &call->answer->fault;
    uint32_t lacking = call->problem.flags & ~call->answer->tour.flags;
    char names[2][SQUARE_NAME_SIZE];
    gs_chess_board_square_name(board, route[0], names[0]);
    if (board->start != NO_SQUARE && route[0] != board->start) {
        gs_error_set(fault, GS_ERROR_INPUT, "it starts at %s", names[0]);
    } else if (lacking & GS_TOUR_CLOSED) {
        gs_error_set(fault, GS_ERROR_INPUT, "it ends at %s, which is no knight's move from %s",
                     gs_chess_board_square_name(board, route[board_squares(board) - 1], names[1]),
                     names[0]);
    } else if (lacking) {
        gs_error_set(fault, GS_ERROR_INPUT, "its lines do not all have the same sum");
    }
    return !fault->status;
}

/* Gives the answer this route, or its fault. */
static void examine(Call *call, const int *route, int length)
{
    const Board *board = &call->board;
    GsTour *tour = &call->answer->tour;
    size_t squares = board_squares(board);
    uint32_t *numbers = calloc(squares, sizeof *numbers);
    char *names = malloc(squares * SQUARE_NAME_SIZE);
    if (!numbers || !names) {
        gs_run_fail(&call->run, GS_ERROR_MEMORY, "out of memory");
    } else if (number_squares(board, route, length, numbers, &call->answer->fault)) {
        find_properties(board, route, numbers, tour);
        is_as_asked(call, route);
    }
    if (!numbers || !names || call->answer->fault.status) {
        free(numbers);
        free(names);
        return;
    }
    for (size_t step = 0, used = 0; step < squares; step++) {
        used += strlen(gs_chess_board_square_name(board, route[step], names + used));
        names[used++] = step + 1 < squares ? ' ' : '\0';
    }
    tour->numbers = numbers;
    tour->route = names;
}

/* `route` has room for two laps. Returns where the tour from the board's start begins in it. */
static const int *from_start(const Board *board, int *route)
{
    int squares = board_squares(board), first = 0;
    memcpy(route + squares, route, squares * sizeof *route);
    while (board->closed && route[first] != (board->start == NO_SQUARE ? 0 : board->start)) {
        first++;
    }
    return route + first;
}

static void find(Call *call)
{
    const Board *board = &call->board;
    GsRun *run = &call->run;
    int squares = board_squares(board);
    bool magic = call->problem.flags & GS_TOUR_SEMI_MAGIC;
    bool (*method)(const Board *, GsRun *, int *) =
        board_width(board) <= THIN_MOST_WIDTH ? gs_chess_tour_find_thin : gs_chess_tour_find_wide;
    int *route = gs_run_alloc(run, 2 * (uint64_t)squares, sizeof *route);
    if (route && (magic ? gs_chess_tour_find_semi_magic : method)(board, run, route)) {
        examine(call, magic ? route : from_start(board, route), squares);
    } else if (gs_run_ok(run) && magic) {
        gs_run_fail(run, GS_ERROR_LIMIT,
                    "no such tour is made of quartes, which are all that the search tries; try "
                    "another start");
    } else {
        call->answer->tour.reason = EXHAUSTED;
    }
    if (call->answer->fault.status) {
        gs_run_fail(run, GS_ERROR_GAME, "the search gave a wrong tour: %s",
                    call->answer->fault.message);
    }
    gs_block_free(route);
}

/* Returns whether the question is still open. */
static bool pose(Call *call)
{
    return begin(call) && set_board(call, (int)call->problem.rows, (int)call->problem.cols) &&
           !(call->answer->tour.reason = gs_chess_board_obstacle(&call->board));
}

GsStatus gs_tour_find(const GsTourProblem *problem, const GsOptions *options, GsTour **tour,
                      GsError *error)
{
    Call call;
    *tour = NULL;
    GsStatus status = open_call(&call, problem, options, error);
    if (status != GS_OK) {
        return status;
    }
    if (pose(&call)) {
        uint32_t flags = call.problem.flags;
        bool usual = call.board.rows == CHESSBOARD && call.board.cols == CHESSBOARD;
        if (flags & GS_TOUR_MAGIC || (flags & GS_TOUR_SEMI_MAGIC && !usual)) {
            gs_run_fail(
                &call.run, GS_ERROR_UNSUPPORTED,
                "of magic tours, only semi-magic ones of the 8x8 board can be searched for");
        } else {
            find(&call);
        }
    }
    return end(&call, tour, error);
}

GsStatus gs_tour_count(const GsTourProblem *problem, const GsOptions *options, GsTour **tour,
                       GsError *error)
{
    Call call;
    *tour = NULL;
    GsStatus status = open_call(&call, problem, options, error);
    if (status != GS_OK) {
        return status;
    }
    bool is_open = pose(&call);
    if (is_open && call.problem.flags & ~(uint32_t)GS_TOUR_CLOSED) {
        gs_run_fail(&call.run, GS_ERROR_UNSUPPORTED, "magic tours cannot be counted");
    } else if (is_open) {
        GsTour *answer = &call.answer->tour;
        answer->count = gs_chess_tour_count(&call.board, &call.run);
        answer->reason = answer->count && answer->count[0] == '0' ? EXHAUSTED : NULL;
    } else if (gs_run_ok(&call.run) && !(call.answer->tour.count = strdup("0"))) {
        gs_run_fail(&call.run, GS_ERROR_MEMORY, "out of memory");
    }
    return end(&call, tour, error);
}

GsStatus gs_tour_check(const GsTourProblem *problem, const char *text, GsTour **tour,
                       GsError *error)
{
    Call call;
    *tour = NULL;
    GsStatus status = open_call(&call, problem, NULL, error);
    if (status != GS_OK) {
        return status;
    }
    if (begin(&call)) {
        Reading reading = {.rows = (int)call.problem.rows, .cols = (int)call.problem.cols};
        if (gs_chess_tour_read(text ? text : "", &call.run, &reading) &&
            set_board(&call, reading.rows, reading.cols)) {
            call.answer->fault = reading.fault;
            memcpy(call.answer->note, reading.note, sizeof reading.note);
            call.answer->tour.note = reading.note[0] ? call.answer->note : NULL;
            if (!reading.fault.status) {
                examine(&call, reading.route, reading.length);
            }
        }
        gs_block_free(reading.route);
    }
    return end(&call, tour, error);
}

void gs_tour_free(GsTour *tour)
{
    if (tour) {
        free((void *)tour->numbers);
        free((void *)tour->route);
        free((void *)tour->count);
        free(tour);
    }
}
