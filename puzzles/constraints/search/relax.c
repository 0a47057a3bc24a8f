/* The linear relaxation, by the primal-dual hybrid gradient method with diagonal steps (Pock and
 * Chambolle 2011), restarted from its averages (Applegate et al. 2021). Floating point only
 * proposes the prices. The bound is worked out from them exactly, so it holds however poor they
 * are. Unlike the simplex method this spreads the prices over all constraints that can bear one,
 * which is what makes them all tight. */
#include "constraints/search/relax.h"

#include <glib.h>
#include <math.h>
#include <string.h>

enum { FIRST_ROUND = 16, MOST_STEPS = 20000, MOST_WORK = 400 * 1000 * 1000, TICK_WORK = 1 << 18 };

static const double CLOSE_ENOUGH = 1e-3;
static const double HIGHEST_PRICE = 1024; /* keeps every sum within 64 bits */

typedef struct {
    const GsPuzzle *puzzle;
    double sign;             /* of the objective, which is minimised */
    double *values, *prices; /* one array: by cell, and then by constraint */
    double *sums;            /* of that array, over this round */
    double *steps;           /* likewise; 0 for what stays put */
    double *pulls, *ahead;   /* by cell: its prices added up, and its value extrapolated */
} Relaxation;

static double activity(const GsPuzzle *puzzle, const GsConstraint *constraint, const double *values)
{
    const GsLiteral *literals = gs_constraint_literals(puzzle, constraint);
    double sum = 0;
    for (uint32_t i = 0; i < constraint->count; i++) {
        sum += literals[i] < 0 ? 1 - values[~literals[i]] : values[literals[i]];
    }
    return sum;
}

static void step(Relaxation *lp)
{
    const GsPuzzle *puzzle = lp->puzzle;
    for (uint32_t i = 0; i < puzzle->constraint_count; i++) {
        const GsConstraint *constraint = &puzzle->constraints[i];
        double size = lp->steps[puzzle->cells + i];
        if (size == 0) {
            continue;
        }
        double moved = lp->prices[i] - size * activity(puzzle, constraint, lp->ahead);
        double low = constraint->lo > 0 ? moved + size * constraint->lo : 0;
        double high = constraint->hi < constraint->count ? moved + size * constraint->hi : 0;
        double price = lp->prices[i] = low > 0 ? low : MIN(high, 0);
        lp->sums[puzzle->cells + i] += price;
        const GsLiteral *literals = gs_constraint_literals(puzzle, constraint);
        for (uint32_t j = 0; price != 0 && j < constraint->count; j++) {
            lp->pulls[gs_literal_cell(literals[j])] += literals[j] < 0 ? -price : price;
        }
    }
    for (uint32_t cell = 0; cell < puzzle->cells; cell++) {
        double before = lp->values[cell];
        double value = before - lp->steps[cell] * (lp->sign - lp->pulls[cell]);
        value = lp->values[cell] = CLAMP(value, 0, 1);
        lp->ahead[cell] = 2 * value - before;
        lp->sums[cell] += value;
        lp->pulls[cell] = 0;
    }
}

/* Rounds the prices, and makes the identity true for them. */
static void settle(const Relaxation *lp, GsProof *proof)
{
    const GsPuzzle *puzzle = lp->puzzle;
    proof->bound = 0;
    for (uint32_t cell = 0; cell < puzzle->cells; cell++) {
        proof->costs[cell] = (int64_t)lp->sign * GS_PROOF_UNIT;
    }
    for (uint32_t i = 0; i < puzzle->constraint_count; i++) {
        const GsConstraint *constraint = &puzzle->constraints[i];
        const GsLiteral *literals = gs_constraint_literals(puzzle, constraint);
        int64_t price =
            llround(CLAMP(lp->prices[i], -HIGHEST_PRICE, HIGHEST_PRICE) * GS_PROOF_UNIT);
        proof->prices[i] = price;
        proof->bound += price * (price > 0 ? constraint->lo : constraint->hi);
        for (uint32_t j = 0; price != 0 && j < constraint->count; j++) {
            proof->costs[gs_literal_cell(literals[j])] -= literals[j] < 0 ? -price : price;
            proof->bound -= literals[j] < 0 ? price : 0;
        }
    }
    for (uint32_t cell = 0; cell < puzzle->cells; cell++) {
        uint8_t mark = puzzle->marks[cell];
        bool is_true = mark ? mark == GS_MARK_TRUE : proof->costs[cell] < 0;
        proof->bound += is_true ? proof->costs[cell] : 0;
        proof->costs[cell] = mark ? 0 : proof->costs[cell];
    }
}

/* How far the values are from being a fractional solution that meets the bound. */
static double distance(const Relaxation *lp, const GsProof *proof)
{
    const GsPuzzle *puzzle = lp->puzzle;
    double objective = 0;
    for (uint32_t cell = 0; cell < puzzle->cells; cell++) {
        objective += lp->sign * lp->values[cell];
    }
    double sum = fabs(objective - (double)proof->bound / GS_PROOF_UNIT);
    for (uint32_t i = 0; i < puzzle->constraint_count; i++) {
        const GsConstraint *constraint = &puzzle->constraints[i];
        if (lp->steps[puzzle->cells + i] != 0) {
            double held = activity(puzzle, constraint, lp->values);
            sum += MAX(0, constraint->lo - held) + MAX(0, held - constraint->hi);
        }
    }
    return sum;
}

static void choose_steps(Relaxation *lp)
{
    const GsPuzzle *puzzle = lp->puzzle;
    for (uint32_t i = 0; i < puzzle->constraint_count; i++) {
        const GsConstraint *constraint = &puzzle->constraints[i];
        if (constraint->count && constraint->lo <= constraint->hi &&
            !gs_constraint_is_total(puzzle, constraint)) {
            lp->steps[puzzle->cells + i] = 1.0 / constraint->count;
            for (uint32_t j = 0; j < constraint->count; j++) {
                lp->steps[gs_literal_cell(gs_constraint_literals(puzzle, constraint)[j])]++;
            }
        }
    }
    for (uint32_t cell = 0; cell < puzzle->cells; cell++) {
        lp->steps[cell] = puzzle->marks[cell] ? 0 : 1 / MAX(lp->steps[cell], 1);
        lp->values[cell] = lp->ahead[cell] = puzzle->marks[cell] == GS_MARK_TRUE;
    }
}

static void iterate(Relaxation *lp, GsProof *proof, GsRun *run)
{
    const GsPuzzle *puzzle = lp->puzzle;
    uint32_t size = puzzle->cells + puzzle->constraint_count;
    uint32_t work = puzzle->literal_count + size;
    uint32_t most = CLAMP(MOST_WORK / work, FIRST_ROUND, MOST_STEPS);
    for (uint32_t done = 0, round = FIRST_ROUND; done < most; done += round, round += round / 4) {
        for (uint32_t i = 0; i < round; i++) {
            step(lp);
            if (i % (TICK_WORK / work + 1) == 0 && !gs_run_advance(run, 0)) {
                return;
            }
        }
        for (uint32_t i = 0; i < size; i++) {
            lp->values[i] = lp->sums[i] / round;
            lp->sums[i] = 0;
        }
        memcpy(lp->ahead, lp->values, puzzle->cells * sizeof(double));
        settle(lp, proof);
        bool absurd = proof->bound > (int64_t)puzzle->cells * GS_PROOF_UNIT;
        if (absurd || distance(lp, proof) < CLOSE_ENOUGH) {
            break;
        }
    }
}

GsProof *gs_relax_prove(const GsPuzzle *puzzle, GsPuzzleGoal goal, GsRun *run)
{
    size_t size = (size_t)puzzle->cells + puzzle->constraint_count;
    GsProof *proof = gs_run_alloc(run, 1, sizeof *proof + size * sizeof(int64_t));
    double *block = gs_run_alloc(run, 3 * size + 2 * puzzle->cells, sizeof *block);
    bool found = proof && block;
    if (found) {
        int64_t *prices = (int64_t *)(proof + 1);
        *proof = (GsProof){goal, 0, prices, prices + puzzle->constraint_count};
        Relaxation lp = {.puzzle = puzzle,
                         .sign = goal == GS_PUZZLE_FEWEST ? 1 : -1,
                         .values = block,
                         .prices = block + puzzle->cells,
                         .sums = block + size,
                         .steps = block + 2 * size,
                         .pulls = block + 3 * size,
                         .ahead = block + 3 * size + puzzle->cells};
        choose_steps(&lp);
        settle(&lp, proof);
        iterate(&lp, proof, run);
    }
    gs_block_free(block);
    if (!found) {
        gs_block_free(proof);
    }
    return found ? proof : NULL;
}
