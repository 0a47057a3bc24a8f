/* What is provable of a position of peg solitaire. Every jump removes one peg, and three things
 * that jumps keep may show that it cannot be won (Berlekamp, Conway and Guy, Winning Ways). */
#include "peg.h"

#include <stdlib.h>

/* A jump changes the number of pegs on each third diagonal by one, so the differences of those
 * numbers keep their parity. */
static uint32_t class_of(const Peg *peg, uint64_t pegs)
{
    uint32_t parities = 0;
    for (int slope = 0; slope < 2; slope++) {
        for (int third = 0; third < 2; third++) {
            uint64_t others = pegs & ~peg->diagonals[slope][third];
            parities = 2 * parities + gs_bits_count(peg->board.features, others) % 2;
        }
    }
    return parities;
}

static int weigh(const Peg *peg, uint64_t pegs)
{
    const PegWeights *weights = &peg->weights;
    return (int)(gs_bits_count(peg->board.features, pegs & weights->one) +
                 gs_bits_count(peg->board.features, pegs & weights->two)) -
           (int)gs_bits_count(peg->board.features, pegs & weights->minus);
}

static bool no_jump_gains(const Peg *peg)
{
    for (int from = 0; from < peg->board.cell_count; from++) {
        for (int way = GS_NORTH; way < GS_DIRECTIONS; way += 2) {
            uint64_t over = gs_board_step(&peg->board, gs_bit(from), way);
            uint64_t to = gs_board_step(&peg->board, over, way);
            if (to && weigh(peg, to) > weigh(peg, gs_bit(from) | over)) {
                return false;
            }
        }
    }
    return true;
}

/* These weights make the far corners of the English board a burden. They are kept on any board
 * where they are found to hold. */
static void choose_weights(Peg *peg)
{
    static const int quarter[4][4] = {{2, 1, 1, 0}, {1, 0, 1, -1}, {1, 1, 0, 0}, {0, -1, 0, 0}};
    for (int cell = 0; peg->board.rows == 7 && peg->board.cols == 7 && cell < 7 * 7; cell++) {
        int weight = quarter[abs(cell / 7 - 3)][abs(cell % 7 - 3)];
        peg->weights.minus |= weight < 0 ? gs_bit(cell) : 0;
        peg->weights.one |= weight > 0 ? gs_bit(cell) : 0;
        peg->weights.two |= weight > 1 ? gs_bit(cell) : 0;
    }
    if (peg->triangle || !no_jump_gains(peg)) {
        peg->weights = (PegWeights){0};
    }
}

void peg_prepare_bound(Peg *peg)
{
    int cols = peg->board.cols, cells = peg->board.rows * cols;
    for (int cell = 0; cell < cells; cell++) {
        /* A triangle has jumps along the diagonals of one slope, so it counts the other twice. */
        peg->diagonals[0][(cell / cols + (1 + peg->triangle) * (cell % cols)) % 3] |= gs_bit(cell);
        peg->diagonals[1][(cell / cols + 2 * (cell % cols)) % 3] |= gs_bit(cell);
        for (int other = 0; other < cells; other++) {
            bool alike =
                (cell / cols + other / cols) % 2 == 0 && (cell % cols + other % cols) % 2 == 0;
            peg->lattice[cell] |= alike ? gs_bit(other) : 0;
        }
    }
    choose_weights(peg);
}

uint64_t peg_lower_bound(GsContext *ctx, const void *position)
{
    const Peg *peg = ctx->rules;
    uint64_t pegs = *(const uint64_t *)position;
    uint32_t class = class_of(peg, pegs);
    int weight = weigh(peg, pegs);
    for (uint64_t ends = peg->finish; ends; ends &= ends - 1) {
        int end = (int)gs_bits_first(ends);
        if (pegs & peg->lattice[end] && class == class_of(peg, gs_bit(end)) &&
            weight >= weigh(peg, gs_bit(end))) {
            return gs_bits_count(peg->board.features, pegs) - 1;
        }
    }
    return GS_UNSOLVABLE;
}
