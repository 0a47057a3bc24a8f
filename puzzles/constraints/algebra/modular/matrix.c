/* Building a matrix: F4's symbolic preprocessing. A monomial's slot is its column plus one. */
#include "constraints/algebra/modular/matrix.h"

void gs_matrix_clear(GsMatrix *matrix)
{
    gs_rows_clear(&matrix->rows);
    gs_rows_clear(&matrix->reducers);
    gs_list_clear(&matrix->columns);
    gs_list_clear(&matrix->divisors);
    gs_block_free(matrix->pivots);
    matrix->pivots = NULL;
}

/* Returns false if the monomial is zero. */
static bool has_column(GsMatrix *matrix, GsMonomial monomial)
{
    GsBasis *basis = matrix->basis;
    GsMonomialNote *note = &basis->monomials.notes[monomial];
    if (!note->slot && !note->zero) {
        uint32_t divisor = gs_basis_divisors(basis, monomial);
        if (divisor != GS_NO_ELEMENT && basis->elements[divisor].length == 1) {
            note->zero = true;
        } else if (gs_list_push(&matrix->divisors, basis->run, divisor) &&
                   gs_list_push(&matrix->columns, basis->run, monomial)) {
            note->slot = matrix->columns.count;
        }
    }
    return note->slot != 0;
}

static bool add_product(GsMatrix *matrix, GsRows *to, GsMonomial multiplier, GsRow polynomial)
{
    GsBasis *basis = matrix->basis;
    GsMonomials *table = &basis->monomials;
    uint32_t words = table->set.words;
    uint64_t clashes[GS_MONOMIAL_WORDS] = {0};
    uint16_t variables[GS_MAX_VARIABLES];
    for (uint32_t i = gs_monomial_list(table, multiplier, variables); i-- > 0;) {
        gs_bits_join(clashes, basis->clashes + (size_t)variables[i] * words, words);
    }
    for (uint32_t i = 0; i < polynomial.count; i++) {
        GsEntry term = polynomial.entries[i];
        if (!gs_bits_meet(gs_monomial_bits(table, term.at), clashes, words)) {
            GsMonomial product = gs_monomial_union(table, multiplier, term.at);
            if (has_column(matrix, product)) {
                gs_rows_push(to, basis->run, product, term.value);
            }
        }
    }
    return gs_rows_end(to, basis->run) && (to->count % 64 || gs_run_advance(basis->run, 0));
}

bool gs_matrix_add(GsMatrix *matrix, GsMonomial multiplier, GsRow polynomial)
{
    return add_product(matrix, &matrix->rows, multiplier, polynomial);
}

static void number_entries(GsRows *rows, const GsMonomialNote *notes)
{
    for (uint64_t i = 0; i < rows->used; i++) {
        rows->entries[i].at = notes[rows->entries[i].at].slot - 1;
    }
}

bool gs_matrix_close(GsMatrix *matrix)
{
    GsBasis *basis = matrix->basis;
    GsMonomials *table = &basis->monomials;
    GsList *columns = &matrix->columns;
    for (uint64_t i = 0; i < columns->count && gs_run_ok(basis->run); i++) {
        uint32_t divisor = matrix->divisors.items[i];
        if (divisor != GS_NO_ELEMENT) {
            GsMonomial lead = basis->elements[divisor].lead;
            add_product(matrix, &matrix->reducers,
                        gs_monomial_without(table, columns->items[i], lead),
                        gs_rows_get(&basis->rows, divisor));
        }
    }
    matrix->pivots = gs_run_alloc(basis->run, columns->count, sizeof *matrix->pivots);
    if (!gs_run_ok(basis->run)) {
        return false;
    }
    gs_monomials_sort(table, columns->items, columns->count);
    for (uint64_t i = 0; i < columns->count; i++) {
        table->notes[columns->items[i]].slot = i + 1;
    }
    number_entries(&matrix->rows, table->notes);
    number_entries(&matrix->reducers, table->notes);
    for (uint64_t i = 0; i < columns->count; i++) {
        table->notes[columns->items[i]].slot = 0;
    }
    for (uint32_t i = 0; i < matrix->reducers.count; i++) {
        matrix->pivots[gs_rows_get(&matrix->reducers, i).entries[0].at] = i + 1;
    }
    return true;
}
