/* Counting tours by dynamic programming: how many ways lead to each frontier, square after square.
 * The cost is exponential in the board's width, and linear in its length.
 *
 * An open tour of a board with an even number of squares has one end of each colour. To use the
 * board's symmetry, the end of the corner's colour is allowed on only one square of each orbit, and
 * such a tour is counted once for every square of that orbit. */
#include "chessboard/common.h"
#include "chessboard/tour/frontier.h"
#include "chessboard/tour/methods.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A count is an array of words of 18 decimal digits, the lowest first. Far fewer than a million
 * frontiers lead to any one, so a sum cannot overflow if all counts gain a word once a top word
 * passes WIDEN_ABOVE. */
enum { DIGITS = 18, QUEUE_LENGTH = 16, COLOUR_SHIFT = 60 };
static const uint64_t BASE = 1000000000000000000U, WIDEN_ABOVE = 1000000000000U;

/* An addition that waits while its slot in the table is prefetched. */
typedef struct {
    Frontier frontier;
    const uint64_t *ways;
    int times;
} Pending;

typedef struct {
    GsRun *run;
    Frontiers now, next;
    uint64_t colour; /* the current square's, as a bit of a key; 0 if symmetry is not used */
    int images;      /* the size of the current square's orbit, or 0 if it may be no end */
    Pending queue[QUEUE_LENGTH];
    uint64_t queued;
    bool must_widen; /* a number in `next` has passed WIDEN_ABOVE */
    uint64_t *total;
    uint32_t total_width;
} Counter;

static void add(uint64_t *sum, uint32_t sum_width, const uint64_t *more, uint32_t width)
{
    uint64_t carry = 0;
    for (uint32_t i = 0; i < sum_width && (i < width || carry); i++) {
        sum[i] += carry + (i < width ? more[i] : 0);
        carry = sum[i] >= BASE;
        sum[i] -= carry * BASE;
    }
}

/* Queues an addition, and carries out the oldest one. */
static void enqueue(Counter *counter, Pending choice)
{
    Frontiers *next = &counter->next;
    Pending *place = &counter->queue[counter->queued++ % QUEUE_LENGTH];
    uint64_t *sum =
        place->ways ? gs_chess_frontiers_add(next, counter->run, place->frontier) : NULL;
    for (int i = 0; sum && i < place->times; i++) {
        add(sum, next->width, place->ways, counter->now.width);
        counter->must_widen |= sum[next->width - 1] > WIDEN_ABOVE;
    }
    *place = choice;
    __builtin_prefetch(frontiers_slot(next, frontiers_home(next, choice.frontier)));
}

/* A key is a frontier, and above it the colours that have their end already. */
static void extend_frontier(Counter *counter, const Stage *stage, uint64_t key,
                            const uint64_t *ways)
{
    Choice choices[FRONTIER_MOST_CHOICES];
    uint64_t colours = key >> COLOUR_SHIFT << COLOUR_SHIFT;
    for (int i = gs_chess_frontier_choices(stage, key ^ colours, choices); i-- > 0;) {
        bool ends = choices[i].moves & FRONTIER_ENDS;
        int times = !ends ? 1 : colours & counter->colour ? 0 : counter->images;
        if (choices[i].next == FRONTIER_DONE) {
            while (times-- > 0) {
                add(counter->total, counter->total_width, ways, counter->now.width);
            }
        } else if (times > 0) {
            enqueue(counter, (Pending){choices[i].next | colours | (ends ? counter->colour : 0),
                                       ways, times});
        }
    }
}

/* The size of a square's orbit under the symmetries that keep colours; 0 unless it is the orbit's
 * last square. */
static int count_images(const Board *board, int square)
{
    int alike = 0, fixed = 0;
    for (int turn = 0; turn < (board->rows == board->cols ? 8 : 4); turn++) {
        int row = turn & 1 ? board->rows - 1 - square / board->cols : square / board->cols;
        int col = turn & 2 ? board->cols - 1 - square % board->cols : square % board->cols;
        int image = turn & 4 ? col * board->cols + row : row * board->cols + col;
        if (board_colour(board, image) == board_colour(board, square)) {
            if (image > square) {
                return 0;
            }
            alike++;
            fixed += image == square;
        }
    }
    return fixed ? alike / fixed : 0;
}

static bool advance_square(Counter *counter, const Stage *stage)
{
    GsRun *run = counter->run;
    counter->next = (Frontiers){.width = counter->now.width + counter->must_widen};
    counter->must_widen = false;
    gs_chess_frontiers_reserve(&counter->next, run, counter->now.count + 1);
    for (uint64_t i = 0; i < frontiers_slot_count(&counter->now) && gs_run_ok(run); i++) {
        const uint64_t *slot = frontiers_slot(&counter->now, i);
        if (*slot && count_nodes(run, 1)) {
            extend_frontier(counter, stage, *slot - 1, slot + 1);
        }
    }
    for (int i = 0; i < QUEUE_LENGTH && gs_run_ok(run); i++) {
        enqueue(counter, (Pending){0});
    }
    gs_block_free(counter->now.slots);
    counter->now = counter->next;
    return gs_run_ok(run);
}

static char *in_decimal(const uint64_t *number, uint32_t width)
{
    while (width > 1 && number[width - 1] == 0) {
        width--;
    }
    char *text = malloc((size_t)width * DIGITS + 1);
    for (uint32_t i = width, length = 0; text && i-- > 0;) {
        length += (uint32_t)snprintf(text + length, DIGITS + 1, "%0*" PRIu64, length ? DIGITS : 1,
                                     number[i]);
    }
    return text;
}

char *gs_chess_tour_count(const Board *board, GsRun *run)
{
    Board narrow = gs_chess_frontier_narrow(board);
    int squares = board_squares(board);
    if (narrow.cols > FRONTIER_MOST_WIDTH) {
        gs_run_fail(run, GS_ERROR_LIMIT,
                    "the %dx%d board has too many tours to count; one side must be at most %d",
                    board->rows, board->cols, FRONTIER_MOST_WIDTH);
        return NULL;
    }
    /* A square has at most ten choices, so it adds at most one digit; and two words are spare. */
    Counter counter = {.run = run, .now.width = 1, .total_width = squares / DIGITS + 2};
    counter.total = gs_run_alloc(run, counter.total_width, sizeof *counter.total);
    uint64_t *first = gs_chess_frontiers_add(&counter.now, run, 0);
    if (first) {
        /* A path is counted once from each end. */
        *first = board->closed || board->start != NO_SQUARE ? 1 : 2;
    }
    gs_run_phase(run, "counting", 0);
    for (int square = 0; square < squares && gs_run_ok(run); square++) {
        Stage stage = gs_chess_frontier_stage(&narrow, square);
        bool by_colour = squares % 2 == 0 && board->start == NO_SQUARE;
        int colour = board_colour(&narrow, square);
        counter.colour = (uint64_t)by_colour << (COLOUR_SHIFT + colour);
        counter.images = by_colour && colour == 0 ? count_images(&narrow, square) : 1;
        advance_square(&counter, &stage);
    }
    char *text = NULL;
    if (gs_run_ok(run)) {
        counter.total[0] += squares == 1; /* the tour with no move */
        text = in_decimal(counter.total, counter.total_width);
        if (!text) {
            gs_run_fail(run, GS_ERROR_MEMORY, "out of memory");
        }
    }
    gs_block_free(counter.now.slots);
    gs_block_free(counter.total);
    return text;
}
