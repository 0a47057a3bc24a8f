/* A puzzle as clauses. "At least one" is a clause, a short "at most one" is a clause for each pair,
 * and the rest are totalizers (Bailleux and Boufkhad 2003), cut off above the count that matters.
 * CaDiCaL has an allocator of its own, so an estimate of its memory is set aside in the budget. */
#include "constraints/sat/sat.h"

#include "constraints/sat/cadical.h"

#include <glib.h>
#include <string.h>

enum { MOST_PAIRWISE = 32, SHORTEST_SLICE = 20000, CHECK_BYTES = 1 << 20 };
enum { VARIABLE_BYTES = 300, CLAUSE_BYTES = 96, LITERAL_BYTES = 8 };

struct GsSat {
    const GsPuzzle *puzzle;
    GsRun *run;
    GsCadical *solver;
    int variables;
    uint64_t conflicts;
    uint64_t bytes, checked_bytes; /* of the variables and the given clauses */
    void *reserve;                 /* never touched */
    uint64_t reserved;
    uint8_t *solution, *implied;
};

/* A count in unary: variable `first + i` says that it is more than i. */
typedef struct {
    int first;
    uint32_t length;
} Unary;

static bool keep_poll(void *data, uint64_t conflicts)
{
    GsSat *sat = data;
    sat->conflicts += conflicts;
    return gs_run_tick(sat->run, conflicts);
}

static bool set_memory_aside(GsSat *sat, uint64_t learnt_bytes)
{
    uint64_t bytes = sat->bytes + learnt_bytes;
    sat->checked_bytes = sat->bytes;
    if (bytes <= sat->reserved || (bytes < CHECK_BYTES && !sat->run->options.max_bytes)) {
        return true;
    }
    gs_block_free(sat->reserve);
    sat->reserved = bytes + bytes / 8;
    sat->reserve = gs_run_alloc(sat->run, sat->reserved, 1);
    return sat->reserve;
}

static void add_literal(GsSat *sat, int literal)
{
    if (literal) {
        gs_cadical_add(sat->solver, literal);
        sat->bytes += LITERAL_BYTES;
    }
}

static void end_clause(GsSat *sat)
{
    gs_cadical_add(sat->solver, 0);
    sat->bytes += CLAUSE_BYTES;
    if (sat->bytes - sat->checked_bytes > CHECK_BYTES && set_memory_aside(sat, 0)) {
        gs_run_advance(sat->run, 0);
    }
}

/* A 0 stands for no literal. */
static void add_clause(GsSat *sat, int a, int b, int c)
{
    add_literal(sat, a);
    add_literal(sat, b);
    add_literal(sat, c);
    end_clause(sat);
}

static int to_sat(GsLiteral literal, int sign)
{
    return sign * (literal < 0 ? literal : literal + 1);
}

/* The literal for "at least n", or 0 if n is 0 or is beyond the count's reach. */
static int at_least(Unary count, uint32_t n)
{
    return n == 0 || n > count.length ? 0 : count.first + (int)n - 1;
}

/* Counts the true literals up to `cap`. The count is no less than the truth if `up`, and no more if
 * `down`. */
static Unary totalize(GsSat *sat, const GsLiteral *literals, uint32_t count, int sign, uint32_t cap,
                      bool up, bool down)
{
    if (count == 1) {
        return (Unary){to_sat(literals[0], sign), 1};
    }
    Unary left = totalize(sat, literals, count / 2, sign, cap, up, down);
    Unary right = totalize(sat, literals + count / 2, count - count / 2, sign, cap, up, down);
    Unary sum = {sat->variables + 1, MIN(count, cap)};
    sat->variables += (int)sum.length;
    sat->bytes += sum.length * VARIABLE_BYTES;
    for (uint32_t i = 0; i <= left.length && gs_run_ok(sat->run); i++) {
        for (uint32_t j = 0; j <= right.length && i + j <= sum.length; j++) {
            if (up && i + j > 0) {
                add_clause(sat, -at_least(left, i), -at_least(right, j), at_least(sum, i + j));
            }
            if (down && i + j < sum.length) {
                add_clause(sat, at_least(left, i + 1), at_least(right, j + 1),
                           -at_least(sum, i + j + 1));
            }
        }
    }
    return sum;
}

/* Says that at least `least` of the literals, times `sign`, are true, if that takes no counter. */
static bool add_directly(GsSat *sat, const GsLiteral *literals, uint32_t count, int sign,
                         uint32_t least)
{
    if (least == 1) {
        for (uint32_t i = 0; i < count; i++) {
            add_literal(sat, to_sat(literals[i], sign));
        }
        end_clause(sat);
    } else if (least == count) {
        for (uint32_t i = 0; i < count; i++) {
            add_clause(sat, to_sat(literals[i], sign), 0, 0);
        }
    } else if (least + 1 == count && least > 0 && count <= MOST_PAIRWISE) {
        for (uint32_t i = 0; i < count; i++) {
            for (uint32_t j = 0; j < i; j++) {
                add_clause(sat, to_sat(literals[i], sign), to_sat(literals[j], sign), 0);
            }
        }
    } else {
        return least == 0;
    }
    return true;
}

static void add_constraint(GsSat *sat, const GsConstraint *constraint)
{
    const GsLiteral *literals = gs_constraint_literals(sat->puzzle, constraint);
    uint32_t count = constraint->count;
    if (constraint->lo > constraint->hi) {
        end_clause(sat);
        return;
    }
    /* What is left to say: the fewest true literals, and the fewest false ones. */
    uint32_t trues = add_directly(sat, literals, count, 1, constraint->lo) ? 0 : constraint->lo;
    uint32_t falses = count - constraint->hi;
    falses = add_directly(sat, literals, count, -1, falses) ? 0 : falses;
    if (!trues && !falses) {
        return;
    }
    uint32_t true_cap = falses ? count - falses + 1 : trues;
    uint32_t false_cap = trues ? count - trues + 1 : falses;
    int sign = true_cap <= false_cap ? 1 : -1;
    uint32_t least = sign > 0 ? trues : falses;
    bool limited = sign > 0 ? falses : trues;
    uint32_t cap = MIN(true_cap, false_cap);
    Unary sum = totalize(sat, literals, count, sign, cap, limited, least);
    if (least) {
        add_clause(sat, at_least(sum, least), 0, 0);
    }
    if (limited) {
        add_clause(sat, -at_least(sum, cap), 0, 0);
    }
}

static bool fail_broken(GsRun *run)
{
    return gs_run_fail(run, GS_ERROR_MEMORY, "out of memory: the system has no more for CaDiCaL");
}

GsSat *gs_sat_new(const GsPuzzle *puzzle, GsRun *run)
{
    GsSat *sat = gs_run_alloc(run, 1, sizeof *sat + 2 * (size_t)puzzle->cells);
    if (!sat) {
        return NULL;
    }
    *sat = (GsSat){.puzzle = puzzle,
                   .run = run,
                   .variables = (int)puzzle->cells,
                   .bytes = puzzle->cells * VARIABLE_BYTES,
                   .solution = (uint8_t *)(sat + 1),
                   .implied = (uint8_t *)(sat + 1) + puzzle->cells};
    sat->solver = gs_cadical_new(sat->variables, run->options.seed, keep_poll, sat);
    if (!sat->solver) {
        fail_broken(run);
    }
    for (uint32_t cell = 0; cell < puzzle->cells && gs_run_ok(run); cell++) {
        if (puzzle->marks[cell]) {
            add_clause(sat, to_sat((GsLiteral)cell, puzzle->marks[cell] == GS_MARK_TRUE ? 1 : -1),
                       0, 0);
        }
    }
    for (uint32_t i = 0; i < puzzle->constraint_count && gs_run_ok(run); i++) {
        add_constraint(sat, &puzzle->constraints[i]);
    }
    if (!gs_run_ok(run)) {
        gs_sat_free(sat);
        return NULL;
    }
    return sat;
}

void gs_sat_free(GsSat *sat)
{
    if (sat) {
        gs_cadical_free(sat->solver);
        gs_block_free(sat->reserve);
        gs_block_free(sat);
    }
}

/* Forbids the solution in hand. A false cell need not be named if the true ones leave it no room.
 */
static void block_solution(GsSat *sat)
{
    const GsPuzzle *puzzle = sat->puzzle;
    memcpy(sat->implied, puzzle->marks, puzzle->cells);
    for (uint32_t i = 0; i < puzzle->constraint_count; i++) {
        const GsConstraint *constraint = &puzzle->constraints[i];
        const GsLiteral *literals = gs_constraint_literals(puzzle, constraint);
        uint32_t held = 0;
        for (uint32_t j = 0; j < constraint->count; j++) {
            held += literals[j] >= 0 && sat->solution[literals[j]];
        }
        for (uint32_t j = 0; held == constraint->hi && j < constraint->count; j++) {
            if (literals[j] >= 0 && !sat->solution[literals[j]]) {
                sat->implied[literals[j]] = 1;
            }
        }
    }
    for (uint32_t cell = 0; cell < puzzle->cells; cell++) {
        add_literal(sat,
                    sat->implied[cell] ? 0 : to_sat((GsLiteral)cell, sat->solution[cell] ? -1 : 1));
    }
    end_clause(sat);
}

bool gs_sat_go(GsSat *sat, uint64_t conflicts, GsSolutionFunc visit, void *data)
{
    uint64_t began = sat->conflicts;
    while (sat->conflicts - began < conflicts && gs_run_advance(sat->run, 0) &&
           set_memory_aside(sat, gs_cadical_learnt_bytes(sat->solver))) {
        /* It pauses to have its memory measured, ever more rarely, as a pause costs a restart. */
        uint64_t slice = CLAMP(sat->conflicts / 2, SHORTEST_SLICE, INT32_MAX);
        slice = MIN(slice, conflicts - (sat->conflicts - began));
        switch (gs_cadical_solve(sat->solver, (int)slice, sat->solution)) {
        case GS_CADICAL_BROKEN:
            return fail_broken(sat->run);
        case GS_CADICAL_REFUTED:
            return true;
        case GS_CADICAL_SATISFIED:
            if (!visit(sat->solution, data)) {
                return true;
            }
            block_solution(sat);
            keep_poll(sat, 1);
            break;
        case GS_CADICAL_PAUSED:
            break;
        }
    }
    return false;
}
