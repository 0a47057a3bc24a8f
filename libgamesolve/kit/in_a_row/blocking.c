/* Two ways to block every line: by a potential, and by pairs of cells. */
#include "kit/in_a_row/blocking.h"

enum { UNIT_BITS = 30 };

/* A line weighs 2^-need, rounded up, so that a full one weighs a unit. A blocker who always takes
 * the heaviest cell removes as much as the maker's next mark can add (Erdos and Selfridge 1973).
 * So no line is ever filled if the total is below a unit on the blocker's turn. */
static bool potential_holds(const Tally *tally, int maker, bool maker_moves)
{
    const LineGame *rules = tally->rules;
    int64_t cell_weights[GS_MARKS_MOST_CELLS];
    memset(cell_weights, 0, rules->marks.cells * sizeof *cell_weights);
    int64_t total = 0;
    int64_t heaviest = 0;
    for (int line = 0; line < rules->line_count && total >> UNIT_BITS == 0; line++) {
        int need = tally->needs[line][maker];
        if (need > rules->length) {
            continue;
        }
        int64_t weight = need < UNIT_BITS ? INT64_C(1) << (UNIT_BITS - need) : 1;
        total += weight;
        for (int i = 0; i < rules->length && maker_moves; i++) {
            int cell = line_cell(rules, line, i);
            cell_weights[cell] += tally->owner[cell] == GS_NOBODY ? weight : 0;
            heaviest = cell_weights[cell] > heaviest ? cell_weights[cell] : heaviest;
        }
    }
    return (total + heaviest) >> UNIT_BITS == 0;
}

/* The maker's lines that hold no pair yet, and how many of them pass through each unpaired cell. */
typedef struct Pairing {
    const LineGame *rules;
    int32_t *lines;
    int count;
    int16_t demand[GS_MARKS_MOST_CELLS]; /* not positive for a cell that is marked or paired */
} Pairing;

static bool line_has(const LineGame *rules, int line, int cell)
{
    int offset = cell - rules->lines[line].first;
    int step = rules->lines[line].step;
    return offset >= 0 && offset < step * rules->length && offset % step == 0;
}

/* The line with the fewest free cells, or -1 if one has too few for a pair. */
static int tightest_line(const Pairing *pairing)
{
    int tightest = -1;
    int fewest = GS_MARKS_MOST_CELLS + 1;
    for (int i = 0; i < pairing->count && fewest >= 2; i++) {
        int spare = 0;
        for (int j = 0; j < pairing->rules->length; j++) {
            spare += pairing->demand[line_cell(pairing->rules, pairing->lines[i], j)] > 0;
        }
        if (spare < fewest) {
            fewest = spare;
            tightest = pairing->lines[i];
        }
    }
    return fewest >= 2 ? tightest : -1;
}

/* How many lines would lose a free cell to this pair and still need a pair of their own. */
static int harm_of(const Pairing *pairing, int first, int second, int step)
{
    int shared = 0;
    for (int i = 0; i < pairing->count; i++) {
        int line = pairing->lines[i];
        shared += pairing->rules->lines[line].step == step &&
                  line_has(pairing->rules, line, first) && line_has(pairing->rules, line, second);
    }
    return pairing->demand[first] + pairing->demand[second] - 3 * shared;
}

/* Pairs the two neighbouring free cells of a line that do least harm. */
static void pair_up(Pairing *pairing, int line)
{
    const LineGame *rules = pairing->rules;
    int pair[2] = {0, 0};
    int least = INT32_MAX;
    for (int i = 0, previous = -1; i < rules->length; i++) {
        int cell = line_cell(rules, line, i);
        if (pairing->demand[cell] <= 0) {
            continue;
        }
        int harm = previous < 0 ? least : harm_of(pairing, previous, cell, rules->lines[line].step);
        if (harm < least) {
            least = harm;
            pair[0] = previous;
            pair[1] = cell;
        }
        previous = cell;
    }
    for (int i = pairing->count - 1; i >= 0; i--) {
        int other = pairing->lines[i];
        if (line_has(rules, other, pair[0]) && line_has(rules, other, pair[1])) {
            pairing->lines[i] = pairing->lines[--pairing->count];
            for (int j = 0; j < rules->length; j++) {
                pairing->demand[line_cell(rules, other, j)]--;
            }
        }
    }
    pairing->demand[pair[0]] = 0;
    pairing->demand[pair[1]] = 0;
}

/* If every line holds one of some disjoint pairs of empty cells, the blocker answers a mark on one
 * cell of a pair with the other (Hales and Jewett 1963). The pairs are chosen greedily. */
static bool pairing_holds(Tally *tally, int maker)
{
    const LineGame *rules = tally->rules;
    Pairing pairing = {.rules = rules, .lines = tally->spare_lines};
    int cells = 0;
    for (int line = 0; line < rules->line_count; line++) {
        if (tally->needs[line][maker] > rules->length) {
            continue;
        }
        pairing.lines[pairing.count++] = line;
        for (int i = 0; i < rules->length; i++) {
            int cell = line_cell(rules, line, i);
            cells += tally->owner[cell] == GS_NOBODY && pairing.demand[cell]++ == 0;
        }
    }
    if (4 * pairing.count > 3 * cells) {
        return false; /* too crowded to be worth a try */
    }
    while (pairing.count > 0) {
        int line = tightest_line(&pairing);
        if (line < 0) {
            return false;
        }
        pair_up(&pairing, line);
    }
    return true;
}

bool gs_blocking_holds(Tally *tally, int maker, bool maker_moves)
{
    return potential_holds(tally, maker, maker_moves) || pairing_holds(tally, maker);
}
