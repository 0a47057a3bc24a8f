/* Sorting heaps into common and rare, and picking samples of the common ones. */
#include "solvers/grundy/sparse.h"

enum { HEAPS_A_TICK = 1 << 20, MOST_SPAN = 1 << 16 };
enum { SAMPLES_A_VALUE = 5, SEARCHED_A_VALUE = 128, RECENT_HEAPS = 64, LEAST_SAMPLED_MEAN = 48 };

bool gs_sparse_init(GsSparse *sparse, const GsHeapRule *rule, GsRun *run)
{
    *sparse = (GsSparse){.run = run, .values = gs_values_empty()};
    for (uint32_t i = 0; i < 3; i++) {
        sparse->scans[i] = gs_scan_fastest(1 << i);
    }
    GsHeapTake *takes = gs_run_alloc(run, 2 * (uint64_t)rule->take_count + 1, sizeof *takes);
    if (!takes) {
        return false;
    }
    sparse->rule = (GsHeapRule){sizeof(GsHeapRule), rule->take_count, takes};
    sparse->breaks = takes + rule->take_count;
    for (uint32_t i = 0; i < rule->take_count; i++) {
        takes[i] = rule->takes[i];
        if (gs_take_breaks(&takes[i])) {
            sparse->breaks[sparse->break_count++] = takes[i];
            sparse->unequal |= !(takes[i].leaves & GS_LEAVES_TWO);
        }
    }
    return true;
}

void gs_sparse_clear(GsSparse *sparse)
{
    gs_block_free((void *)sparse->rule.takes);
    gs_block_free(sparse->rares);
    gs_block_free(sparse->samples);
    gs_values_clear(&sparse->values);
}

static bool note_if_rare(GsSparse *sparse, uint64_t heap, uint32_t value)
{
    GsClasses classes = sparse->classes;
    if (gs_is_common(classes, heap, value) || heap == 0 || !(classes.mask | classes.sized)) {
        return true;
    }
    if (!gs_run_reserve(sparse->run, &sparse->rares, &sparse->rare_capacity, sparse->rare_count + 1,
                        sizeof(GsPiece))) {
        return false;
    }
    sparse->rares[sparse->rare_count++] = (GsPiece){(uint32_t)heap, value};
    return true;
}

bool gs_sparse_append(GsSparse *sparse, uint32_t value)
{
    uint64_t heap = sparse->values.count;
    if (note_if_rare(sparse, heap, value) &&
        gs_values_append(&sparse->values, sparse->run, value)) {
        return true;
    }
    gs_sparse_truncate(sparse, heap);
    return false;
}

uint64_t gs_sparse_rares_below(const GsSparse *sparse, uint64_t heap)
{
    uint64_t low = 0;
    uint64_t high = sparse->rare_count;
    if (high == 0 || sparse->rares[high - 1].heap < heap) {
        return high;
    }
    while (low < high) {
        uint64_t middle = (low + high) / 2;
        if (sparse->rares[middle].heap < heap) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void gs_sparse_truncate(GsSparse *sparse, uint64_t count)
{
    sparse->values.count = count;
    sparse->rare_count = gs_sparse_rares_below(sparse, count);
}

/* Afterwards counts[m] is the total of those at even parity under the mask m, less the others. */
static void walsh_hadamard(int64_t *counts, uint64_t size)
{
    for (uint64_t bit = 1; bit < size; bit *= 2) {
        for (uint64_t i = 0; i < size; i = (i + 1 + bit) & ~bit) {
            int64_t with_bit = counts[i + bit];
            counts[i + bit] = counts[i] - with_bit;
            counts[i] += with_bit;
        }
    }
}

static bool breaks_share_parity(const GsSparse *sparse)
{
    for (uint32_t i = 1; i < sparse->break_count; i++) {
        if ((sparse->breaks[i].least ^ sparse->breaks[0].least) & 1) {
            return false;
        }
    }
    return true;
}

static bool find_best_classes(const GsSparse *sparse, GsClasses *classes)
{
    const GsValues *values = &sparse->values;
    uint32_t shift = sparse->breaks[0].least & 1;
    int64_t *excess = gs_run_alloc(sparse->run, 2 * values->span, sizeof *excess);
    if (!excess) {
        return false;
    }
    for (uint64_t heap = 1; heap < values->count; heap++) {
        excess[2 * gs_values_get(values, heap) + ((heap ^ shift) & 1)]++;
        if (heap % HEAPS_A_TICK == 0 && !gs_run_advance(sparse->run, 0)) {
            break;
        }
    }
    walsh_hadamard(excess, 2 * values->span);
    uint32_t best = 0;
    uint32_t step = breaks_share_parity(sparse) ? 1 : 2;
    for (uint32_t i = 0; i < 2 * values->span; i += step) {
        best = excess[i] < excess[best] ? i : best;
    }
    /* A heap has half as many breaks as there are smaller heaps, so near that nothing is gained. */
    int64_t rare_count = (excess[0] + excess[best]) / 2;
    if (rare_count < excess[0] * 2 / 5) {
        *classes = (GsClasses){best / 2, best % 2, shift};
    }
    gs_block_free(excess);
    return gs_run_ok(sparse->run);
}

bool gs_sparse_classify(GsSparse *sparse)
{
    GsClasses classes = {0};
    if (sparse->break_count > 0 && sparse->values.span <= MOST_SPAN &&
        !find_best_classes(sparse, &classes)) {
        return false;
    }
    if (classes.mask == sparse->classes.mask && classes.sized == sparse->classes.sized) {
        return true;
    }
    sparse->classes = classes;
    sparse->rare_count = 0;
    for (uint64_t heap = 1; heap < sparse->values.count; heap++) {
        if (!note_if_rare(sparse, heap, gs_values_get(&sparse->values, heap)) ||
            (heap % HEAPS_A_TICK == 0 && !gs_run_advance(sparse->run, 0))) {
            sparse->classes = (GsClasses){0};
            sparse->rare_count = 0;
            return false;
        }
    }
    return true;
}

/* With small values, the first few breaks show all the rare ones anyway. */
static bool samples_pay(const GsSparse *sparse)
{
    const GsValues *values = &sparse->values;
    if (sparse->rare_count == 0 || values->count < RECENT_HEAPS) {
        return false;
    }
    uint64_t total = 0;
    for (uint64_t heap = values->count - RECENT_HEAPS; heap < values->count; heap++) {
        total += gs_values_get(values, heap);
    }
    return total >= RECENT_HEAPS * LEAST_SAMPLED_MEAN;
}

bool gs_sparse_sample(GsSparse *sparse, uint64_t smallest)
{
    const GsValues *values = &sparse->values;
    sparse->sample_count = 0;
    if (!samples_pay(sparse)) {
        return true;
    }
    uint8_t *taken = gs_run_alloc(sparse->run, values->span, 1);
    uint64_t largest_take = sparse->breaks[sparse->break_count - 1].least;
    uint64_t end = values->count > largest_take ? values->count - largest_take : 0;
    uint64_t enough = smallest + SEARCHED_A_VALUE * values->span;
    uint32_t each = (SAMPLES_A_VALUE + sparse->break_count - 1) / sparse->break_count;
    for (uint64_t heap = smallest; taken && heap < end && heap < enough; heap++) {
        uint32_t value = gs_values_get(values, heap);
        if (taken[value] < each && gs_is_common(sparse->classes, heap, value) &&
            gs_run_reserve(sparse->run, &sparse->samples, &sparse->sample_capacity,
                           sparse->sample_count + 1, sizeof(GsPiece))) {
            taken[value]++;
            sparse->samples[sparse->sample_count++] = (GsPiece){(uint32_t)heap, value};
        }
    }
    gs_block_free(taken);
    return gs_run_ok(sparse->run);
}
