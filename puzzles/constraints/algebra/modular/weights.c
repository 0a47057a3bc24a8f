/* Finding useful multiples of linear rows, by Newton's method.
 *
 * Write the rows as Ax + k, and minimise y.k + sum log(1 + exp(w)) for w = yA. There is a minimum
 * exactly if the rows have a common zero strictly inside the unit cube. If not, the steps tend to a
 * direction y in which y(Ax + k) cannot be positive on the cube, and that is the sum sought. */
#include "constraints/algebra/modular/weights.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ROWS = 256, MOST_STEPS = 30, LARGEST_ROW = 4096, SCALE = 1 << 20 };

static const double RIDGE = 1e-7, LONGEST_STEP = 3, SHORTEST_STEP = 0.02;

typedef struct Weigher {
    GsRun *run;
    uint32_t variables, count;
    GsRows columns; /* for each open variable in turn, its rows and coefficients */
    GsList open;
    int32_t constants[MOST_ROWS];
    double step[MOST_ROWS];
    double *w, *hessian;
    int64_t *sum;
} Weigher;

/* A linear row this small is zero at each point as an integer, not only modulo the prime. */
static bool is_usable(const GsSystem *system, GsRow row)
{
    int64_t size = 0;
    for (uint32_t i = 0; i < row.count && size <= LARGEST_ROW; i++) {
        bool linear = gs_monomial_degree(&system->monomials, row.entries[i].at) <= 1;
        size += linear ? abs(gs_mod_lift(row.entries[i].value)) : LARGEST_ROW + 1;
    }
    return size <= LARGEST_ROW;
}

static void load(Weigher *self, const GsSystem *system, const uint64_t *zeros)
{
    int16_t *dense = gs_run_alloc(self->run, self->variables, MOST_ROWS * sizeof *dense);
    for (uint32_t r = 0; dense && r < system->given.count && self->count < MOST_ROWS; r++) {
        GsRow row = gs_rows_get(&system->given, r);
        if (!is_usable(system, row)) {
            continue;
        }
        bool open = false;
        self->constants[self->count] = 0;
        for (uint32_t i = 0; i < row.count; i++) {
            const GsMonomialNote *note = &system->monomials.notes[row.entries[i].at];
            uint32_t known = note->degree ? gs_factors_say(zeros, note->first) : GS_FACTORS_ONE;
            int32_t value = gs_mod_lift(row.entries[i].value);
            self->constants[self->count] += known == GS_FACTORS_ONE ? value : 0;
            if (known == GS_FACTORS_OPEN) {
                dense[note->first * MOST_ROWS + self->count] = (int16_t)value;
                open = true;
            }
        }
        self->count += open;
    }
    for (uint32_t variable = 0; dense && variable < self->variables; variable++) {
        for (uint32_t r = 0; r < self->count; r++) {
            if (dense[variable * MOST_ROWS + r]) {
                gs_rows_push(&self->columns, self->run, r, dense[variable * MOST_ROWS + r]);
            }
        }
        if (gs_rows_end(&self->columns, self->run)) {
            gs_list_push(&self->open, self->run, variable);
        }
    }
    gs_block_free(dense);
}

/* Solves hessian * step = -gradient, where `step` holds the gradient. */
static void solve(Weigher *self)
{
    uint32_t n = self->count;
    double *step = self->step;
    for (uint32_t i = 0; i < n; i++) {
        const double *pivot = self->hessian + i * n;
        for (uint32_t j = i + 1; j < n; j++) {
            double factor = pivot[j] / pivot[i];
            for (uint32_t k = j; factor != 0 && k < n; k++) {
                self->hessian[j * n + k] -= factor * pivot[k];
            }
            step[j] -= factor * step[i];
        }
    }
    for (uint32_t i = n; i-- > 0;) {
        for (uint32_t k = i + 1; k < n; k++) {
            step[i] += self->hessian[i * n + k] * step[k];
        }
        step[i] /= -self->hessian[i * n + i];
    }
}

static void find_step(Weigher *self)
{
    uint32_t n = self->count;
    memset(self->hessian, 0, sizeof *self->hessian * n * n);
    for (uint32_t r = 0; r < n; r++) {
        self->hessian[r * n + r] = RIDGE;
        self->step[r] = self->constants[r];
    }
    for (uint32_t v = 0; v < self->columns.count; v++) {
        GsRow column = gs_rows_get(&self->columns, v);
        double x = 1 / (1 + exp(-self->w[v]));
        for (uint32_t i = 0; i < column.count; i++) {
            double a = (int32_t)column.entries[i].value;
            self->step[column.entries[i].at] += a * x;
            for (uint32_t j = i; j < column.count; j++) {
                self->hessian[column.entries[i].at * n + column.entries[j].at] +=
                    a * (int32_t)column.entries[j].value * x * (1 - x);
            }
        }
    }
    solve(self);
}

/* Rounds the step to integers, at most SCALE, and forms that sum. Returns what 1 stands for. */
static double form_sum(Weigher *self, int64_t *constant)
{
    double unit = 0;
    for (uint32_t r = 0; r < self->count; r++) {
        unit = fmax(unit, fabs(self->step[r]) / SCALE);
    }
    int64_t multiples[MOST_ROWS];
    *constant = 0;
    for (uint32_t r = 0; r < self->count; r++) {
        double multiple = self->step[r] / unit;
        multiples[r] = isfinite(multiple) ? llround(multiple) : 0;
        *constant += multiples[r] * self->constants[r];
    }
    for (uint32_t v = 0; v < self->columns.count; v++) {
        GsRow column = gs_rows_get(&self->columns, v);
        int64_t *sum = &self->sum[self->open.items[v]];
        *sum = 0;
        for (uint32_t i = 0; i < column.count; i++) {
            *sum += multiples[column.entries[i].at] * (int32_t)column.entries[i].value;
        }
    }
    return unit;
}

/* Returns false at the minimum. */
static bool take_step(Weigher *self, double unit)
{
    double length = 0;
    for (uint32_t v = 0; v < self->columns.count; v++) {
        length = fmax(length, fabs(unit * (double)self->sum[self->open.items[v]]));
    }
    unit *= length > LONGEST_STEP ? LONGEST_STEP / length : 1;
    for (uint32_t v = 0; v < self->columns.count; v++) {
        self->w[v] += unit * (double)self->sum[self->open.items[v]];
    }
    return length > SHORTEST_STEP;
}

void gs_weigh_rows(const GsSystem *system, const uint64_t *zeros, GsSumFunc offer, void *data)
{
    GsRun *run = system->run;
    Weigher self = {.run = run, .variables = system->variables};
    load(&self, system, zeros);
    self.w = gs_run_alloc(run, self.columns.count, sizeof *self.w);
    self.hessian = gs_run_alloc(run, self.count, self.count * sizeof *self.hessian);
    self.sum = gs_run_alloc(run, self.variables, sizeof *self.sum);
    for (int steps = 0; steps < MOST_STEPS && gs_run_advance(run, 0); steps++) {
        int64_t constant = 0;
        find_step(&self);
        double unit = form_sum(&self, &constant);
        if (offer(self.sum, constant, data) || !take_step(&self, unit)) {
            break;
        }
    }
    gs_rows_clear(&self.columns);
    gs_list_clear(&self.open);
    gs_block_free(self.w);
    gs_block_free(self.hessian);
    gs_block_free(self.sum);
}
