/* What is known of an ideal between rounds of F4. */
#include "constraints/algebra/modular/system.h"

#include <stdlib.h>
#include <string.h>

enum { SMALL = 256, LARGEST_DENOMINATOR = 12 };

bool gs_system_init(GsSystem *system, GsRun *run, uint32_t variables)
{
    *system = (GsSystem){.run = run, .variables = variables, .words = variables / 32 + 1};
    system->members = gs_run_alloc(run, system->words, sizeof(uint64_t));
    system->products = gs_run_alloc(run, 2 * variables, system->words * sizeof(uint64_t));
    for (uint32_t factor = 0; system->products && factor < 2 * variables; factor++) {
        gs_bit_set(gs_system_products(system, factor), factor ^ 1);
    }
    return gs_run_ok(run) && gs_monomials_init(&system->monomials, run, variables);
}

void gs_system_clear(GsSystem *system)
{
    gs_monomials_clear(&system->monomials);
    gs_block_free(system->members);
    gs_block_free(system->products);
    gs_rows_clear(&system->given);
    gs_rows_clear(&system->learned);
}

void gs_system_add_product(GsSystem *system, uint32_t a, uint32_t b)
{
    gs_bit_set(gs_system_products(system, a), b);
    gs_bit_set(gs_system_products(system, b), a);
}

/* Terms of one sign cannot cancel at a point, and here they are too small to reach the prime. So
 * each vanishes at every point, and is in the ideal, which is radical. */
static bool falls_apart(const GsSystem *system, GsRow row, uint32_t scale)
{
    int64_t total = 0;
    int64_t magnitude = 0;
    for (uint32_t i = 0; i < row.count; i++) {
        uint32_t degree = gs_monomial_degree(&system->monomials, row.entries[i].at);
        if (degree == 0 || degree > 2) {
            return false;
        }
        int32_t value = gs_mod_lift(gs_mod_times(row.entries[i].value, scale));
        total += value;
        magnitude += abs(value);
    }
    return llabs(total) == magnitude && magnitude < GS_PRIME;
}

/* A multiplier that turns small fractions into small integers, whose signs mean something. */
static uint32_t common_denominator(GsRow row)
{
    uint32_t scale = 1;
    for (uint32_t i = 0; i < row.count && scale < SMALL; i++) {
        uint32_t factor = 1;
        while (abs(gs_mod_lift(gs_mod_times(row.entries[i].value, scale * factor))) > SMALL) {
            if (++factor > LARGEST_DENOMINATOR) {
                return 1;
            }
        }
        scale *= factor;
    }
    return scale;
}

void gs_system_add(GsSystem *system, GsRows *rows, GsRow polynomial)
{
    uint32_t scale = common_denominator(polynomial);
    bool apart = falls_apart(system, polynomial, scale);
    for (uint32_t i = 0; i < polynomial.count; i++) {
        GsEntry term = polynomial.entries[i];
        const GsMonomialNote *note = &system->monomials.notes[term.at];
        if (apart) {
            gs_system_add_product(system, 2 * note->first, 2 * note->last);
        } else {
            gs_rows_push(rows, system->run, term.at, gs_mod_times(term.value, scale));
        }
    }
    gs_rows_end(rows, system->run);
}

/* Writes the row, less the variables of `ones` and the terms that meet `zeros`, as the unfinished
 * row of `to`. A monomial's slot is its place in that row, plus one. */
static void substitute_row(GsSystem *system, GsRow row, const uint64_t *zeros, GsMonomial ones,
                           GsRows *to)
{
    GsMonomials *table = &system->monomials;
    for (uint32_t i = 0; i < row.count && gs_run_ok(system->run); i++) {
        GsEntry term = row.entries[i];
        if (gs_bits_meet(gs_monomial_bits(table, term.at), zeros, table->set.words)) {
            continue;
        }
        GsMonomial rest = gs_monomial_without(table, term.at, ones);
        uint32_t slot = table->notes[rest].slot;
        if (slot && slot <= to->used) {
            to->entries[slot - 1].value = (to->entries[slot - 1].value + term.value) % GS_PRIME;
        } else {
            gs_rows_push(to, system->run, rest, term.value);
            table->notes[rest].slot = to->used;
        }
    }
    uint64_t kept = 0;
    for (uint64_t i = 0; i < to->used; i++) {
        table->notes[to->entries[i].at].slot = 0;
        to->entries[kept] = to->entries[i];
        kept += to->entries[i].value != 0;
    }
    to->used = kept;
}

bool gs_system_substitute(GsSystem *system)
{
    uint64_t zeros[GS_MONOMIAL_WORDS] = {0};
    uint64_t ones[GS_MONOMIAL_WORDS] = {0};
    for (uint32_t variable = 0; variable < system->variables; variable++) {
        uint32_t value = gs_factors_say(system->members, variable);
        if (value != GS_FACTORS_OPEN) {
            gs_bit_set(value == GS_FACTORS_ZERO ? zeros : ones, variable);
        }
    }
    GsMonomial all_ones = gs_monomial_of(&system->monomials, ones);
    GsRows reduced = {0};
    GsRows *const lists[] = {&system->given, &system->learned};
    for (size_t list = 0; list < 2; list++) {
        GsRows old = *lists[list];
        *lists[list] = (GsRows){0};
        for (uint32_t i = 0; i < old.count && (i % 64 || gs_run_advance(system->run, 0)); i++) {
            reduced.used = 0;
            substitute_row(system, gs_rows_get(&old, i), zeros, all_ones, &reduced);
            gs_system_add(system, lists[list], (GsRow){reduced.entries, reduced.used});
        }
        gs_rows_clear(&old);
    }
    gs_rows_clear(&reduced);
    return gs_run_ok(system->run);
}
