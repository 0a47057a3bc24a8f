/* Turns the moves inside a space round, by a counting sort: one pass counts each position's
 * parents, and a second puts them in place. It costs four bytes an index and four a move. */
#include "solvers/retro/dense/predecessors.h"

enum { AHEAD = 16, SUMS_A_TICK = 1 << 20 };

bool gs_reverse_fits(const GsSpace *space, uint64_t moves)
{
    uint64_t size = space->entries->size, ranks = space->crew->share.size;
    moves = ranks > 1 ? moves / ranks / 8 * 9 : moves; /* a rank may get more than its share */
    uint64_t bytes = size * sizeof(uint32_t) + gs_tier_bytes(moves, gs_space_link_bits(space));
    /* What is left must still let the entries grow wider. */
    uint64_t spare = size * (space->entries->bits < 16 ? 2 : 4);
    return moves < UINT32_MAX / (ranks > 1 ? 2 : 1) &&
           bytes + spare < gs_budget_left(space->crew->run->budget) / 8 * 7;
}

static void prefetch_start(const GsReverse *reverse, const GsCodeBatch *batch, uint64_t link)
{
    if (link < batch->total && gs_code_tier(batch->links[link]) == reverse->space->tier) {
        __builtin_prefetch((const void *)&reverse->starts[gs_code_index(batch->links[link])], 1);
    }
}

static void count_parents(void *data, GsWorker *worker)
{
    GsReverse *reverse = data;
    const GsCodeBatch *batch = &worker->batch;
    if (!reverse->space->children(reverse->space, worker)) {
        return;
    }
    for (uint64_t link = 0; link < batch->total; link++) {
        prefetch_start(reverse, batch, link + AHEAD);
        if (gs_code_tier(batch->links[link]) == reverse->space->tier) {
            reverse->starts[gs_code_index(batch->links[link])]++;
        }
    }
}

static bool fail_unsteady(GsSpace *space)
{
    return gs_run_fail(space->crew->run, GS_ERROR_GAME,
                       "game '%s' gave other moves when a position was expanded again",
                       space->crew->rules->game.name);
}

static bool place_parent(GsReverse *reverse, uint64_t child, uint64_t parent)
{
    uint32_t place = --reverse->starts[child];
    if (place >= reverse->parents.size) {
        return fail_unsteady(reverse->space);
    }
    gs_links_set(&reverse->parents, place, parent);
    return true;
}

static void place_parents(void *data, GsWorker *worker)
{
    GsReverse *reverse = data;
    const GsCodeBatch *batch = &worker->batch;
    if (!reverse->space->children(reverse->space, worker)) {
        return;
    }
    for (uint64_t i = 0, link = 0; i < batch->count; i++) {
        for (; link < batch->ends[i]; link++) {
            GsCode child = batch->links[link];
            prefetch_start(reverse, batch, link + AHEAD);
            if (gs_code_tier(child) == reverse->space->tier &&
                !place_parent(reverse, gs_code_index(child),
                              2 * gs_code_index(batch->codes[i]) + (child >> 63))) {
                return;
            }
        }
    }
}

/* A move goes to its child's rank as the child's slot, and in the second pass its parent too. */
static void send_moves(void *data, GsWorker *worker)
{
    const GsReverse *reverse = data;
    GsSpace *space = reverse->space;
    GsCrew *crew = space->crew;
    const GsCodeBatch *batch = &worker->batch;
    GsLoad *load = space->children(space, worker) ? gs_courier_load(crew, worker) : NULL;
    if (!load) {
        return;
    }
    for (uint64_t i = 0, link = 0; i < batch->count; i++) {
        uint64_t parent = 2 * gs_share_index(crew->share, gs_code_index(batch->codes[i]));
        for (; link < batch->ends[i]; link++) {
            GsCode child = batch->links[link];
            if (gs_code_tier(child) != space->tier) {
                continue;
            }
            GsParcel *parcel = &load->parcels[gs_link_owner(crew->share, &child)];
            if (!gs_parcel_put(parcel, crew->run, gs_code_index(child)) ||
                (reverse->parents.data &&
                 !gs_parcel_put(parcel, crew->run, parent + (child >> 63)))) {
                return;
            }
        }
    }
    load->weight += batch->total;
}

static void take_moves(void *data, const GsQuestion *question, GsWords *answer)
{
    GsReverse *reverse = data;
    const uint64_t *words = question->words;
    const uint64_t step = reverse->parents.data ? 2 : 1;
    for (uint64_t i = 0; i < question->count; i += step) {
        if (i + step * AHEAD < question->count) {
            __builtin_prefetch((const void *)&reverse->starts[words[i + step * AHEAD]], 1);
        }
        if (step == 1) {
            reverse->starts[words[i]]++;
        } else if (!place_parent(reverse, words[i], words[i + 1])) {
            return;
        }
    }
}

/* Turns each count into the end of its run, from which placing counts down to the start. */
static bool sum_counts(GsReverse *reverse, uint64_t moves)
{
    GsRun *run = reverse->space->crew->run;
    uint64_t sum = 0;
    for (uint64_t index = 0; index <= reverse->space->entries->size; index++) {
        sum += atomic_load_explicit(&reverse->starts[index], memory_order_relaxed);
        atomic_store_explicit(&reverse->starts[index], (uint32_t)sum, memory_order_relaxed);
        if (index % SUMS_A_TICK == 0 && !gs_run_advance(run, 0)) {
            return false;
        }
    }
    reverse->parents.size = sum;
    GsTally all = {.sums = {sum}, .maxima = {sum}};
    if (gs_cluster_agree(run, &all) && all.maxima[0] >= UINT32_MAX) {
        gs_run_fail(run, GS_ERROR_LIMIT, "four billion moves lead to one rank; use more ranks");
    }
    return gs_run_ok(run) && (all.sums[0] == moves || fail_unsteady(reverse->space));
}

bool gs_reverse_build(GsReverse *reverse, GsSpace *space, uint64_t moves)
{
    GsErrand errand = {.serve = take_moves, .data = reverse};
    GsTier *parents = &reverse->parents;
    reverse->space = space;
    reverse->starts = space->alloc(space, space->entries->size + 1, sizeof(uint32_t));
    if (!reverse->starts ||
        !gs_space_visit(space, space->members, count_parents, send_moves, &errand) ||
        !sum_counts(reverse, moves)) {
        return false;
    }
    parents->bits = gs_space_link_bits(space);
    parents->data = space->alloc(space, parents->size, parents->bits / 8);
    return parents->data &&
           gs_space_visit(space, space->members, place_parents, send_moves, &errand);
}

void gs_reverse_clear(GsReverse *reverse)
{
    gs_block_free((void *)reverse->starts);
    gs_block_free(reverse->parents.data);
    *reverse = (GsReverse){0};
}

bool gs_reverse_parents(const GsReverse *reverse, GsWorker *worker)
{
    GsCodeBatch *batch = &worker->batch;
    const GsTier parents = reverse->parents;
    batch->total = 0;
    for (uint64_t i = 0; i < batch->count; i++) {
        uint64_t index = gs_code_index(batch->codes[i]);
        uint64_t first = reverse->starts[index], end = reverse->starts[index + 1];
        if (end < first) {
            return fail_unsteady(reverse->space);
        }
        if (!gs_worker_reserve(worker, batch->total + end - first)) {
            return false;
        }
        for (; first < end; first++) {
            uint64_t parent = gs_links_get(&parents, first);
            batch->links[batch->total++] = gs_code(reverse->space->tier, parent / 2) | parent << 63;
        }
        batch->ends[i] = batch->total;
    }
    gs_worker_pace(worker, batch->count, batch->total);
    return true;
}
