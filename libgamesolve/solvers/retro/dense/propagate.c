/* Propagates results backwards along the moves inside a space, in order of distance.
 *
 * Invariant: after the round for distance d, each win and loss of at most d plies is final, and its
 * parents have been updated. A solved position of greater distance is in the frontier: its value is
 * right, and only a win can still get shorter. A child that is good for its parent makes the parent
 * a win at once. A bad child matters only if the parent watches it (evaluate.h). The parent is then
 * evaluated again, and is either lost or watches another child. So no counter is kept, and un-moves
 * may repeat, as they do under symmetry. Ties then propagate in the same way over what is left, and
 * what stays open is drawn.
 *
 * Cost: each solved position is un-moved once, and one with k moves that is not won is evaluated
 * about ln k times. With no un-moves and no room to record them, each round sweeps all unsolved
 * positions.
 *
 * Retrograde analysis: Thompson, "Retrograde analysis of certain endgames" (1986). */
#include "solvers/retro/dense/propagate.h"

#include "solvers/retro/dense/evaluate.h"
#include "solvers/retro/dense/predecessors.h"
#include "solvers/retro/round_trace.h"

#define NO_DISTANCE UINT64_MAX
#define ANY_DISTANCE ((uint64_t)1 << 32)

enum { AHEAD = 16 };

typedef struct Propagation {
    GsEvaluator evaluator;
    GsSpace *space;
    GsPredecessors predecessors;
    bool weak, sweeps;
    bool ties;                /* wins and losses are done, and ties are propagating */
    uint64_t distance;        /* of this round */
    GsIndexSet frontier;      /* solved, but their parents are not yet updated */
    GsIndexSet to_recheck;    /* their watched child has turned out bad */
    _Atomic uint64_t nearest; /* no position of the frontier has a smaller distance */
    _Atomic bool overflowed, any_tie;
} Propagation;

static void note_distance(Propagation *propagation, uint64_t distance)
{
    uint64_t nearest = propagation->nearest;
    while (distance < nearest &&
           !atomic_compare_exchange_weak(&propagation->nearest, &nearest, distance)) {
    }
}

static uint64_t smaller(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static void fill_frontier(void *data, GsWorker *worker)
{
    Propagation *propagation = data;
    uint64_t nearest = NO_DISTANCE;
    bool any_tie = false;
    for (uint64_t i = 0; i < worker->batch.count; i++) {
        uint64_t index = gs_code_index(worker->codes[i]);
        GsEntry entry = gs_shared_get(propagation->space->entries, index);
        bool tie = entry % 4 == GS_ENTRY_TIE;
        any_tie |= tie;
        if (entry % 4 != 0 && tie == propagation->ties) {
            gs_index_set_add(&propagation->frontier, index);
            nearest = smaller(nearest, gs_entry_distance(entry));
        }
    }
    note_distance(propagation, nearest);
    if (any_tie) {
        propagation->any_tie = true;
    }
}

/* The win or tie that this round can give a position. */
static GsEntry offer_of(const Propagation *propagation)
{
    return gs_entry(propagation->ties ? GS_VALUE_TIE : GS_VALUE_WIN,
                    propagation->weak ? 0 : propagation->distance + 1);
}

static bool improves(GsEntry offer, GsEntry entry)
{
    if (entry % 4 == offer % 4) {
        return offer < entry;
    }
    bool tie_so_far = entry % 4 == GS_ENTRY_TIE && entry != GS_ENTRY_TIE;
    return gs_entry_is_open(entry) || tie_so_far;
}

/* Keeps the codes whose round has come. */
static void keep_due(Propagation *propagation, GsWorker *worker)
{
    uint64_t kept = 0, nearest = NO_DISTANCE;
    for (uint64_t i = 0; i < worker->batch.count; i++) {
        uint64_t index = gs_code_index(worker->codes[i]);
        uint64_t distance = gs_entry_distance(gs_shared_get(propagation->space->entries, index));
        if (distance <= propagation->distance) {
            gs_index_set_remove(&propagation->frontier, index);
            worker->codes[kept++] = worker->codes[i];
        } else {
            nearest = smaller(nearest, distance);
        }
    }
    worker->batch.count = kept;
    note_distance(propagation, nearest);
}

/* The one place that writes other positions' entries. For a child that is bad for the parent,
 * `watch` is the entry of a parent that watches it. Threads need no lock, since in one round all of
 * them write the same entry. Returns whether the parent took the offered entry. */
static inline __attribute__((always_inline)) bool update_parent(Propagation *propagation,
                                                                const GsTier *view, uint64_t index,
                                                                GsEntry offer, bool bad,
                                                                GsEntry watch)
{
    GsEntry entry = gs_shared_get(view, index);
    if (bad) {
        if (entry == watch) {
            gs_index_set_add(&propagation->to_recheck, index);
        }
        return false;
    }
    if (!improves(offer, entry)) {
        return false;
    }
    gs_shared_set(propagation->space->entries, index, offer);
    gs_index_set_add(&propagation->frontier, index);
    return true;
}

/* Leaves in the batch the codes that are due, with their parents. Says whether there are any. */
static bool find_parents(Propagation *propagation, GsWorker *worker)
{
    GsSpace *space = propagation->space;
    keep_due(propagation, worker);
    if (space->workers->run->tracer) {
        gs_narrate_round(space->workers->run->tracer, propagation->distance, propagation->ties,
                         worker->codes, worker->batch.count);
    }
    return worker->batch.count > 0 && !propagation->sweeps &&
           (space->parents ? space->parents(space, worker)
                           : gs_predecessors_list(&propagation->predecessors, worker));
}

static bool is_bad_for(const Propagation *propagation, GsCode parent, bool lost)
{
    return !propagation->ties && lost == parent >> 63;
}

static void update_parents(void *data, GsWorker *worker)
{
    Propagation *propagation = data;
    if (!find_parents(propagation, worker)) {
        return;
    }
    const GsCodeBatch *batch = &worker->batch;
    const GsTier view = *propagation->space->entries;
    const uint32_t tier = propagation->space->tier;
    const GsEntry offer = offer_of(propagation);
    bool offered = false;
    for (uint64_t i = 0, link = 0; i < batch->count; i++) {
        bool lost = gs_shared_get(&view, gs_code_index(batch->codes[i])) % 4 == GS_ENTRY_LOSS;
        GsEntry watch = gs_watch_entry(gs_watch_priority(batch->codes[i]), view.bits);
        for (uint64_t end = batch->ends[i]; link < end; link++) {
            if (link + AHEAD < batch->total && gs_code_tier(batch->links[link + AHEAD]) == tier) {
                gs_tier_prefetch(&view, gs_code_index(batch->links[link + AHEAD]));
            }
            GsCode parent = batch->links[link];
            if (gs_code_tier(parent) == tier) {
                offered |= update_parent(propagation, &view, gs_code_index(parent), offer,
                                         is_bad_for(propagation, parent, lost), watch);
            }
        }
    }
    if (offered) {
        note_distance(propagation, gs_entry_distance(offer));
    }
}

/* An update is one word: the parent's slot, and above it the child's watch entry if the child is
 * bad for that parent. */
static void send_updates(void *data, GsWorker *worker)
{
    Propagation *propagation = data;
    GsWorkers *workers = propagation->space->workers;
    if (!find_parents(propagation, worker)) {
        return;
    }
    const GsCodeBatch batch = worker->batch;
    const GsTier view = *propagation->space->entries;
    const uint32_t tier = propagation->space->tier;
    uint64_t kept = 0;
    for (uint64_t i = 0, link = 0; i < batch.count; i++) {
        bool lost = gs_shared_get(&view, gs_code_index(batch.codes[i])) % 4 == GS_ENTRY_LOSS;
        uint32_t priority = gs_watch_priority(gs_slot_code(workers->share, batch.codes[i]));
        uint64_t watch = gs_watch_entry(priority, view.bits) << GS_INDEX_BITS;
        const uint64_t by_turn[] = {is_bad_for(propagation, 0, lost) ? watch : 0,
                                    is_bad_for(propagation, GS_CODE_AGAIN, lost) ? watch : 0};
        for (uint64_t end = batch.ends[i]; link < end; link++) {
            GsCode parent = batch.links[link];
            batch.links[kept] = gs_code_index(parent) | by_turn[parent >> 63];
            kept += gs_code_tier(parent) == tier;
        }
    }
    gs_sender_scatter(workers, worker, NULL, kept);
}

static void take_updates(void *data, const GsQuestion *question, GsWords *answer)
{
    Propagation *propagation = data;
    const GsTier view = *propagation->space->entries;
    const GsEntry offer = offer_of(propagation);
    const uint64_t *updates = question->words;
    bool offered = false;
    for (uint64_t i = 0, count = question->count; i < count; i++) {
        if (i + AHEAD < count) {
            gs_tier_prefetch(&view, gs_code_index(updates[i + AHEAD]));
        }
        GsEntry watch = updates[i] >> GS_INDEX_BITS;
        offered |=
            update_parent(propagation, &view, gs_code_index(updates[i]), offer, watch != 0, watch);
    }
    if (offered) {
        note_distance(propagation, gs_entry_distance(offer));
    }
}

/* Keeps the codes that this round could change. */
static void keep_unsolved(void *data, GsWorker *worker)
{
    const Propagation *propagation = data;
    GsEntry offer = offer_of(propagation);
    uint64_t kept = 0;
    for (uint64_t i = 0; i < worker->batch.count; i++) {
        GsCode code = worker->codes[i];
        worker->codes[kept] = code;
        kept += improves(offer, gs_shared_get(propagation->space->entries, gs_code_index(code)));
    }
    worker->batch.count = kept;
}

/* Stores an entry. Returns its distance if the position joins the frontier, and else
 * NO_DISTANCE. */
static uint64_t record(Propagation *propagation, GsWorker *worker, GsCode code, GsEntry entry)
{
    GsSpace *space = propagation->space;
    uint64_t index = gs_code_index(code);
    if (entry >> space->entries->bits) {
        propagation->overflowed = true;
        return NO_DISTANCE;
    }
    bool tie = entry % 4 == GS_ENTRY_TIE;
    if (entry == gs_shared_get(space->entries, index) || (tie && !propagation->ties)) {
        return NO_DISTANCE;
    }
    gs_shared_set(space->entries, index, entry);
    if (gs_entry_is_open(entry)) {
        return NO_DISTANCE;
    }
    if (entry == GS_ENTRY_NONE ||
        (!propagation->weak && gs_entry_distance(entry) <= propagation->distance)) {
        space->blame(space, worker, code, "the un-moves of its children leave it out");
    }
    gs_index_set_add(&propagation->frontier, index);
    return gs_entry_distance(entry);
}

static void record_all(void *data, GsWorker *worker, uint64_t inner)
{
    Propagation *propagation = data;
    uint64_t nearest = NO_DISTANCE;
    for (uint64_t i = 0; i < worker->batch.count; i++) {
        nearest = smaller(nearest, record(propagation, worker, worker->codes[i], worker->ends[i]));
    }
    note_distance(propagation, nearest);
}

static void take_to_recheck(void *data, GsWorker *worker)
{
    Propagation *propagation = data;
    for (uint64_t i = 0; i < worker->batch.count; i++) {
        gs_index_set_remove(&propagation->to_recheck, gs_code_index(worker->codes[i]));
    }
    keep_unsolved(propagation, worker);
}

/* All ranks must run the same rounds, with entries of the same width. */
static bool agree_on_round(Propagation *propagation)
{
    GsTally tally = {
        .maxima = {~propagation->nearest, propagation->overflowed, propagation->any_tie}};
    bool ok = gs_cluster_agree(propagation->space->workers->run, &tally);
    propagation->nearest = ~tally.maxima[0];
    propagation->overflowed = tally.maxima[1];
    propagation->any_tie = tally.maxima[2];
    return ok;
}

static bool evaluate_again(Propagation *propagation, GsIndexSet *marks, GsVisitFunc select)
{
    return gs_evaluate(&propagation->evaluator, marks, select, record_all, propagation) &&
           agree_on_round(propagation);
}

bool gs_space_widen(GsSpace *space)
{
    uint32_t bits = space->entries->bits;
    if (bits == 32) {
        return gs_run_fail(space->workers->run, GS_ERROR_LIMIT,
                           "'%s' can last more than a billion plies, which is too long a distance "
                           "for backward induction; ask for the value alone (--weak)",
                           space->workers->rules->game.name);
    }
    return space->resize(space, bits == 2 ? 8 : 2 * bits);
}

static bool run_round(Propagation *propagation)
{
    GsSpace *space = propagation->space;
    propagation->distance = propagation->weak ? ANY_DISTANCE : propagation->nearest;
    propagation->nearest = NO_DISTANCE;
    GsEntry *horizon = propagation->evaluator.horizon;
    horizon[GS_ENTRY_WIN] =
        gs_entry(GS_VALUE_TIE, propagation->ties ? ANY_DISTANCE : propagation->distance);
    horizon[GS_ENTRY_LOSS] = horizon[GS_ENTRY_WIN];
    horizon[GS_ENTRY_TIE] = propagation->ties ? gs_entry(GS_VALUE_TIE, propagation->distance) : 0;

    /* Watch entries depend on the width, so after widening all positions are evaluated again. */
    bool widens = offer_of(propagation) >> space->entries->bits;
    GsHandlers handlers = {.serve = take_updates, .data = propagation};
    if ((widens && !gs_space_widen(space)) ||
        !gs_space_visit(space, &propagation->frontier, update_parents, send_updates, &handlers) ||
        !evaluate_again(propagation, &propagation->to_recheck, take_to_recheck)) {
        return false;
    }
    for (bool sweep = widens || propagation->sweeps; sweep || propagation->overflowed;
         sweep = false) {
        if ((atomic_exchange(&propagation->overflowed, false) && !gs_space_widen(space)) ||
            !evaluate_again(propagation, space->members, keep_unsolved)) {
            return false;
        }
    }
    return true;
}

static bool run_rounds(Propagation *propagation)
{
    GsSpace *space = propagation->space;
    bool ok = gs_index_set_visit(space->members, space->workers, space->tier, fill_frontier,
                                 propagation) &&
              agree_on_round(propagation);
    while (ok && propagation->nearest != NO_DISTANCE) {
        ok = run_round(propagation);
    }
    return ok;
}

bool gs_propagate(GsSpace *space, uint64_t moves)
{
    bool weak = space->workers->run->options.flags & GS_OPTION_WEAK;
    Propagation propagation = {
        .evaluator = {.space = space, .scale = gs_worth_scale(weak)},
        .space = space,
        .weak = weak,
        .nearest = NO_DISTANCE,
    };
    uint64_t size = space->entries->size;
    bool ok = gs_space_index_set(space, &propagation.frontier, size) &&
              gs_space_index_set(space, &propagation.to_recheck, size);
    if (ok && !space->parents) {
        propagation.sweeps =
            gs_cluster_most(space->workers->run, !gs_predecessors_fits(space, moves));
        ok = gs_run_ok(space->workers->run) &&
             (propagation.sweeps || gs_predecessors_build(&propagation.predecessors, space, moves));
    }
    ok = ok && run_rounds(&propagation);
    propagation.ties = true;
    ok = ok && (!propagation.any_tie || run_rounds(&propagation));
    gs_predecessors_clear(&propagation.predecessors);
    gs_index_set_clear(&propagation.frontier);
    gs_index_set_clear(&propagation.to_recheck);
    return ok;
}
