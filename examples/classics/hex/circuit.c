/* Shannon's circuit: an empty cell is a resistor, a player's own mark nearly a wire, and an enemy
 * mark a gap. Cells touch only within `cols` places of each other, so Kirchhoff's equations form a
 * narrow band, and elimination costs cells * cols^2 steps. */
#include "circuit.h"

#define OWN_RESISTANCE 0.02
#define LEAK 1e-4 /* to the ground, so that a region that is cut off still has a voltage */

static double resistance(const uint64_t *position, int cell, int player)
{
    return gs_marks_owner(position, cell) == player ? OWN_RESISTANCE : 1;
}

static double wire(const uint64_t *position, int cell, int next, int player)
{
    if (gs_marks_owner(position, cell) == !player || gs_marks_owner(position, next) == !player) {
        return 0;
    }
    return 1 / (resistance(position, cell, player) + resistance(position, next, player));
}

/* The conductance from a cell to the player's edge at `level`. */
static double contact(const Hex *hex, const uint64_t *position, int cell, int player, int level)
{
    return hex->level[player][cell] == level ? 2 * wire(position, cell, cell, player) : 0;
}

/* Row `cell` of the band holds that cell's coefficients for itself and the `cols` cells after it.
 * The first edge is at one volt and the second at none. */
static void write_equations(Circuit *work, const Hex *hex, const uint64_t *position, int player,
                            double *inflows)
{
    for (int cell = 0; cell < hex->marks.cells; cell++) {
        double *row = work->band[cell];
        memset(row, 0, sizeof work->band[cell]);
        inflows[cell] = contact(hex, position, cell, player, 0);
        row[0] = LEAK + inflows[cell] + contact(hex, position, cell, player, hex->last[player]);
        for (int i = 0; i < hex->neighbour_count[cell]; i++) {
            int next = hex->neighbours[cell][i];
            double conductance = wire(position, cell, next, player);
            row[0] += conductance;
            if (next > cell) {
                row[next - cell] = -conductance;
            }
        }
    }
}

/* Turns the inflows into voltages. */
static void eliminate(Circuit *work, const Hex *hex, double *values)
{
    int cells = hex->marks.cells;
    for (int cell = 0; cell < cells; cell++) {
        const double *row = work->band[cell];
        for (int i = 1; i <= hex->cols && cell + i < cells; i++) {
            double factor = row[i] / row[0];
            for (int j = i; j <= hex->cols && factor != 0; j++) {
                work->band[cell + i][j - i] -= factor * row[j];
            }
            values[cell + i] -= factor * values[cell];
        }
    }
    for (int cell = cells - 1; cell >= 0; cell--) {
        for (int i = 1; i <= hex->cols && cell + i < cells; i++) {
            values[cell] -= work->band[cell][i] * values[cell + i];
        }
        values[cell] /= work->band[cell][0];
    }
}

double circuit_solve(Circuit *work, const Hex *hex, const uint64_t *position, int player,
                     double *flows)
{
    double volts[MAX_SIZE * MAX_SIZE] = {0};
    write_equations(work, hex, position, player, volts);
    eliminate(work, hex, volts);
    double total = LEAK;
    for (int cell = 0; cell < hex->marks.cells; cell++) {
        total += volts[cell] * contact(hex, position, cell, player, hex->last[player]);
    }
    for (int cell = 0; cell < hex->marks.cells && flows; cell++) {
        double out = volts[cell] * contact(hex, position, cell, player, hex->last[player]);
        for (int i = 0; i < hex->neighbour_count[cell]; i++) {
            int next = hex->neighbours[cell][i];
            double drop = volts[cell] - volts[next];
            out += drop > 0 ? drop * wire(position, cell, next, player) : 0;
        }
        flows[cell] += out < total ? out / total : 1;
    }
    return total;
}
