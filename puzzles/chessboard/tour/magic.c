/* A semi-magic tour of the 8x8 board, by a search of the tours that are made of quartes.
 *
 * A quarte is four squares in a row of the route that lie in one quarter of the board, one in each
 * of its rows and columns: Roget's squares and diamonds, and Beverley's bent ones. The four numbers
 * differ by at most 3, so the sums of a half's four lines stay close, which cuts the search short.
 */
#include "chessboard/tour/methods.h"

enum { SIDE = 8, SQUARES = SIDE * SIDE, QUARTE = 4, QUARTES = SQUARES / QUARTE };
enum { SUM = SIDE * (SQUARES + 1) / 2, MOST_FROM_A_SQUARE = 16 };
enum {
    MIDDLE = 3 * SIDE + 3
}; /* the first start to be tried, as open and closed tours abound there */

typedef struct {
    int squares[QUARTE];
    uint64_t set;
} Quarte;

typedef struct {
    const Board *board;
    GsRun *run;
    int *route;
    uint64_t leaps[SQUARES];
    Quarte quartes[SQUARES][MOST_FROM_A_SQUARE]; /* by their first square */
    int quarte_counts[SQUARES];
    int sums[2 * SIDE];          /* of the rows, and then of the columns */
    int used[2 * SIDE / QUARTE]; /* quartes in each half: top, bottom, left and right */
} Search;

static int quarter_of(int square)
{
    return square / SIDE / QUARTE * 2 + square % SIDE / QUARTE;
}

/* NOLINTNEXTLINE(misc-no-recursion): four deep */
static void list_quartes(Search *search, Quarte quarte, int length)
{
    int first = quarte.squares[0];
    if (length == QUARTE) {
        search->quartes[first][search->quarte_counts[first]++] = quarte;
        return;
    }
    for (uint64_t next = search->leaps[quarte.squares[length - 1]]; next; next &= next - 1) {
        int square = __builtin_ctzll(next);
        bool fits = quarter_of(square) == quarter_of(first);
        for (int i = 0; i < length; i++) {
            fits &= quarte.squares[i] / SIDE != square / SIDE &&
                    quarte.squares[i] % SIDE != square % SIDE;
        }
        if (fits) {
            Quarte longer = quarte;
            longer.squares[length] = square;
            longer.set |= (uint64_t)1 << square;
            list_quartes(search, longer, length + 1);
        }
    }
}

/* With `sign` 1 it puts a quarte in as the one numbered `index`, and with -1 takes it out. */
static void place(Search *search, const Quarte *quarte, int index, int sign)
{
    for (int i = 0; i < QUARTE; i++) {
        int square = quarte->squares[i], number = QUARTE * index + i + 1;
        search->route[number - 1] = square;
        search->sums[square / SIDE] += sign * number;
        search->sums[SIDE + square % SIDE] += sign * number;
    }
    search->used[quarter_of(quarte->squares[0]) / 2] += sign;
    search->used[2 + quarter_of(quarte->squares[0]) % 2] += sign;
}

/* Each line of a half gets one number from each quarte that is still to come there. The half's own
 * total says what the indices of those quartes must add up to. */
static bool can_balance(const Search *search, int half, int placed)
{
    const int *sums = &search->sums[(size_t)half * QUARTE];
    int left = SIDE - search->used[half];
    int lacking = QUARTE * SUM - sums[0] - sums[1] - sums[2] - sums[3];
    int indices = (lacking - left * (1 + 2 + 3 + 4)) / (QUARTE * QUARTE);
    int spread = left * (left - 1) / 2;
    bool can = indices >= left * placed + spread && indices <= left * (QUARTES - 1) - spread;
    for (int i = 0; i < QUARTE; i++) {
        int offsets = SUM - sums[i] - QUARTE * indices;
        can &= offsets >= left && offsets <= QUARTE * left;
    }
    return can;
}

/* NOLINTNEXTLINE(misc-no-recursion): sixteen deep */
static bool extend(Search *search, int placed, uint64_t taken, uint64_t firsts)
{
    if (placed == QUARTES) {
        return !search->board->closed || firsts >> search->route[0] & 1;
    }
    for (firsts &= ~taken; firsts && count_nodes(search->run, 1); firsts &= firsts - 1) {
        int first = __builtin_ctzll(firsts);
        for (int i = 0; i < search->quarte_counts[first]; i++) {
            const Quarte *quarte = &search->quartes[first][i];
            if (quarte->set & taken) {
                continue;
            }
            place(search, quarte, placed, 1);
            bool can = true;
            for (int half = 0; half < 4 && can; half++) {
                can = can_balance(search, half, placed + 1);
            }
            if (can && extend(search, placed + 1, taken | quarte->set,
                              search->leaps[quarte->squares[QUARTE - 1]])) {
                return true;
            }
            place(search, quarte, placed, -1);
        }
    }
    return false;
}

bool gs_chess_tour_find_semi_magic(const Board *board, GsRun *run, int *route)
{
    Search *search = gs_run_alloc(run, 1, sizeof *search);
    if (!search) {
        return false;
    }
    search->board = board;
    search->run = run;
    search->route = route;
    for (int square = 0; square < SQUARES; square++) {
        int leaps[KNIGHT_MOVES];
        for (int i = gs_chess_board_neighbours(board, square, leaps); i-- > 0;) {
            search->leaps[square] |= (uint64_t)1 << leaps[i];
        }
    }
    for (int square = 0; square < SQUARES; square++) {
        list_quartes(search, (Quarte){{square}, (uint64_t)1 << square}, 1);
    }
    bool found = false;
    uint64_t seed = run->options.seed;
    uint32_t first = seed ? random_below(&seed, SQUARES) : MIDDLE;
    for (uint32_t i = 0; i < SQUARES && !found && gs_run_ok(run); i++) {
        int start = (int)((first + i) % SQUARES);
        found = (board->start == NO_SQUARE || board->start == start) &&
                extend(search, 0, 0, (uint64_t)1 << start);
    }
    gs_block_free(search);
    return found;
}
