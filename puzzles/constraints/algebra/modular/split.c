/* Splitting a quotient ring by its idempotents.
 *
 * The ring is a product of fields, one for each point, so a linear form on it is a weighted sum of
 * evaluations at the points. Composing a random form with the idempotent x leaves the points where
 * x = 1, and the difference has those where x = 0. Both are split further until one point is left.
 * No part is empty, so N points take N - 1 splits, and nothing is ever tried and taken back. */
#include "constraints/algebra/modular/split.h"

#include "base/hash.h"
#include "constraints/algebra/modular/matrix.h"

#include <string.h>

bool gs_basis_standard(GsBasis *basis, uint64_t most, uint32_t top_degree, GsList *standard)
{
    GsMonomials *table = &basis->monomials;
    standard->count = 0;
    gs_list_push(standard, basis->run, GS_MONOMIAL_ONE);
    for (uint64_t i = 0; i < standard->count && (i % 64 || gs_run_advance(basis->run, 0)); i++) {
        GsMonomial monomial = standard->items[i];
        GsMonomialNote note = table->notes[monomial];
        if (standard->count > most || note.degree > top_degree) {
            return false;
        }
        for (uint32_t last = note.degree ? note.last + 1 : 0; last < table->variables; last++) {
            const uint64_t *clashes = basis->clashes + (size_t)last * table->set.words;
            if (table->notes[gs_monomial_variable(last)].element ||
                gs_bits_meet(gs_monomial_bits(table, monomial), clashes, table->set.words)) {
                continue;
            }
            GsMonomial multiple = gs_monomial_union(table, monomial, gs_monomial_variable(last));
            if (gs_basis_divisors(basis, multiple) == GS_NO_ELEMENT) {
                gs_list_push(standard, basis->run, multiple);
            }
        }
    }
    return gs_run_ok(basis->run);
}

/* Multiplication by one variable. The matrix has a row for each standard monomial, which gives its
 * column, and then one for each of their multiples that is not zero. */
typedef struct Action {
    GsMatrix matrix;
    GsList sources; /* the standard monomial of each of those multiples */
    uint32_t *values;
} Action;

typedef struct Splitter {
    GsBasis *basis;
    const GsList *standard; /* 1, then the variables that no element removes, then the rest */
    uint32_t free_count;
    Action *actions; /* made when first needed */
    uint8_t *point;
    GsPointFunc visit;
    void *data;
} Splitter;

static bool build_action(Splitter *self, Action *action, GsMonomial variable)
{
    const GsList *standard = self->standard;
    GsRun *run = self->basis->run;
    action->matrix.basis = self->basis;
    for (int times = 0; times < 2; times++) {
        for (uint32_t i = 0; i < standard->count && gs_run_ok(run); i++) {
            GsEntry term = {standard->items[i], 1};
            GsMonomial multiplier = times ? variable : GS_MONOMIAL_ONE;
            if (gs_matrix_add(&action->matrix, multiplier, (GsRow){&term, 1}) && times) {
                gs_list_push(&action->sources, run, i);
            }
        }
    }
    if (gs_matrix_close(&action->matrix)) {
        action->values = gs_run_alloc(run, action->matrix.columns.count, sizeof *action->values);
    }
    return gs_run_ok(run);
}

/* A form is its values at the standard monomials. The reducers give it at every other column. */
static void compose(const Splitter *self, const Action *action, const uint32_t *form,
                    uint32_t *result)
{
    const GsMatrix *matrix = &action->matrix;
    uint64_t size = self->standard->count;
    for (uint64_t i = 0; i < size; i++) {
        action->values[matrix->rows.entries[i].at] = form[i];
        result[i] = 0;
    }
    for (uint64_t at = matrix->columns.count; at-- > 0;) {
        if (matrix->pivots[at]) {
            GsRow reducer = gs_rows_get(&matrix->reducers, matrix->pivots[at] - 1);
            uint64_t sum = 0;
            for (uint32_t i = 1; i < reducer.count; i++) {
                sum += (uint64_t)reducer.entries[i].value * action->values[reducer.entries[i].at];
            }
            action->values[at] = (GS_PRIME - sum % GS_PRIME) % GS_PRIME;
        }
    }
    for (uint64_t i = 0; i < action->sources.count; i++) {
        result[action->sources.items[i]] = action->values[matrix->rows.entries[size + i].at];
    }
}

/* The linear elements give the other variables, each from later ones. */
static bool visit_point(Splitter *self)
{
    const GsBasis *basis = self->basis;
    const GsMonomialNote *notes = basis->monomials.notes;
    for (uint32_t variable = basis->monomials.variables; variable-- > 0;) {
        uint32_t element = notes[gs_monomial_variable(variable)].element;
        if (element) {
            GsRow row = gs_rows_get(&basis->rows, element - 1);
            uint64_t sum = 0;
            for (uint32_t i = 1; i < row.count; i++) {
                const GsMonomialNote *note = &notes[row.entries[i].at];
                sum += !note->degree || self->point[note->first] ? row.entries[i].value : 0;
            }
            self->point[variable] = sum % GS_PRIME != 0;
        }
    }
    return self->visit(self->point, self->data);
}

/* Splits by the free variables from this one on, and spoils `form`. Returns whether to go on. */
static bool split(Splitter *self, uint32_t *form, uint32_t from)
{
    GsRun *run = self->basis->run;
    uint64_t size = self->standard->count;
    for (uint32_t index = from; index < self->free_count; index++) {
        GsMonomial variable = self->standard->items[1 + index];
        uint8_t *value = &self->point[self->basis->monomials.notes[variable].first];
        *value = form[1 + index] != 0;
        if (form[1 + index] == 0 || form[1 + index] == form[0]) {
            continue;
        }
        Action *action = &self->actions[index];
        bool fresh = !action->values;
        uint32_t *part = gs_run_alloc(run, 2 * size, sizeof *part);
        bool going = gs_run_advance(run, 1) && (!fresh || build_action(self, action, variable));
        if (going) {
            compose(self, action, form, part);
            for (uint64_t i = 0; i < size; i++) {
                form[i] = (form[i] + GS_PRIME - part[i]) % GS_PRIME;
            }
        }
        if (going && fresh) {
            /* An incomplete basis soon shows, as x is then no idempotent. */
            compose(self, action, part, part + size);
            going = memcmp(part, part + size, size * sizeof *part) == 0;
        }
        going = going && split(self, part, index + 1);
        gs_block_free(part);
        if (!going) {
            return false;
        }
        *value = 0;
    }
    return visit_point(self);
}

void gs_basis_split(GsBasis *basis, const GsList *standard, uint64_t seed, GsPointFunc visit,
                    void *data)
{
    GsRun *run = basis->run;
    Splitter self = {.basis = basis, .standard = standard, .visit = visit, .data = data};
    self.free_count = basis->monomials.variables - basis->linear;
    self.actions = gs_run_alloc(run, self.free_count, sizeof *self.actions);
    self.point = gs_run_alloc(run, basis->monomials.variables, 1);
    uint32_t *form = gs_run_alloc(run, standard->count, sizeof *form);
    if (gs_run_ok(run)) {
        for (uint64_t i = 0; i < standard->count; i++) {
            form[i] = gs_random(&seed) % GS_PRIME;
        }
        split(&self, form, 0);
    }
    for (uint32_t i = 0; self.actions && i < self.free_count; i++) {
        gs_matrix_clear(&self.actions[i].matrix);
        gs_list_clear(&self.actions[i].sources);
        gs_block_free(self.actions[i].values);
    }
    gs_block_free(self.actions);
    gs_block_free(self.point);
    gs_block_free(form);
}
