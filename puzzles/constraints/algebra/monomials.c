/* Square-free monomials. */
#include "constraints/algebra/monomials.h"

#include "platform/platform.h"

#include <stdlib.h>

bool gs_monomials_init(GsMonomials *table, GsRun *run, uint32_t variables)
{
    uint32_t words = variables ? (variables + 63) / 64 : 1;
    *table = (GsMonomials){.run = run, .variables = variables, .set.words = words};
    uint64_t bits[GS_MONOMIAL_WORDS] = {0};
    gs_monomial_of(table, bits);
    for (uint32_t variable = 0; variable < variables && gs_run_ok(run); variable++) {
        gs_bit_flip(bits, variable);
        gs_monomial_of(table, bits);
        gs_bit_flip(bits, variable);
    }
    return gs_run_ok(run);
}

void gs_monomials_clear(GsMonomials *table)
{
    gs_set_clear(&table->set);
    gs_block_free(table->notes);
    *table = (GsMonomials){0};
}

static GsMonomialNote describe(const uint64_t *bits, uint32_t words)
{
    GsMonomialNote note = {0};
    for (uint32_t i = 0; i < words; i++) {
        for (uint64_t word = bits[i]; word; word &= word - 1) {
            note.last = i * 64 + __builtin_ctzll(word);
            note.first = note.degree++ ? note.first : note.last;
        }
    }
    return note;
}

GsMonomial gs_monomial_of(GsMonomials *table, const uint64_t *bits)
{
    uint32_t count = table->set.count;
    if (!gs_run_reserve(table->run, &table->notes, &table->note_capacity, count + 1,
                        sizeof *table->notes)) {
        return GS_MONOMIAL_ONE;
    }
    uint32_t number = gs_set_add(&table->set, table->run, bits);
    if (number == count) {
        table->notes[number] = describe(gs_monomial_bits(table, number), table->set.words);
    }
    return number == GS_SET_NONE ? GS_MONOMIAL_ONE : number;
}

typedef enum Operation { UNION, COMMON, WITHOUT, EITHER } Operation;

static inline GsMonomial combine(GsMonomials *table, GsMonomial a, GsMonomial b, Operation how)
{
    uint64_t bits[GS_MONOMIAL_WORDS];
    const uint64_t *x = gs_monomial_bits(table, a);
    const uint64_t *y = gs_monomial_bits(table, b);
    uint32_t words = table->set.words;
    for (uint32_t i = 0; i < words; i++) {
        uint64_t kept = how == UNION ? ~UINT64_C(0) : how == COMMON ? y[i] : ~y[i];
        bits[i] = (x[i] & kept) | (how == UNION || how == EITHER ? y[i] & ~x[i] : 0);
    }
    return gs_monomial_of(table, bits);
}

GsMonomial gs_monomial_union(GsMonomials *table, GsMonomial a, GsMonomial b)
{
    return a == GS_MONOMIAL_ONE ? b : b == GS_MONOMIAL_ONE ? a : combine(table, a, b, UNION);
}

GsMonomial gs_monomial_common(GsMonomials *table, GsMonomial a, GsMonomial b)
{
    bool meet =
        gs_bits_meet(gs_monomial_bits(table, a), gs_monomial_bits(table, b), table->set.words);
    return meet ? combine(table, a, b, COMMON) : GS_MONOMIAL_ONE;
}

GsMonomial gs_monomial_without(GsMonomials *table, GsMonomial a, GsMonomial b)
{
    return combine(table, a, b, WITHOUT);
}

GsMonomial gs_monomial_either(GsMonomials *table, GsMonomial a, GsMonomial b)
{
    return combine(table, a, b, EITHER);
}

uint32_t gs_monomial_union_degree(const GsMonomials *table, GsMonomial a, GsMonomial b)
{
    const uint64_t *x = gs_monomial_bits(table, a);
    const uint64_t *y = gs_monomial_bits(table, b);
    uint32_t degree = gs_monomial_degree(table, a) + gs_monomial_degree(table, b);
    for (uint32_t i = 0; i < table->set.words; i++) {
        for (uint64_t common = x[i] & y[i]; common; common &= common - 1) {
            degree--;
        }
    }
    return degree;
}

bool gs_monomial_within(const GsMonomials *table, GsMonomial monomial, const uint64_t *bits)
{
    const uint64_t *own = gs_monomial_bits(table, monomial);
    uint64_t outside = 0;
    for (uint32_t i = 0; i < table->set.words; i++) {
        outside |= own[i] & ~bits[i];
    }
    return outside == 0;
}

uint32_t gs_monomial_list(const GsMonomials *table, GsMonomial monomial, uint16_t *variables)
{
    const GsMonomialNote *note = &table->notes[monomial];
    if (note->degree <= 2) {
        variables[0] = note->first;
        variables[1] = note->last;
        return note->degree;
    }
    const uint64_t *bits = gs_monomial_bits(table, monomial);
    uint32_t count = 0;
    for (uint32_t i = note->first / 64; count < note->degree; i++) {
        for (uint64_t word = bits[i]; word; word &= word - 1) {
            variables[count++] = i * 64 + __builtin_ctzll(word);
        }
    }
    return count;
}

int gs_monomial_compare(const GsMonomials *table, GsMonomial a, GsMonomial b)
{
    int difference = table->notes[b].degree - table->notes[a].degree;
    const uint64_t *x = gs_monomial_bits(table, a);
    const uint64_t *y = gs_monomial_bits(table, b);
    for (uint32_t i = table->set.words; difference == 0 && i-- > 0;) {
        difference = (x[i] > y[i]) - (x[i] < y[i]);
    }
    return difference;
}

static int compare(const void *a, const void *b, void *table)
{
    return gs_monomial_compare(table, *(const GsMonomial *)a, *(const GsMonomial *)b);
}

void gs_monomials_sort(const GsMonomials *table, GsMonomial *monomials, uint64_t count)
{
    if (count > 1) {
        gs_sort(monomials, count, sizeof *monomials, compare, (void *)table);
    }
}
