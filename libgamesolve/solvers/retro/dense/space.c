/* Solves one space, given the solved tiers that its moves lead to.
 *
 * A first pass judges every position by those tiers alone. If no move stays in the space, that is
 * all: one expansion a position. Otherwise spread.c carries on from there. */
#include "solvers/retro/dense/evaluate.h"
#include "solvers/retro/dense/propagate.h"

/* Un-moves are cross-checked throughout a small tier, and in one chunk of so many beyond. */
enum { AUDIT_ALL_BELOW = 1 << 18, AUDIT_ONE_IN = 61 };

typedef struct Settling {
    GsJudge judge;
    GsSpace *space;
    bool weak;
    _Atomic bool overflowed;
    _Atomic uint64_t inner; /* moves that stay in the space */
    pthread_mutex_t lock;   /* of the counts */
} Settling;

/* Adds the worker's entries, which are in `ends`, to the counts. */
static void count_entries(Settling *settling, const GsWorker *worker)
{
    uint64_t kinds[4] = {0}, absent = 0;
    GsEntry longest = 0;
    for (uint64_t i = 0; i < worker->batch.count; i++) {
        GsEntry entry = worker->ends[i];
        GsEntry decided = (entry ^ entry >> 1) & 1 ? entry : 0;
        kinds[entry % 4]++;
        absent += entry == GS_ENTRY_NONE;
        longest = decided > longest ? decided : longest;
    }
    GsCounts counts = {kinds[GS_ENTRY_WIN], kinds[GS_ENTRY_LOSS], kinds[GS_ENTRY_TIE],
                       kinds[0] - absent, gs_entry_distance(longest)};
    pthread_mutex_lock(&settling->lock);
    gs_counts_merge(&settling->space->entries->counts, &counts);
    pthread_mutex_unlock(&settling->lock);
}

static void skip_if_overflowed(void *data, GsWorker *worker)
{
    if (((Settling *)data)->overflowed) {
        worker->batch.count = 0;
    }
}

static void record_first(void *data, GsWorker *worker, uint64_t inner)
{
    Settling *settling = data;
    GsSpace *space = settling->space;
    uint64_t absent = 0;
    GsTier view = *space->entries;
    bool marks_ties = settling->weak && inner;
    GsEntry all = inner ? GS_ENTRY_DRAW : 0;
    for (uint64_t i = 0; i < worker->batch.count; i++) {
        uint64_t index = gs_code_index(worker->codes[i]);
        GsEntry entry = worker->ends[i];
        if (entry == GS_ENTRY_NONE) {
            gs_marks_remove(space->members, index);
            absent++;
            continue;
        }
        if (marks_ties && entry == GS_ENTRY_TIE && worker->outcomes[i] == GS_PLAYING) {
            entry = GS_ENTRY_TIE_SO_FAR;
        }
        gs_tier_set(&view, index, entry);
        all |= entry;
    }
    if (all >> view.bits) {
        settling->overflowed = true;
    }
    if (inner) {
        settling->inner += inner;
    } else {
        count_entries(settling, worker);
    }
    uint64_t visited = space->unvisited ? worker->batch.count - absent : 0;
    gs_run_tick(space->crew->run, visited);
    gs_run_advance(space->crew->run, worker->batch.count - visited);
}

/* Starts again with wider entries whenever one does not fit. */
static bool judge_all(Settling *settling)
{
    GsSpace *space = settling->space;
    while (gs_judge(&settling->judge, space->members, skip_if_overflowed, record_first, settling)) {
        GsTally tally = {.sums = {settling->inner, settling->overflowed}};
        if (!gs_cluster_agree(space->crew->run, &tally)) {
            break;
        }
        if (tally.sums[1] == 0) {
            settling->inner = tally.sums[0];
            return true;
        }
        settling->overflowed = false;
        settling->inner = 0;
        space->entries->counts = (GsCounts){0};
        if (!gs_space_widen(space)) {
            break;
        }
    }
    return false;
}

static GsEntry final_entry(const Settling *settling, GsEntry entry)
{
    if (gs_entry_is_open(entry)) {
        return GS_ENTRY_DRAW;
    }
    return settling->weak ? entry % 4 : entry;
}

static void make_final(void *data, GsWorker *worker)
{
    Settling *settling = data;
    GsTier view = *settling->space->entries;
    for (uint64_t i = 0; i < worker->batch.count; i++) {
        uint64_t index = gs_code_index(worker->codes[i]);
        worker->ends[i] = final_entry(settling, gs_tier_get(&view, index));
        gs_tier_set(&view, index, worker->ends[i]);
    }
    count_entries(settling, worker);
}

static void keep_sample(void *data, GsWorker *worker)
{
    const GsSpace *space = ((Settling *)data)->space;
    uint64_t kept = 0;
    for (uint64_t i = 0; i < worker->batch.count; i++) {
        uint64_t chunk = gs_code_index(worker->codes[i]) / GS_CHUNK_SIZE;
        worker->codes[kept] = worker->codes[i];
        kept += space->size < AUDIT_ALL_BELOW || chunk % AUDIT_ONE_IN == 0;
    }
    worker->batch.count = kept;
}

/* Every entry must follow from its children's; wrong un-moves leave some that do not. */
static void audit(void *data, GsWorker *worker, uint64_t inner)
{
    Settling *settling = data;
    GsSpace *space = settling->space;
    for (uint64_t i = 0; i < worker->batch.count; i++) {
        GsEntry stored = gs_tier_get(space->entries, gs_code_index(worker->codes[i]));
        if (final_entry(settling, worker->ends[i]) != stored) {
            space->blame(space, worker, worker->codes[i],
                         "the un-moves that lead to it contradict its moves");
            return;
        }
    }
}

static bool solve_cycles(Settling *settling)
{
    GsSpace *space = settling->space;
    space->entries->counts = (GsCounts){0};
    for (int kind = GS_ENTRY_WIN; kind <= GS_ENTRY_TIE; kind++) {
        settling->judge.horizon[kind] = UINT64_MAX;
    }
    return gs_spread(space, settling->inner) &&
           gs_marks_visit(space->members, space->crew, space->tier, make_final, settling) &&
           (!space->blame ||
            gs_judge(&settling->judge, space->members, keep_sample, audit, settling));
}

/* Two bits tell a win, a loss and one kind of level game. */
static bool narrow(GsSpace *space)
{
    GsTier *entries = space->entries;
    if (entries->bits == 2 || (entries->counts.ties && entries->counts.draws)) {
        return true;
    }
    entries->draws = entries->counts.draws > 0;
    return space->resize(space, 2);
}

bool gs_settle(GsSpace *space)
{
    bool weak = space->crew->run->options.flags & GS_OPTION_WEAK;
    Settling settling = {
        .judge = {.space = space, .scale = gs_scale(weak)},
        .space = space,
        .weak = weak,
        .lock = PTHREAD_MUTEX_INITIALIZER,
    };
    bool ok = judge_all(&settling) && (!settling.inner || solve_cycles(&settling)) &&
              gs_counts_share(&space->entries->counts, space->crew->run) &&
              (!weak || narrow(space));
    pthread_mutex_destroy(&settling.lock);
    return ok;
}
