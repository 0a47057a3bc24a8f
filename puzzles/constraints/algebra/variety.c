/* The points of a puzzle's ideal, from its Groebner basis modulo the working prime.
 *
 * That prime exceeds every count, so the generators have the same 0/1 zeros as over Q: it is never
 * unlucky. The ideal holds every x^2 - x and so is radical, which makes its points all that another
 * field or encoding needs.
 *
 * Every element is a member of the ideal, so there are at least as many standard monomials as
 * points. As many points, each tested, therefore prove the basis complete, and spare the last
 * pairs, which cost most and all reduce to zero. */
#include "constraints/algebra/variety.h"

#include "constraints/algebra/generators.h"
#include "constraints/algebra/modular/round.h"
#include "constraints/algebra/modular/split.h"
#include "constraints/methods.h"

enum { MOST_ON_TRIAL = 1 << 14, SEEDS = 64 };

typedef struct Variety {
    const GsPuzzle *puzzle;
    GsRun *run;
    GsSolutionFunc visit; /* NULL if only the count is wanted */
    void *data;
    bool proved, stopped;
    GsSystem system;
    GsRound round;
    GsList standard;
    GsSet *points;
    uint8_t *solution;
} Variety;

static bool load_generators(Variety *self)
{
    GsCellRing ring;
    GsGenerators generators = {0};
    GsRows row = {0};
    if (gs_cell_ring_init(&ring, self->run, self->puzzle, false, GS_PRIME) &&
        gs_generators_build(&generators, &ring) &&
        gs_system_init(&self->system, self->run, self->puzzle->cells)) {
        for (uint64_t i = 0; i < generators.count && gs_run_ok(self->run); i++) {
            const GsPolynomial *polynomial = &generators.items[i].polynomial;
            row.used = 0;
            for (uint64_t j = 0; j < polynomial->count; j++) {
                GsTerm term = polynomial->terms[j];
                const uint64_t *bits = gs_monomial_bits(&ring.monomials, term.monomial);
                gs_rows_push(&row, self->run, gs_monomial_of(&self->system.monomials, bits),
                             term.coefficient.numerator);
            }
            gs_system_add(&self->system, &self->system.given, (GsRow){row.entries, row.used});
        }
    }
    gs_rows_clear(&row);
    gs_generators_clear(&generators);
    gs_cell_ring_clear(&ring);
    return gs_run_ok(self->run);
}

static bool is_solution(const GsPuzzle *puzzle, const uint8_t *solution)
{
    for (uint32_t c = 0; c < puzzle->constraint_count; c++) {
        const GsConstraint *constraint = &puzzle->constraints[c];
        const GsLiteral *literals = gs_constraint_literals(puzzle, constraint);
        uint32_t count = 0;
        for (uint32_t i = 0; i < constraint->count; i++) {
            count += solution[gs_literal_cell(literals[i])] == (literals[i] >= 0);
        }
        if (count < constraint->lo || count > constraint->hi) {
            return false;
        }
    }
    for (uint32_t cell = 0; cell < puzzle->cells; cell++) {
        if (puzzle->marks[cell] == (solution[cell] ? GS_MARK_FALSE : GS_MARK_TRUE)) {
            return false;
        }
    }
    return true;
}

static bool pass_on(Variety *self, uint32_t point)
{
    for (uint32_t cell = 0; cell < self->puzzle->cells; cell++) {
        self->solution[cell] = gs_bit(gs_set_key(self->points, point), cell);
    }
    self->stopped = self->visit && !self->visit(self->solution, self->data);
    return !self->stopped;
}

static bool take_point(const uint8_t *values, void *data)
{
    Variety *self = data;
    uint64_t bits[GS_MONOMIAL_WORDS] = {0};
    for (uint32_t cell = 0; cell < self->puzzle->cells; cell++) {
        uint32_t known = gs_factors_say(self->system.members, cell);
        self->solution[cell] = known ? known == GS_FACTORS_ONE : values[self->round.places[cell]];
        bits[cell / 64] |= (uint64_t)self->solution[cell] << cell % 64;
    }
    if (!is_solution(self->puzzle, self->solution)) {
        return false;
    }
    uint32_t count = self->points->count;
    bool is_new = gs_set_add(self->points, self->run, bits) == count;
    return gs_run_ok(self->run) && (!is_new || !self->proved || pass_on(self, count));
}

/* Returns whether the points prove a basis complete that has pairs of this degree left. */
static bool prove_by_points(Variety *self, uint32_t degree)
{
    GsBasis *basis = &self->round.basis;
    if (degree < 3 || !gs_basis_standard(basis, MOST_ON_TRIAL, degree - 1, &self->standard)) {
        return false;
    }
    gs_basis_split(basis, &self->standard, basis->rows.count, take_point, self);
    if (self->points->count < self->standard.count) {
        gs_set_clear(self->points);
        return false;
    }
    for (uint32_t i = 0; i < self->points->count && !self->stopped; i++) {
        pass_on(self, i);
    }
    return true;
}

static void split_complete_basis(Variety *self)
{
    GsBasis *basis = &self->round.basis;
    self->proved = true;
    if (!gs_basis_standard(basis, UINT64_MAX, UINT32_MAX, &self->standard) || !self->visit) {
        return;
    }
    gs_run_phase(self->run, "decomposing", self->standard.count);
    for (uint64_t seed = 0; self->points->count < self->standard.count && !self->stopped; seed++) {
        if (seed == SEEDS || !gs_run_ok(self->run)) {
            gs_run_fail(self->run, GS_ERROR_LIMIT, "the ideal has too many points to split");
            return;
        }
        gs_basis_split(basis, &self->standard, seed, take_point, self);
    }
}

/* Returns whether another round is needed. */
static bool run_round(Variety *self)
{
    GsRound *round = &self->round;
    while (!round->stale && !self->system.unit && gs_run_ok(self->run)) {
        uint32_t degree = gs_round_degree(round);
        if (degree == 0) {
            split_complete_basis(self);
            return false;
        }
        if (prove_by_points(self, degree)) {
            return false;
        }
        gs_round_step(round, degree);
    }
    return true;
}

static bool find(Variety *self, uint64_t *count)
{
    *self->points = (GsSet){.words = (self->puzzle->cells + 63) / 64};
    gs_run_phase(self->run, "reducing", 0);
    self->solution = gs_run_alloc(self->run, self->puzzle->cells, 1);
    bool again =
        self->solution && load_generators(self) && gs_system_multiply(&self->system, false);
    while (again && !self->system.unit) {
        again = gs_round_init(&self->round, &self->system) && run_round(self);
        gs_round_clear(&self->round);
    }
    *count = self->system.unit || !gs_run_ok(self->run) ? 0 : self->standard.count;
    gs_system_clear(&self->system);
    gs_list_clear(&self->standard);
    gs_block_free(self->solution);
    return gs_run_ok(self->run);
}

static bool keep_going(const uint8_t *solution, void *data)
{
    return true;
}

bool gs_variety_points(const GsPuzzle *puzzle, GsRun *run, GsSet *points)
{
    uint64_t count = 0;
    return find(&(Variety){.puzzle = puzzle, .run = run, .visit = keep_going, .points = points},
                &count);
}

static bool find_and_forget(Variety *self, uint64_t *count)
{
    GsSet points;
    self->points = &points;
    bool found = find(self, count);
    gs_set_clear(&points);
    self->points = NULL;
    return found;
}

bool gs_algebra_list(const GsPuzzle *puzzle, GsRun *run, GsSolutionFunc visit, void *data)
{
    uint64_t count = 0;
    return find_and_forget(&(Variety){.puzzle = puzzle, .run = run, .visit = visit, .data = data},
                           &count);
}

bool gs_algebra_count(const GsPuzzle *puzzle, GsRun *run, uint64_t *count)
{
    return find_and_forget(&(Variety){.puzzle = puzzle, .run = run}, count);
}
