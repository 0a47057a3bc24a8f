/* The value and winning moves of a sum.
 *
 * Finite nim-values add by XOR. One infinite term leaves the sum infinite, with each of its exits
 * XORed with the rest; two leave no exit, so a draw. A move wins when it leaves the value 0. */
#include "base/error.h"
#include "solvers/grundy/numbers.h"
#include "solvers/grundy/sum.h"

static bool copy_exits(GsSum *sum, const GsNimValue *value)
{
    sum->exits.count = 0;
    for (uint64_t i = 0; i < value->exit_count && gs_run_ok(&sum->run); i++) {
        gs_moves_push(&sum->exits, &sum->run, value->exits[i]);
    }
    return gs_run_ok(&sum->run);
}

/* `*finite` is the XOR of the finite terms. */
static bool add_values(GsSum *sum, GsNimValue *total, uint64_t *finite)
{
    uint64_t infinite_terms = 0;
    *finite = 0;
    for (uint64_t i = 0; i < sum->count; i++) {
        GsNimValue *value = &sum->tables[i].value;
        if (!gs_nimbers_value(sum->tables[i].nimbers, sum->terms[i].position, value) ||
            (value->infinite && !copy_exits(sum, value))) {
            return false;
        }
        infinite_terms += value->infinite;
        *finite ^= value->value;
    }
    *total = (GsNimValue){.struct_size = sizeof *total,
                          .infinite = infinite_terms > 0,
                          .value = infinite_terms > 0 ? 0 : *finite};
    if (infinite_terms == 1) {
        for (uint64_t i = 0; i < sum->exits.count; i++) {
            sum->exits.items[i] ^= *finite;
        }
        gs_sort_numbers(&sum->exits);
        total->exits = sum->exits.items;
        total->exit_count = sum->exits.count;
    }
    return true;
}

GsStatus gs_sum_solve(GsSum *sum, GsResult *result, GsError *error)
{
    GsStatus status = gs_struct_check(result, "GsResult", error);
    if (status != GS_OK) {
        return status;
    }
    gs_sum_begin(sum);
    GsResult found = gs_result_unknown();
    GsNimValue total;
    uint64_t finite = 0;
    bool wins = false;
    if (sum->misere && gs_misere_wins(sum->misere, sum->terms, sum->count, &wins)) {
        found = gs_result_exact(wins ? GS_VALUE_WIN : GS_VALUE_LOSS, GS_NO_DISTANCE);
    } else if (!sum->misere && add_values(sum, &total, &finite)) {
        found = gs_nim_result(&total);
    }
    found.method = sum->run.method;
    gs_struct_copy(result, &found);
    return gs_sum_end(sum, error);
}

GsStatus gs_sum_nim_value(GsSum *sum, uint64_t term, GsNimValue *value, GsError *error)
{
    GsStatus status = gs_struct_check(value, "GsNimValue", error);
    if (status == GS_OK && term != GS_WHOLE_SUM) {
        status = gs_sum_check_term(sum, term, error);
    }
    if (status == GS_OK && sum->misere) {
        status = gs_error_set(error, GS_ERROR_UNSUPPORTED,
                              "a misere sum has no nim-values: they hold only under normal play");
    }
    if (status != GS_OK) {
        return status;
    }
    gs_sum_begin(sum);
    GsNimValue found;
    uint64_t finite = 0;
    if (term == GS_WHOLE_SUM
            ? add_values(sum, &found, &finite)
            : gs_nimbers_value(sum->tables[term].nimbers, sum->terms[term].position, &found)) {
        gs_struct_copy(value, &found);
    }
    return gs_sum_end(sum, error);
}

/* Moves `sum->found` to the list, as moves of one term. Those found before a limit count. */
static bool keep_found(GsSum *sum, uint64_t term)
{
    if (!gs_run_reserve(&sum->run, &sum->moves, &sum->move_capacity,
                        sum->move_count + sum->found.count, sizeof *sum->moves)) {
        return false;
    }
    for (uint64_t i = 0; i < sum->found.count; i++) {
        sum->moves[sum->move_count++] = (GsSumMove){term, sum->found.items[i]};
    }
    sum->found.count = 0;
    return gs_run_ok(&sum->run);
}

static void list_misere(GsSum *sum, uint64_t most)
{
    bool wins = false;
    bool ok = gs_misere_wins(sum->misere, sum->terms, sum->count, &wins) && wins;
    for (uint64_t i = 0; ok && i < sum->count && sum->move_count < most; i++) {
        gs_misere_moves(sum->misere, sum->terms, sum->count, i, most - sum->move_count,
                        &sum->found);
        ok = keep_found(sum, i);
    }
}

/* What is needed to list the winning moves under normal play. */
typedef struct Winning {
    GsSum *sum;
    bool infinite;
    uint64_t finite;
} Winning;

/* Only a move in the infinite term, if there is one, can leave a finite value. */
static bool can_win_in(const Winning *winning, uint64_t term, uint64_t *target)
{
    const GsNimValue *value = &winning->sum->tables[term].value;
    *target = winning->finite ^ value->value;
    return !winning->infinite || value->infinite;
}

static bool is_less(GsChange a, GsChange b)
{
    return a.value != b.value ? a.value < b.value : a.round < b.round;
}

/* Appends a term's winning moves of least change to `sum->found`. False if it has none. */
static bool find_least_change(const Winning *winning, uint64_t term, uint64_t most,
                              GsChange *change)
{
    GsSum *sum = winning->sum;
    uint64_t target = 0;
    return can_win_in(winning, term, &target) &&
           gs_nimbers_least_change(sum->tables[term].nimbers, sum->terms[term].position, target,
                                   most, &sum->found, change) &&
           sum->found.count > 0;
}

/* The least change that any winning move makes in a term with cycles, if that lowers a value. */
static GsChange least_change(const Winning *winning)
{
    GsSum *sum = winning->sum;
    GsChange least = {0, 0};
    for (uint64_t i = 0; i < sum->count && gs_run_ok(&sum->run); i++) {
        GsChange change;
        if (gs_nimbers_is_loopy(sum->tables[i].nimbers) &&
            find_least_change(winning, i, 1, &change) && is_less(change, least)) {
            least = change;
        }
        sum->found.count = 0;
    }
    return least;
}

/* Lists only moves that make progress. A winning move in a term without cycles does, since those
 * run out. So does one of the least change, since it leaves the totals of the values and rounds
 * below those that the opponent was last left with. */
static bool list_in_term(const Winning *winning, uint64_t term, GsChange least, uint64_t most)
{
    GsSum *sum = winning->sum;
    GsNimbers *nimbers = sum->tables[term].nimbers;
    uint64_t target = 0;
    GsChange change;
    if (!gs_nimbers_is_loopy(nimbers) && can_win_in(winning, term, &target)) {
        gs_nimbers_moves_to(nimbers, sum->terms[term].position, target, most, &sum->found);
    } else if (!find_least_change(winning, term, most, &change) || is_less(least, change)) {
        sum->found.count = 0;
    }
    return keep_found(sum, term);
}

static void list_normal(GsSum *sum, uint64_t most)
{
    Winning winning = {.sum = sum};
    GsNimValue total;
    if (!add_values(sum, &total, &winning.finite) || gs_nim_result(&total).value != GS_VALUE_WIN) {
        return;
    }
    winning.infinite = total.infinite;
    GsChange least = least_change(&winning);
    bool ok = gs_run_ok(&sum->run);
    for (uint64_t i = 0; ok && i < sum->count && sum->move_count < most; i++) {
        ok = list_in_term(&winning, i, least, most - sum->move_count);
    }
}

GsStatus gs_sum_winning_moves(GsSum *sum, uint64_t most, const GsSumMove **moves, uint64_t *count,
                              GsError *error)
{
    gs_sum_begin(sum);
    sum->move_count = sum->found.count = 0;
    (sum->misere ? list_misere : list_normal)(sum, most > 0 ? most : GS_MAX_LISTED);
    *moves = sum->moves;
    *count = sum->move_count;
    return gs_sum_end(sum, error);
}
