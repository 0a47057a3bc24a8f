/* The periodicity theorem of Guy and Smith (1956), tried for every period at once.
 *
 * Let t be the largest take, and G(n + p) = G(n) from n = q >= 1. That holds for ever if it holds
 * - below q + t, when no heap is broken: every later option lies in the repeating part;
 * - below 2q + p + t, when heaps are broken: the larger piece can then lose or gain p;
 * - below 2q + 2p + t, when pieces must be unequal: if that makes the pieces equal, one can pass p
 *   to the other, with the same XOR.
 *
 * Cost: linear. The Z-algorithm on the values read backward gives each p its least q. */
#include "solvers/grundy/period.h"

enum { STEPS_A_TICK = 1 << 20 };

/* The proof needs `firsts` * q + `lengths` * p + `reach` values. */
typedef struct Need {
    uint64_t firsts, lengths, reach;
} Need;

static Need need_of(const GsHeapRule *rule)
{
    Need need = {1, 1, 0};
    for (uint32_t i = 0; i < rule->take_count; i++) {
        const GsHeapTake *take = &rule->takes[i];
        uint64_t lengths = take->leaves & GS_LEAVES_TWO ? 2 : gs_take_breaks(take) ? 3 : 1;
        need.firsts = lengths > 1 ? 2 : need.firsts;
        need.lengths = lengths > need.lengths ? lengths : need.lengths;
        need.reach = take->leaves ? gs_take_most(take) : need.reach;
    }
    return need;
}

/* How many of the latest values equal those `length` before them, given that `known` do. */
static uint64_t count_repeats(const GsValues *values, uint64_t length, uint64_t known, GsRun *run)
{
    uint64_t last = values->count - 1;
    while (known + length <= last &&
           gs_values_get(values, last - known) == gs_values_get(values, last - known - length)) {
        if (++known % STEPS_A_TICK == 0 && !gs_run_advance(run, 0)) {
            break;
        }
    }
    return known;
}

bool gs_period_prove(const GsValues *values, const GsHeapRule *rule, GsRun *run, GsPeriod *period)
{
    Need need = need_of(rule);
    if (need.reach >= values->count) {
        return true;
    }
    uint64_t room = values->count - need.reach;
    uint64_t longest = room / need.lengths;
    uint32_t *repeats = gs_run_alloc(run, longest + 1, sizeof *repeats);
    uint64_t leader = 0; /* the length whose repeats go furthest back */
    for (uint64_t length = 1; length <= longest && gs_run_ok(run); length++) {
        uint64_t covered = leader + repeats[leader];
        uint64_t known = covered > length ? covered - length : 0;
        if (known > repeats[length - leader]) {
            repeats[length] = repeats[length - leader];
        } else {
            repeats[length] = (uint32_t)count_repeats(values, length, known, run);
            leader = length;
        }
        uint64_t first = values->count - length - repeats[length];
        if (need.firsts * (first > 0 ? first : 1) + need.lengths * length <= room &&
            gs_run_ok(run)) {
            *period = (GsPeriod){length, first};
            break;
        }
        if (length % STEPS_A_TICK == 0) {
            gs_run_advance(run, 0);
        }
    }
    gs_block_free(repeats);
    return gs_run_ok(run);
}
