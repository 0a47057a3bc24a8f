/* A round of F4 (Faugere, "A new efficient algorithm for computing Groebner bases", 1999).
 *
 * A linear member removes a variable from everything, so a round ends when it finds one. */
#include "constraints/algebra/modular/round.h"

#include "constraints/algebra/modular/matrix.h"

#include <glib.h>
#include <string.h>

/* With more variables, a step of degree 2 or 3 takes longer than trying sums of rows first. */
enum { LARGE_SQUARED = 150, LARGE_CUBED = 50 };

/* The monomial of `to` whose variables are the images of those of `monomial`. */
static GsMonomial translate(const GsMonomials *from, GsMonomial monomial, const uint32_t *images,
                            GsMonomials *to)
{
    uint16_t variables[GS_MAX_VARIABLES];
    uint32_t degree = gs_monomial_list(from, monomial, variables);
    uint64_t bits[GS_MONOMIAL_WORDS];
    memset(bits, 0, to->set.words * sizeof *bits);
    for (uint32_t i = 0; i < degree; i++) {
        gs_bit_set(bits, images[variables[i]]);
    }
    return gs_monomial_of(to, bits);
}

static void load_rows(GsRound *round, const GsRows *rows)
{
    GsBasis *basis = &round->basis;
    for (uint32_t i = 0; i < rows->count && (i % 64 || gs_run_advance(basis->run, 0)); i++) {
        GsRow row = gs_rows_get(rows, i);
        for (uint32_t j = 0; j < row.count; j++) {
            GsMonomial monomial = translate(&round->system->monomials, row.entries[j].at,
                                            round->places, &basis->monomials);
            gs_rows_push(&basis->pending, basis->run, monomial, row.entries[j].value);
        }
        gs_rows_end(&basis->pending, basis->run);
    }
}

/* Up to its sign, the product of two factors is (x - a)(y - b), where a and b are 0 or 1. */
static void load_product(GsRound *round, uint32_t a, uint32_t b)
{
    GsBasis *basis = &round->basis;
    GsMonomial x = gs_monomial_variable(round->places[a / 2]);
    GsMonomial y = gs_monomial_variable(round->places[b / 2]);
    gs_rows_push(&basis->pending, basis->run, gs_monomial_union(&basis->monomials, x, y), 1);
    if (b % 2) {
        gs_rows_push(&basis->pending, basis->run, x, GS_PRIME - 1);
    }
    if (a % 2) {
        gs_rows_push(&basis->pending, basis->run, y, GS_PRIME - 1);
    }
    if (a % 2 && b % 2) {
        gs_rows_push(&basis->pending, basis->run, GS_MONOMIAL_ONE, 1);
    }
    gs_rows_end(&basis->pending, basis->run);
}

static void load_products(GsRound *round)
{
    const GsSystem *system = round->system;
    for (uint64_t i = 0; i < 2 * round->cells.count && gs_run_advance(system->run, 0); i++) {
        uint32_t a = 2 * round->cells.items[i / 2] + i % 2;
        uint64_t *loaded = round->loaded + i * system->words;
        for (uint32_t word = a / 64; word < system->words; word++) {
            uint64_t fresh = gs_system_products(system, a)[word] & ~loaded[word];
            for (loaded[word] |= fresh; fresh; fresh &= fresh - 1) {
                uint32_t b = word * 64 + __builtin_ctzll(fresh);
                if (b / 2 > a / 2 && gs_factors_say(system->members, b / 2) == GS_FACTORS_OPEN) {
                    load_product(round, a, b);
                }
            }
        }
    }
}

bool gs_round_init(GsRound *round, GsSystem *system)
{
    GsRun *run = system->run;
    *round = (GsRound){.system = system};
    round->places = gs_run_alloc(run, system->variables, sizeof *round->places);
    for (uint32_t cell = 0; cell < system->variables && round->places; cell++) {
        if (gs_factors_say(system->members, cell) == GS_FACTORS_OPEN) {
            round->places[cell] = round->cells.count;
            gs_list_push(&round->cells, run, cell);
        }
    }
    round->loaded = gs_run_alloc(run, 2 * round->cells.count, system->words * sizeof(uint64_t));
    if (!gs_run_ok(run) || !gs_basis_init(&round->basis, run, round->cells.count)) {
        return false;
    }
    load_rows(round, &system->given);
    load_rows(round, &system->learned);
    load_products(round);
    return gs_run_ok(run);
}

void gs_round_clear(GsRound *round)
{
    gs_basis_clear(&round->basis);
    gs_list_clear(&round->cells);
    gs_block_free(round->places);
    gs_block_free(round->loaded);
}

static uint32_t row_degree(const GsBasis *basis, GsRow row)
{
    uint32_t degree = 1;
    for (uint32_t i = 0; i < row.count; i++) {
        degree = MAX(degree, gs_monomial_degree(&basis->monomials, row.entries[i].at));
    }
    return degree;
}

uint32_t gs_round_degree(const GsRound *round)
{
    const GsBasis *basis = &round->basis;
    uint32_t lowest = gs_basis_pair_degree(basis);
    for (uint32_t i = 0; i < basis->pending.count; i++) {
        uint32_t degree = row_degree(basis, gs_rows_get(&basis->pending, i));
        lowest = lowest ? MIN(lowest, degree) : degree;
    }
    return lowest;
}

/* Moves the pending rows of this degree to `due`. Monomials that need no reduction become elements
 * at once, which keeps their multiples out of the matrix. */
static void take_pending(GsBasis *basis, uint32_t degree, GsRows *due)
{
    GsRows pending = basis->pending;
    basis->pending = (GsRows){0};
    for (uint32_t i = 0; i < pending.count && (i % 1024 || gs_run_advance(basis->run, 0)); i++) {
        GsRow row = gs_rows_get(&pending, i);
        if (row_degree(basis, row) > degree) {
            gs_rows_add(&basis->pending, basis->run, row);
        } else if (row.count == 1 && degree > 1 &&
                   gs_basis_divisors(basis, row.entries[0].at) == GS_NO_ELEMENT) {
            row.entries[0].value = 1;
            gs_basis_add(basis, row);
        } else {
            gs_rows_add(due, basis->run, row);
        }
    }
    gs_rows_clear(&pending);
}

static void reduce(GsBasis *basis, uint32_t degree, GsRows *found)
{
    GsRows due = {0};
    GsList products = {0};
    GsMatrix matrix = {.basis = basis};
    take_pending(basis, degree, &due);
    gs_basis_take_pairs(basis, degree, &products);
    for (uint32_t i = 0; i < due.count && gs_run_ok(basis->run); i++) {
        gs_matrix_add(&matrix, GS_MONOMIAL_ONE, gs_rows_get(&due, i));
    }
    for (uint64_t i = 0; i < products.count && gs_run_ok(basis->run); i += 2) {
        gs_matrix_add(&matrix, products.items[i + 1], gs_rows_get(&basis->rows, products.items[i]));
    }
    gs_rows_clear(&due);
    gs_list_clear(&products);
    if (gs_matrix_close(&matrix)) {
        gs_matrix_eliminate(&matrix, degree > 2, found);
    }
    gs_matrix_clear(&matrix);
}

/* Replaces what the system has learned with the elements and pending rows up to degree 2. */
static void teach(GsRound *round)
{
    GsSystem *system = round->system;
    const GsBasis *basis = &round->basis;
    GsRows translated = {0};
    gs_rows_clear(&system->learned);
    uint32_t elements = basis->rows.count;
    for (uint32_t i = 0; i < elements + basis->pending.count && gs_run_ok(system->run); i++) {
        GsRow row = gs_rows_get(i < elements ? &basis->rows : &basis->pending,
                                i < elements ? i : i - elements);
        if ((i < elements && basis->elements[i].retired) ||
            gs_monomial_degree(&basis->monomials, row.entries[0].at) > 2 ||
            (i >= elements && !round->stale)) {
            continue;
        }
        translated.used = 0;
        for (uint32_t j = 0; j < row.count; j++) {
            GsMonomial monomial = translate(&basis->monomials, row.entries[j].at,
                                            round->cells.items, &system->monomials);
            gs_rows_push(&translated, system->run, monomial, row.entries[j].value);
        }
        gs_system_add(system, &system->learned, (GsRow){translated.entries, translated.used});
    }
    gs_rows_clear(&translated);
}

static void multiply(GsRound *round, bool weighs)
{
    GsSystem *system = round->system;
    uint32_t settled = system->settled;
    gs_system_multiply(system, weighs);
    round->stale |= system->settled > settled;
    if (!round->stale && !system->unit) {
        load_products(round);
    }
}

bool gs_round_step(GsRound *round, uint32_t degree)
{
    GsBasis *basis = &round->basis;
    GsSystem *system = round->system;
    if (degree > 1 && round->cells.count > (degree == 2 ? LARGE_SQUARED : LARGE_CUBED) &&
        system->weighed != system->settled + 1) {
        multiply(round, true);
        system->weighed = system->settled + 1;
        return gs_run_ok(basis->run);
    }
    GsRows found = {0};
    uint32_t linear = basis->linear;
    reduce(basis, degree, &found);
    bool low = false;
    for (uint32_t i = 0; i < found.count && gs_run_ok(basis->run) && !system->unit; i++) {
        GsRow row = gs_rows_get(&found, i);
        system->unit = row.entries[0].at == GS_MONOMIAL_ONE;
        low |= gs_monomial_degree(&basis->monomials, row.entries[0].at) <= 2;
        if (gs_basis_divisors(basis, row.entries[0].at) == GS_NO_ELEMENT) {
            gs_basis_add(basis, row);
        } else {
            gs_rows_add(&basis->pending, basis->run, row);
        }
    }
    gs_rows_clear(&found);
    round->stale = degree > 1 && basis->linear > linear;
    if (low && !system->unit && gs_run_ok(basis->run)) {
        teach(round);
        multiply(round, false);
    }
    return gs_run_ok(basis->run);
}
