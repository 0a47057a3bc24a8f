/* A tour of a board at least 5 wide: Warnsdorff's rule, repaired by path rotations (Euler's
 * method).
 *
 * The knight goes to the square with the fewest onward moves, and of those the furthest from the
 * centre. When it is stuck, it joins its square to an earlier one and reverses the part between
 * them, which gives the route another end. Rotations steer the end towards a square that was
 * missed, or at last towards the start. If that takes too long, the search restarts. */
#include "chessboard/tour/methods.h"

enum { RANDOM_ONE_IN = 3, ROTATIONS_PER_LINE = 200, FREE_STEPS = 8, SQUARES_PER_NODE = 64 };

typedef struct {
    const Board *board;
    GsRun *run;
    int *route;
    int length;
    int *steps;     /* each square's place in the route, or NO_SQUARE */
    uint8_t *exits; /* each square's moves to squares that are not in it */
    uint64_t random;
    bool randomised;
} Walk;

static int last_of(const Walk *walk)
{
    return walk->route[walk->length - 1];
}

static void step_to(Walk *walk, int square)
{
    int neighbours[KNIGHT_MOVES];
    walk->steps[square] = walk->length;
    walk->route[walk->length++] = square;
    for (int i = gs_chess_board_neighbours(walk->board, square, neighbours); i-- > 0;) {
        walk->exits[neighbours[i]]--;
    }
}

static void begin(Walk *walk)
{
    const Board *board = walk->board;
    int neighbours[KNIGHT_MOVES];
    for (int square = 0; square < board_squares(board); square++) {
        walk->steps[square] = NO_SQUARE;
        walk->exits[square] = (uint8_t)gs_chess_board_neighbours(board, square, neighbours);
    }
    walk->length = 0;
    /* A closed tour is easiest to join up where there are most moves. */
    int middle = board->rows / 2 * board->cols + board->cols / 2;
    step_to(walk, board->closed ? middle : board->start == NO_SQUARE ? 0 : board->start);
}

/* The square of the distance between two squares. */
static int squared_distance(const Board *board, int a, int b)
{
    int down = a / board->cols - b / board->cols, across = a % board->cols - b % board->cols;
    return down * down + across * across;
}

static void step_on(Walk *walk)
{
    const Board *board = walk->board;
    int neighbours[KNIGHT_MOVES], best = NO_SQUARE;
    int64_t least = INT64_MAX;
    for (int i = gs_chess_board_neighbours(board, last_of(walk), neighbours); i-- > 0;) {
        int outward =
            squared_distance(board, neighbours[i], board_squares(board) - 1 - neighbours[i]);
        int64_t cost = ((int64_t)walk->exits[neighbours[i]] << 32) - outward;
        if (walk->randomised && walk->length <= FREE_STEPS) {
            cost = random_below(&walk->random, 1 << 16);
        } else if (walk->randomised) {
            cost += random_below(&walk->random, 8 * (board->rows + board->cols));
        }
        if (walk->steps[neighbours[i]] == NO_SQUARE && cost < least) {
            least = cost;
            best = neighbours[i];
        }
    }
    step_to(walk, best);
}

/* The nearest unvisited square of the other colour than the end, since rotations keep the colour of
 * the end; or else the start. */
static int choose_target(const Walk *walk)
{
    const Board *board = walk->board;
    int last = last_of(walk), target = walk->route[0], least = INT32_MAX;
    for (int square = 0; square < board_squares(board); square++) {
        if (walk->steps[square] == NO_SQUARE &&
            board_colour(board, square) != board_colour(board, last) &&
            squared_distance(board, square, last) < least) {
            least = squared_distance(board, square, last);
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
                     gs_chess_board_is_move(walk->board, square, walk->route[0]);
}

/* The place in the route of the square that is to be the new end. */
static int choose_end(Walk *walk, int target)
{
    int neighbours[KNIGHT_MOVES], best = walk->length - 1;
    int64_t least = INT64_MAX;
    bool at_random = random_below(&walk->random, RANDOM_ONE_IN) == 0;
    for (int i = gs_chess_board_neighbours(walk->board, last_of(walk), neighbours); i-- > 0;) {
        int place = walk->steps[neighbours[i]] + 1, end = walk->route[place];
        int64_t cost = at_random ? (int)random_below(&walk->random, 1 << 16)
                                 : squared_distance(walk->board, end, target);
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

static bool rotate_until_free(Walk *walk)
{
    const Board *board = walk->board;
    int target = choose_target(walk);
    count_nodes(walk->run, board_squares(board) / SQUARES_PER_NODE);
    for (int turns = ROTATIONS_PER_LINE * (board->rows + board->cols); turns > 0; turns--) {
        int first = choose_end(walk, target);
        reverse_from(walk, first);
        if (!count_nodes(walk->run, 1 + (walk->length - first) / SQUARES_PER_NODE)) {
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
    while (count_nodes(walk->run, 1)) {
        if (!has_arrived(walk, last_of(walk)) && !rotate_until_free(walk)) {
            break;
        }
        if (walk->length == board_squares(walk->board)) {
            return true;
        }
        step_on(walk);
    }
    return false;
}

bool gs_chess_tour_find_wide(const Board *board, GsRun *run, int *route)
{
    Walk walk = {.board = board,
                 .run = run,
                 .random = run->options.seed,
                 .randomised = run->options.seed != 0};
    walk.route = route;
    walk.steps = gs_run_alloc(run, board_squares(board), sizeof *walk.steps);
    walk.exits = gs_run_alloc(run, board_squares(board), sizeof *walk.exits);
    while (gs_run_ok(run) && !attempt(&walk)) {
        walk.randomised = true;
    }
    gs_block_free(walk.steps);
    gs_block_free(walk.exits);
    return gs_run_ok(run);
}
