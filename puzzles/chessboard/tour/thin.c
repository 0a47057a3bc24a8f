/* A tour of a thin board, where Warnsdorff's rule fails: a depth-first search of frontiers that
 * tries none twice. There are only thousands, so the search can also prove that there is no tour.
 */
#include "chessboard/tour/frontier.h"
#include "chessboard/tour/methods.h"

/* A frontier of a thin board fits below this bit, and its square goes above. */
enum { SQUARE_SHIFT = 4 * (2 * THIN_MOST_WIDTH + 2) };

typedef struct {
    Stage stage;
    Choice choices[FRONTIER_MOST_CHOICES];
    int count, tried;
    int partners[2], partner_count; /* in the tour that was found */
} Level;

static void open_level(Level *level, uint64_t *random, Frontier frontier)
{
    level->count = gs_chess_frontier_choices(&level->stage, frontier, level->choices);
    level->tried = 0;
    for (int i = 1; i < level->count && random; i++) {
        Choice *other = &level->choices[random_below(random, i + 1)];
        Choice kept = *other;
        *other = level->choices[i];
        level->choices[i] = kept;
    }
}

/* Returns the square whose choice made the tour whole, or NO_SQUARE. */
static int search(Level *levels, int squares, GsRun *run)
{
    Frontiers seen = {0};
    int square = 0;
    uint64_t state = run->options.seed;
    uint64_t *random = state ? &state : NULL;
    open_level(levels, random, 0);
    while (square >= 0 && count_nodes(run, 1)) {
        Level *level = &levels[square];
        if (level->tried == level->count) {
            square--;
            continue;
        }
        Frontier next = level->choices[level->tried++].next;
        if (next == FRONTIER_DONE) {
            break;
        }
        uint64_t known = seen.count;
        if (square + 1 < squares &&
            gs_chess_frontiers_add(&seen, run, next | (uint64_t)square << SQUARE_SHIFT) &&
            seen.count > known) {
            open_level(&levels[++square], random, next);
        }
    }
    gs_block_free(seen.slots);
    return gs_run_ok(run) ? square : NO_SQUARE;
}

static void find_partners(Level *levels, int last)
{
    for (int square = 0; square <= last; square++) {
        Level *level = &levels[square];
        for (int i = 0; i < level->stage.count; i++) {
            Level *other = level + level->stage.offsets[i];
            if (level->choices[level->tried - 1].moves >> i & 1) {
                level->partners[level->partner_count++] = square + level->stage.offsets[i];
                other->partners[other->partner_count++] = square;
            }
        }
    }
}

static void follow(const Level *levels, const Board *upright, bool turned, int *route)
{
    int square = upright->start == NO_SQUARE ? 0 : upright->start;
    while (!upright->closed && levels[square].partner_count == 2) {
        square++;
    }
    for (int step = 0, before = NO_SQUARE; step < board_squares(upright); step++) {
        route[step] =
            turned ? square % upright->cols * upright->rows + square / upright->cols : square;
        int next = levels[square].partners[levels[square].partners[0] == before];
        before = square;
        square = next;
    }
}

bool gs_chess_tour_find_thin(const Board *board, GsRun *run, int *route)
{
    Board upright = gs_chess_frontier_narrow(board);
    int squares = board_squares(board);
    if (squares == 1) {
        route[0] = 0;
        return true;
    }
    Level *levels = gs_run_alloc(run, squares, sizeof *levels);
    for (int square = 0; levels && square < squares; square++) {
        levels[square].stage = gs_chess_frontier_stage(&upright, square);
    }
    int last = levels ? search(levels, squares, run) : NO_SQUARE;
    if (last != NO_SQUARE) {
        find_partners(levels, last);
        follow(levels, &upright, upright.cols != board->cols, route);
    }
    gs_block_free(levels);
    return last != NO_SQUARE;
}
