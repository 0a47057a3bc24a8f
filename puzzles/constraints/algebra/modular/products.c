/* The members of an ideal that are products of at most two factors x or 1 - x.
 *
 * Multiply a row f by a factor t. Each known product t*u reduces t*f, which leaves t*g for a
 * shorter g. If the signs and sizes of g's terms keep it from vanishing unless a factor u does,
 * then t*u vanishes at every point, and so is in the ideal, which is radical. If both t*u and
 * t*(1 - u) are, so is their sum t.
 *
 * F4 finds the same members, but as a few rows of a large matrix. This takes polynomial time. */
#include "constraints/algebra/modular/weights.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_LEARNED = 48 };

#define EVEN_BITS UINT64_C(0x5555555555555555)

typedef struct Multiplier {
    GsSystem *system;
    uint64_t *zeros;   /* the factors u for which t*u is in the ideal */
    uint64_t *used;    /* those of them whose own products have been added */
    int32_t *linear;   /* by variable, g's coefficients */
    uint16_t *present; /* the variables that have been given one */
    bool *listed;
    bool weighs;          /* sums of rows are tried too */
    bool changed, member; /* `zeros` grew; t itself is in the ideal */
} Multiplier;

/* The degree that is left of a monomial, or -1 if it becomes zero. */
static int reduce_term(const Multiplier *by, GsMonomial monomial, uint32_t *variable)
{
    uint16_t variables[GS_MAX_VARIABLES];
    uint32_t count = gs_monomial_list(&by->system->monomials, monomial, variables);
    int degree = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t value = gs_factors_say(by->zeros, variables[i]);
        if (value == GS_FACTORS_ZERO) {
            return -1;
        }
        if (value == GS_FACTORS_OPEN) {
            *variable = variables[i];
            degree++;
        }
    }
    return degree;
}

/* A polynomial that is zero lies between `least` and `most`, and has the term value * variable. */
static void judge_term(Multiplier *by, uint32_t variable, int64_t value, int64_t least,
                       int64_t most)
{
    bool must_be_least = least + llabs(value) > 0;
    if (value && (must_be_least || most - llabs(value) < 0)) {
        gs_bit_set(by->zeros, 2 * variable + (must_be_least == (value < 0)));
        by->changed = true;
    }
}

static bool judge_sum(const int64_t *coefficients, int64_t constant, void *data)
{
    Multiplier *by = data;
    int64_t least = constant;
    int64_t most = constant;
    for (uint32_t variable = 0; variable < by->system->variables; variable++) {
        *(coefficients[variable] < 0 ? &least : &most) += coefficients[variable];
    }
    by->member |= least > 0 || most < 0;
    for (uint32_t variable = 0; variable < by->system->variables; variable++) {
        judge_term(by, variable, coefficients[variable], least, most);
    }
    return by->changed || by->member;
}

static void multiply_row(Multiplier *by, GsRow row)
{
    int64_t least = 0;
    int64_t most = 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < row.count; i++) {
        uint32_t variable = 0;
        int degree = reduce_term(by, row.entries[i].at, &variable);
        int32_t value = gs_mod_lift(row.entries[i].value);
        if (degree == 1) {
            by->linear[variable] = (by->linear[variable] + value) % GS_PRIME;
            by->present[count] = variable;
            count += !by->listed[variable];
            by->listed[variable] = true;
        } else if (degree >= 0) {
            least += degree == 0 || value < 0 ? value : 0;
            most += degree == 0 || value > 0 ? value : 0;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        int32_t value = by->linear[by->present[i]];
        *(value < 0 ? &least : &most) += value;
    }
    /* Within these bounds, only 0 is a multiple of the prime. */
    bool exact = least > -GS_PRIME && most < GS_PRIME;
    by->member |= exact && (least > 0 || most < 0);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t variable = by->present[i];
        int32_t value = by->linear[variable];
        by->linear[variable] = 0;
        by->listed[variable] = false;
        judge_term(by, variable, exact ? value : 0, least, most);
    }
}

/* If t*u is in the ideal, then t = t*(1 - u), and has every product that 1 - u has. */
static void inherit_products(Multiplier *by)
{
    const GsSystem *system = by->system;
    for (bool again = true; again;) {
        again = false;
        for (uint32_t i = 0; i < system->words; i++) {
            for (uint64_t fresh = by->zeros[i] & ~by->used[i]; fresh; fresh &= fresh - 1) {
                uint32_t factor = i * 64 + __builtin_ctzll(fresh);
                gs_bit_set(by->used, factor);
                gs_bits_join(by->zeros, gs_system_products(system, factor ^ 1), system->words);
                again = true;
            }
        }
    }
    for (uint32_t i = 0; i < system->words; i++) {
        by->member |= (by->zeros[i] & by->zeros[i] >> 1 & EVEN_BITS) != 0;
    }
}

/* Completes `zeros`, which begins as the ideal's own factors and `products`. */
static void multiply(Multiplier *by, const uint64_t *products)
{
    const GsSystem *system = by->system;
    memcpy(by->zeros, system->members, system->words * sizeof *by->zeros);
    gs_bits_join(by->zeros, products, system->words);
    by->member = false;
    do {
        by->changed = false;
        inherit_products(by);
        for (uint32_t i = 0; i < system->given.count && !by->member; i++) {
            multiply_row(by, gs_rows_get(&system->given, i));
        }
        for (uint32_t i = 0; i < system->learned.count && !by->member && !by->changed; i++) {
            GsRow row = gs_rows_get(&system->learned, i);
            if (row.count <= LONGEST_LEARNED) {
                multiply_row(by, row);
            }
        }
        if (by->weighs && !by->member && !by->changed) {
            gs_weigh_rows(system, by->zeros, judge_sum, by);
        }
    } while (by->changed && !by->member && gs_run_ok(system->run));
}

/* Multiplies by 1, knowing that the factors of `members` are in the ideal. */
static void settle(Multiplier *by, const uint64_t *members)
{
    GsSystem *system = by->system;
    memset(by->used, 0, system->words * sizeof *by->used);
    multiply(by, members);
    system->unit |= by->member;
    memcpy(system->members, by->zeros, system->words * sizeof *by->zeros);
    system->settled = 0;
    for (uint32_t i = 0; i < system->words; i++) {
        system->settled += __builtin_popcountll(system->members[i]);
    }
}

/* Returns whether the table grew. */
static bool multiply_by_factor(Multiplier *by, uint32_t factor)
{
    GsSystem *system = by->system;
    uint64_t *products = gs_system_products(system, factor);
    memcpy(by->used, system->members, system->words * sizeof *by->used);
    multiply(by, products);
    if (by->member) {
        uint64_t member[2 * GS_MONOMIAL_WORDS + 1] = {0};
        gs_bit_set(member, factor);
        settle(by, member);
        return true;
    }
    bool grew = false;
    for (uint32_t i = 0; i < system->words; i++) {
        uint64_t fresh = by->zeros[i] & ~products[i] & ~system->members[i];
        for (; fresh; fresh &= fresh - 1) {
            gs_system_add_product(system, factor, i * 64 + __builtin_ctzll(fresh));
            grew = true;
        }
    }
    return grew;
}

/* Whether a factor has a product with an open factor other than its own opposite. */
static bool has_products(const GsSystem *system, uint32_t factor)
{
    int count = 0;
    for (uint32_t i = 0; i < system->words; i++) {
        count += __builtin_popcountll(gs_system_products(system, factor)[i] & ~system->members[i]);
    }
    return count > 1;
}

static void fill_table(Multiplier *by)
{
    GsSystem *system = by->system;
    uint32_t substituted = system->settled;
    settle(by, system->members);
    for (bool grew = true; grew && !system->unit && gs_run_ok(system->run);) {
        grew = false;
        for (uint32_t factor = 0; factor < 2 * system->variables && !system->unit; factor++) {
            if (gs_factors_say(system->members, factor / 2) == GS_FACTORS_OPEN &&
                (!by->weighs || has_products(system, factor)) && gs_run_advance(system->run, 0)) {
                grew |= multiply_by_factor(by, factor);
            }
        }
        grew &= !by->weighs; /* too slow to repeat for products alone */
        if (system->settled > substituted && !system->unit) {
            substituted = system->settled;
            grew = gs_system_substitute(system);
        }
    }
}

bool gs_system_multiply(GsSystem *system, bool weighs)
{
    GsRun *run = system->run;
    Multiplier by = {
        .system = system,
        .weighs = weighs,
        .zeros = gs_run_alloc(run, system->words, sizeof *by.zeros),
        .used = gs_run_alloc(run, system->words, sizeof *by.used),
        .linear = gs_run_alloc(run, system->variables, sizeof *by.linear),
        .present = gs_run_alloc(run, system->variables + 1, sizeof *by.present),
        .listed = gs_run_alloc(run, system->variables, sizeof *by.listed),
    };
    if (gs_run_ok(run)) {
        fill_table(&by);
    }
    gs_block_free(by.zeros);
    gs_block_free(by.used);
    gs_block_free(by.linear);
    gs_block_free(by.present);
    gs_block_free(by.listed);
    return gs_run_ok(run);
}
