/* A tour of a board at least 5 wide: Warnsdorff's rule, mended by Euler's method.
 *
 * The knight goes to the square with the fewest ways on, and of those the furthest from the centre.
 * When it is stuck, it joins its square to an earlier one and runs the stretch between backwards,
 * which gives the route another end. It repeats that, steering the end towards a square that was
 * missed, or at last towards the start, and begins afresh if that takes too long. */
#include "chessboard/tour/methods.h"

enum { ONE_TURN_IN = 3, PATIENCE = 200, FREE_STEPS = 8, SQUARES_A_NODE = 64 };

typedef struct {
    const Board *board;
    Watch *watch;
    int *route;
    int length;
    int *steps;     /* each square's place in the route, or NO_SQUARE */
    uint8_t *exits; /* each square's moves to squares that are not in it */
    bool varies;
} Walk;

static int last_of(const Walk *walk)
{
    return walk->route[walk->length - 1];
}

static void step_to(Walk *walk, int square)
{
    int leaps[KNIGHT_MOVES];
    walk->steps[square] = walk->length;
    walk->route[walk->length++] = square;
    for (int i = gs_chess_board_leaps(walk->board, square, leaps); i-- > 0;) {
        walk->exits[leaps[i]]--;
    }
}

static void begin(Walk *walk)
{
    const Board *board = walk->board;
    int leaps[KNIGHT_MOVES];
    for (int square = 0; square < board_squares(board); square++) {
        walk->steps[square] = NO_SQUARE;
        walk->exits[square] = (uint8_t)gs_chess_board_leaps(board, square, leaps);
    }
    walk->length = 0;
    /* A closed tour is easiest to join up where there are most moves. */
    int middle = board->rows / 2 * board->cols + board->cols / 2;
    step_to(walk, board->closed ? middle : board->start == NO_SQUARE ? 0 : board->start);
}

/* The square of the distance between two squares. */
static int apart(const Board *board, int a, int b)
{
    int down = a / board->cols - b / board->cols, across = a % board->cols - b % board->cols;
    return down * down + across * across;
}

static void step_on(Walk *walk)
{
    const Board *board = walk->board;
    int leaps[KNIGHT_MOVES], best = NO_SQUARE;
    int64_t least = INT64_MAX;
    for (int i = gs_chess_board_leaps(board, last_of(walk), leaps); i-- > 0;) {
        int outward = apart(board, leaps[i], board_squares(board) - 1 - leaps[i]);
        int64_t cost = ((int64_t)walk->exits[leaps[i]] << 32) - outward;
        if (walk->varies && walk->length <= FREE_STEPS) {
            cost = gs_chess_watch_random(walk->watch, 1 << 16);
        } else if (walk->varies) {
            cost += gs_chess_watch_random(walk->watch, 8 * (board->rows + board->cols));
        }
        if (walk->steps[leaps[i]] == NO_SQUARE && cost < least) {
            least = cost;
            best = leaps[i];
        }
    }
    step_to(walk, best);
}

/* The nearest missed square that the end can come next to, as it keeps its colour; or the start. */
static int choose_target(const Walk *walk)
{
    const Board *board = walk->board;
    int last = last_of(walk), target = walk->route[0], least = INT32_MAX;
    for (int square = 0; square < board_squares(board); square++) {
        if (walk->steps[square] == NO_SQUARE &&
            board_colour(board, square) != board_colour(board, last) &&
            apart(board, square, last) < least) {
            least = apart(board, square, last);
            target = square;
        }
    }
    return target;
}

static bool has_arrived(const Walk *walk, int square)
{
    return walk->length < board_squares(walk->board)
               ? walk->exits[square] > 0
               : !walk->board->closed ||
                     gs_chess_board_is_leap(walk->board, square, walk->route[0]);
}

/* The place in the route of the square that is to be the new end. */
static int choose_end(Walk *walk, int target)
{
    int leaps[KNIGHT_MOVES], best = walk->length - 1;
    int64_t least = INT64_MAX;
    bool wanders = gs_chess_watch_random(walk->watch, ONE_TURN_IN) == 0;
    for (int i = gs_chess_board_leaps(walk->board, last_of(walk), leaps); i-- > 0;) {
        int place = walk->steps[leaps[i]] + 1, end = walk->route[place];
        int64_t cost = wanders ? (int)gs_chess_watch_random(walk->watch, 1 << 16)
                               : apart(walk->board, end, target);
        cost = has_arrived(walk, end) ? -1 : cost;
        if (place < walk->length - 1 && cost < least) {
            least = cost;
            best = place;
        }
    }
    return best;
}

static void reverse_from(Walk *walk, int first)
{
    for (int last = walk->length - 1; first < last; first++, last--) {
        int square = walk->route[first];
        walk->route[first] = walk->route[last];
        walk->route[last] = square;
        walk->steps[walk->route[first]] = first;
        walk->steps[square] = last;
    }
}

static bool get_unstuck(Walk *walk)
{
    const Board *board = walk->board;
    int target = choose_target(walk);
    watch_tick(walk->watch, board_squares(board) / SQUARES_A_NODE);
    for (int turns = PATIENCE * (board->rows + board->cols); turns > 0; turns--) {
        int first = choose_end(walk, target);
        reverse_from(walk, first);
        if (!watch_tick(walk->watch, 1 + (walk->length - first) / SQUARES_A_NODE)) {
            break;
        }
        if (has_arrived(walk, last_of(walk))) {
            return true;
        }
    }
    return false;
}

static bool attempt(Walk *walk)
{
    begin(walk);
    while (watch_tick(walk->watch, 1)) {
        if (!has_arrived(walk, last_of(walk)) && !get_unstuck(walk)) {
            break;
        }
        if (walk->length == board_squares(walk->board)) {
            return true;
        }
        step_on(walk);
    }
    return false;
}

bool gs_chess_tour_find_wide(const Board *board, Watch *watch, int *route)
{
    Walk walk = {.board = board, .watch = watch, .varies = watch->options.seed != 0};
    walk.route = route;
    walk.steps = gs_chess_watch_alloc(watch, board_squares(board), sizeof *walk.steps);
    walk.exits = gs_chess_watch_alloc(watch, board_squares(board), sizeof *walk.exits);
    while (watch_ok(watch) && !attempt(&walk)) {
        walk.varies = true;
    }
    gs_chess_watch_free(watch, walk.steps);
    gs_chess_watch_free(watch, walk.exits);
    return watch_ok(watch);
}
