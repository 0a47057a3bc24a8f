/* Narrowing a puzzle by its total. A proof (relax.h) says what each constraint's slack costs, and
 * the total says how much can be spent. What cannot be afforded at all is tight: n queens on n rows
 * turn each "at most one" into "exactly one". The rest become tolls, which search adds up. */
#include "constraints/search/problem.h"

#include "constraints/group.h"

#include <glib.h>

/* A toll of less than this share of the purse is not worth collecting. */
enum { PETTY = 256 };

static int64_t purse_of(const GsProblem *problem, const GsProof *proof)
{
    int64_t most = proof->goal == GS_PUZZLE_FEWEST ? (int64_t)problem->hi : -(int64_t)problem->lo;
    return most * GS_PROOF_UNIT - proof->bound;
}

static void narrow(GsProblem *problem, const GsProof *proof)
{
    const GsPuzzle *source = problem->source;
    GsPuzzle *puzzle = problem->puzzle;
    int64_t purse = purse_of(problem, proof);
    problem->impossible |= purse < 0;
    for (uint32_t i = 0; i < source->constraint_count; i++) {
        GsConstraint *constraint = &puzzle->constraints[i];
        if (proof->prices[i] > purse) {
            constraint->hi = MIN(constraint->hi, source->constraints[i].lo);
        } else if (-proof->prices[i] > purse) {
            constraint->lo = MAX(constraint->lo, source->constraints[i].hi);
        }
    }
    for (uint32_t cell = 0; cell < source->cells; cell++) {
        if (ABS(proof->costs[cell]) > purse) {
            uint8_t mark = proof->costs[cell] > 0 ? GS_MARK_FALSE : GS_MARK_TRUE;
            problem->impossible |= puzzle->marks[cell] && puzzle->marks[cell] != mark;
            puzzle->marks[cell] = mark;
        }
    }
}

static bool is_toll(int64_t price, int64_t purse)
{
    return ABS(price) <= purse && ABS(price) > purse / PETTY;
}

static bool add_tolls(GsProblem *problem, const GsProof *proof, GsRun *run)
{
    const GsPuzzle *source = problem->source;
    int64_t purse = problem->purse = purse_of(problem, proof);
    size_t count = 0;
    size_t term_count = 0;
    for (uint32_t i = 0; i < source->constraint_count + source->cells; i++) {
        bool of_cell = i >= source->constraint_count;
        if (is_toll(proof->prices[i], purse)) {
            count++;
            term_count += of_cell ? 1 : MIN(source->constraints[i].count, problem->net->words);
        }
    }
    problem->tolls = gs_run_alloc(run, 1, count * sizeof(GsToll) + term_count * sizeof(GsTerm));
    if (!problem->tolls) {
        return false;
    }
    GsTerm *terms = (GsTerm *)(problem->tolls + count);
    uint64_t scratch[2 * GS_PUZZLE_MAX_CELLS / 64] = {0};
    for (uint32_t i = 0; i < source->constraint_count + source->cells; i++) {
        int64_t price = proof->prices[i];
        if (!is_toll(price, purse)) {
            continue;
        }
        GsLiteral cell = (GsLiteral)(i - source->constraint_count);
        GsConstraint span = cell < 0 ? source->constraints[i] : (GsConstraint){0, 1, 0, 1};
        const GsLiteral *literals = cell < 0 ? gs_constraint_literals(source, &span) : &cell;
        GsTerm *end = gs_terms_write(terms, literals, span.count, price < 0, scratch);
        problem->tolls[problem->toll_count++] =
            (GsToll){terms, end, ABS(price), price < 0 ? span.count - span.hi : span.lo};
        terms = end;
    }
    return true;
}

bool gs_problem_init_total(GsProblem *problem, const GsPuzzle *puzzle, GsRun *run,
                           const GsDemand *demand)
{
    const GsProof *const *proofs = demand->proofs;
    *problem = (GsProblem){.source = puzzle,
                           .puzzle = gs_puzzle_copy(puzzle, run),
                           .lo = demand->lo,
                           .hi = demand->hi};
    if (!problem->puzzle ||
        (demand->symmetry && !gs_puzzle_keep_symmetric(problem->puzzle, demand->symmetry, run))) {
        return false;
    }
    for (uint32_t i = 0; i < puzzle->constraint_count; i++) {
        GsConstraint *constraint = &problem->puzzle->constraints[i];
        if (gs_constraint_is_total(puzzle, constraint)) {
            problem->lo = MAX(problem->lo, constraint->lo);
            problem->hi = MIN(problem->hi, constraint->hi);
            constraint->lo = 0;
            constraint->hi = constraint->count;
        }
    }
    problem->impossible = problem->lo > problem->hi;
    const GsProof *sharpest = NULL;
    for (int i = 0; i < 2; i++) {
        if (proofs[i]) {
            narrow(problem, proofs[i]);
            problem->thrifty |= proofs[i]->goal == GS_PUZZLE_FEWEST && proofs[i]->bound > 0;
            if (!sharpest || purse_of(problem, proofs[i]) < purse_of(problem, sharpest)) {
                sharpest = proofs[i];
            }
        }
    }
    problem->net = gs_net_new(problem->puzzle, run);
    return problem->net && (!sharpest || purse_of(problem, sharpest) < GS_PROOF_UNIT / PETTY ||
                            add_tolls(problem, sharpest, run));
}

static bool init_with_proofs(GsProblem *problem, const GsPuzzle *puzzle, GsRun *run,
                             const bool wanted[2])
{
    GsProof *proofs[2] = {NULL, NULL};
    for (GsPuzzleGoal goal = 0; goal < 2 && gs_run_ok(run); goal++) {
        proofs[goal] = wanted[goal] ? gs_relax_prove(puzzle, goal, run) : NULL;
    }
    const GsDemand demand = {.hi = puzzle->cells, .proofs = {proofs[0], proofs[1]}};
    bool ready = gs_run_ok(run) && gs_problem_init_total(problem, puzzle, run, &demand);
    gs_block_free(proofs[0]);
    gs_block_free(proofs[1]);
    return ready;
}

bool gs_problem_init(GsProblem *problem, GsPuzzle *puzzle, GsRun *run)
{
    *problem = (GsProblem){.source = puzzle, .puzzle = puzzle, .hi = puzzle->cells};
    if (!puzzle->prepared) {
        bool wanted[2] = {false, false};
        for (uint32_t i = 0; i < puzzle->constraint_count; i++) {
            const GsConstraint *constraint = &puzzle->constraints[i];
            if (gs_constraint_is_total(puzzle, constraint)) {
                wanted[GS_PUZZLE_MOST] |= constraint->lo > 0;
                wanted[GS_PUZZLE_FEWEST] |= constraint->hi < puzzle->cells;
            }
        }
        if (wanted[0] || wanted[1]) {
            return init_with_proofs(problem, puzzle, run, wanted);
        }
        puzzle->prepared = gs_net_new(puzzle, run);
        puzzle->free_prepared = gs_net_free;
    }
    problem->net = puzzle->prepared;
    return problem->net;
}

void gs_problem_clear(GsProblem *problem)
{
    if (problem->puzzle != problem->source) {
        gs_puzzle_free(problem->puzzle);
        gs_net_free(problem->net);
        gs_block_free(problem->tolls);
    }
}
