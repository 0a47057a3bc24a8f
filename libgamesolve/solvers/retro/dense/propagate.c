/* Spreads results backwards along the moves inside a space, in order of distance.
 *
 * Invariant: after the round for distance d, each win and loss of at most d plies is final and has
 * been shown to its parents. An entry of greater distance is pending: its value is right, and only
 * a win can still get shorter. A child that is good for its parent makes that a win at once. A bad
 * child matters only if it is the parent's witness (judge.h): the parent is then judged again, and
 * is lost or names another. So no counter is kept, and un-moves may repeat, as symmetry makes them
 * do. Ties then spread in the same way over what is left. What stays open is drawn.
 *
 * Cost: each solved position is un-moved once, and one with k moves that is not won is judged about
 * ln k times. With no un-moves and no room to record them, each round sweeps all unsolved ones.
 *
 * Retrograde analysis: Thompson, "Retrograde analysis of certain endgames" (1986). */
#include "solvers/retro/dense/propagate.h"

#include "solvers/retro/dense/evaluate.h"
#include "solvers/retro/dense/predecessors.h"
#include "solvers/retro/round_trace.h"

#define NO_DISTANCE UINT64_MAX
#define ANY_DISTANCE ((uint64_t)1 << 32)

enum { AHEAD = 16 };

typedef struct Spread {
    GsJudge judge;
    GsSpace *space;
    GsReverse reverse;
    bool weak, sweeps;
    bool ties;                /* wins and losses are done, and ties are spreading */
    uint64_t distance;        /* of this round */
    GsMarks pending;          /* solved, and not yet shown to the parents */
    GsMarks doubtful;         /* to be judged again */
    _Atomic uint64_t nearest; /* no pending position has a smaller distance */
    _Atomic bool overflowed, any_tie;
} Spread;

static void note_distance(Spread *spread, uint64_t distance)
{
    uint64_t nearest = spread->nearest;
    while (distance < nearest &&
           !atomic_compare_exchange_weak(&spread->nearest, &nearest, distance)) {
    }
}

static uint64_t smaller(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static void find_pending(void *data, GsWorker *worker)
{
    Spread *spread = data;
    uint64_t nearest = NO_DISTANCE;
    bool any_tie = false;
    for (uint64_t i = 0; i < worker->batch.count; i++) {
        uint64_t index = gs_code_index(worker->codes[i]);
        GsEntry entry = gs_shared_get(spread->space->entries, index);
        bool tie = entry % 4 == GS_ENTRY_TIE;
        any_tie |= tie;
        if (entry % 4 != 0 && tie == spread->ties) {
            gs_marks_add(&spread->pending, index);
            nearest = smaller(nearest, gs_entry_distance(entry));
        }
    }
    note_distance(spread, nearest);
    if (any_tie) {
        spread->any_tie = true;
    }
}

/* The win or tie that this round can give a position. */
static GsEntry offer_of(const Spread *spread)
{
    return gs_entry(spread->ties ? GS_VALUE_TIE : GS_VALUE_WIN,
                    spread->weak ? 0 : spread->distance + 1);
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
static void keep_due(Spread *spread, GsWorker *worker)
{
    uint64_t kept = 0, nearest = NO_DISTANCE;
    for (uint64_t i = 0; i < worker->batch.count; i++) {
        uint64_t index = gs_code_index(worker->codes[i]);
        uint64_t distance = gs_entry_distance(gs_shared_get(spread->space->entries, index));
        if (distance <= spread->distance) {
            gs_marks_remove(&spread->pending, index);
            worker->codes[kept++] = worker->codes[i];
        } else {
            nearest = smaller(nearest, distance);
        }
    }
    worker->batch.count = kept;
    note_distance(spread, nearest);
}

/* The one place that writes other positions' entries. A child that is bad for the parent gives its
 * `witness` entry. Threads need no lock: in a round, all of them write the same entry. Returns
 * whether the offer was taken. */
static inline __attribute__((always_inline)) bool update_parent(Spread *spread, const GsTier *view,
                                                                uint64_t index, GsEntry offer,
                                                                bool bad, GsEntry witness)
{
    GsEntry entry = gs_shared_get(view, index);
    if (bad) {
        if (entry == witness) {
            gs_marks_add(&spread->doubtful, index);
        }
        return false;
    }
    if (!improves(offer, entry)) {
        return false;
    }
    gs_shared_set(spread->space->entries, index, offer);
    gs_marks_add(&spread->pending, index);
    return true;
}

/* Leaves in the batch the codes that are due, with their parents. Says whether there are any. */
static bool find_parents(Spread *spread, GsWorker *worker)
{
    GsSpace *space = spread->space;
    keep_due(spread, worker);
    if (space->crew->run->tracer) {
        gs_narrate_round(space->crew->run->tracer, spread->distance, spread->ties, worker->codes,
                         worker->batch.count);
    }
    return worker->batch.count > 0 && !spread->sweeps &&
           (space->parents ? space->parents(space, worker)
                           : gs_reverse_parents(&spread->reverse, worker));
}

static bool is_bad_for(const Spread *spread, GsCode parent, bool lost)
{
    return !spread->ties && lost == parent >> 63;
}

static void show_to_parents(void *data, GsWorker *worker)
{
    Spread *spread = data;
    if (!find_parents(spread, worker)) {
        return;
    }
    const GsCodeBatch *batch = &worker->batch;
    const GsTier view = *spread->space->entries;
    const uint32_t tier = spread->space->tier;
    const GsEntry offer = offer_of(spread);
    bool offered = false;
    for (uint64_t i = 0, link = 0; i < batch->count; i++) {
        bool lost = gs_shared_get(&view, gs_code_index(batch->codes[i])) % 4 == GS_ENTRY_LOSS;
        GsEntry witness = gs_witness_entry(gs_witness_lot(batch->codes[i]), view.bits);
        for (uint64_t end = batch->ends[i]; link < end; link++) {
            if (link + AHEAD < batch->total && gs_code_tier(batch->links[link + AHEAD]) == tier) {
                gs_tier_prefetch(&view, gs_code_index(batch->links[link + AHEAD]));
            }
            GsCode parent = batch->links[link];
            if (gs_code_tier(parent) == tier) {
                offered |= update_parent(spread, &view, gs_code_index(parent), offer,
                                         is_bad_for(spread, parent, lost), witness);
            }
        }
    }
    if (offered) {
        note_distance(spread, gs_entry_distance(offer));
    }
}

/* An update is the parent's slot, and above it the child's witness entry if that is bad for it. */
static void send_updates(void *data, GsWorker *worker)
{
    Spread *spread = data;
    GsCrew *crew = spread->space->crew;
    if (!find_parents(spread, worker)) {
        return;
    }
    const GsCodeBatch batch = worker->batch;
    const GsTier view = *spread->space->entries;
    const uint32_t tier = spread->space->tier;
    uint64_t kept = 0;
    for (uint64_t i = 0, link = 0; i < batch.count; i++) {
        bool lost = gs_shared_get(&view, gs_code_index(batch.codes[i])) % 4 == GS_ENTRY_LOSS;
        uint32_t lot = gs_witness_lot(gs_slot_code(crew->share, batch.codes[i]));
        uint64_t witness = gs_witness_entry(lot, view.bits) << GS_INDEX_BITS;
        const uint64_t by_turn[] = {is_bad_for(spread, 0, lost) ? witness : 0,
                                    is_bad_for(spread, GS_CODE_AGAIN, lost) ? witness : 0};
        for (uint64_t end = batch.ends[i]; link < end; link++) {
            GsCode parent = batch.links[link];
            batch.links[kept] = gs_code_index(parent) | by_turn[parent >> 63];
            kept += gs_code_tier(parent) == tier;
        }
    }
    gs_courier_deal(crew, worker, NULL, kept);
}

static void take_updates(void *data, const GsQuestion *question, GsWords *answer)
{
    Spread *spread = data;
    const GsTier view = *spread->space->entries;
    const GsEntry offer = offer_of(spread);
    const uint64_t *updates = question->words;
    bool offered = false;
    for (uint64_t i = 0, count = question->count; i < count; i++) {
        if (i + AHEAD < count) {
            gs_tier_prefetch(&view, gs_code_index(updates[i + AHEAD]));
        }
        GsEntry witness = updates[i] >> GS_INDEX_BITS;
        offered |=
            update_parent(spread, &view, gs_code_index(updates[i]), offer, witness != 0, witness);
    }
    if (offered) {
        note_distance(spread, gs_entry_distance(offer));
    }
}

/* Keeps the codes that this round could change. */
static void keep_unsolved(void *data, GsWorker *worker)
{
    const Spread *spread = data;
    GsEntry offer = offer_of(spread);
    uint64_t kept = 0;
    for (uint64_t i = 0; i < worker->batch.count; i++) {
        GsCode code = worker->codes[i];
        worker->codes[kept] = code;
        kept += improves(offer, gs_shared_get(spread->space->entries, gs_code_index(code)));
    }
    worker->batch.count = kept;
}

/* Returns the distance of an entry that becomes pending. */
static uint64_t record(Spread *spread, GsWorker *worker, GsCode code, GsEntry entry)
{
    GsSpace *space = spread->space;
    uint64_t index = gs_code_index(code);
    if (entry >> space->entries->bits) {
        spread->overflowed = true;
        return NO_DISTANCE;
    }
    bool tie = entry % 4 == GS_ENTRY_TIE;
    if (entry == gs_shared_get(space->entries, index) || (tie && !spread->ties)) {
        return NO_DISTANCE;
    }
    gs_shared_set(space->entries, index, entry);
    if (gs_entry_is_open(entry)) {
        return NO_DISTANCE;
    }
    if (entry == GS_ENTRY_NONE || (!spread->weak && gs_entry_distance(entry) <= spread->distance)) {
        space->blame(space, worker, code, "the un-moves of its children leave it out");
    }
    gs_marks_add(&spread->pending, index);
    return gs_entry_distance(entry);
}

static void record_all(void *data, GsWorker *worker, uint64_t inner)
{
    Spread *spread = data;
    uint64_t nearest = NO_DISTANCE;
    for (uint64_t i = 0; i < worker->batch.count; i++) {
        nearest = smaller(nearest, record(spread, worker, worker->codes[i], worker->ends[i]));
    }
    note_distance(spread, nearest);
}

static void take_doubtful(void *data, GsWorker *worker)
{
    Spread *spread = data;
    for (uint64_t i = 0; i < worker->batch.count; i++) {
        gs_marks_remove(&spread->doubtful, gs_code_index(worker->codes[i]));
    }
    keep_unsolved(spread, worker);
}

/* All ranks must play the same rounds, with entries of the same width. */
static bool share_findings(Spread *spread)
{
    GsTally tally = {.maxima = {~spread->nearest, spread->overflowed, spread->any_tie}};
    bool ok = gs_cluster_agree(spread->space->crew->run, &tally);
    spread->nearest = ~tally.maxima[0];
    spread->overflowed = tally.maxima[1];
    spread->any_tie = tally.maxima[2];
    return ok;
}

static bool judge_again(Spread *spread, GsMarks *marks, GsVisitFunc select)
{
    return gs_judge(&spread->judge, marks, select, record_all, spread) && share_findings(spread);
}

bool gs_space_widen(GsSpace *space)
{
    uint32_t bits = space->entries->bits;
    if (bits == 32) {
        return gs_run_fail(space->crew->run, GS_ERROR_LIMIT,
                           "'%s' can last more than a billion plies, which is too long a distance "
                           "for backward induction; ask for the value alone (--weak)",
                           space->crew->rules->game.name);
    }
    return space->resize(space, bits == 2 ? 8 : 2 * bits);
}

static bool play_round(Spread *spread)
{
    GsSpace *space = spread->space;
    spread->distance = spread->weak ? ANY_DISTANCE : spread->nearest;
    spread->nearest = NO_DISTANCE;
    GsEntry *horizon = spread->judge.horizon;
    horizon[GS_ENTRY_WIN] = gs_entry(GS_VALUE_TIE, spread->ties ? ANY_DISTANCE : spread->distance);
    horizon[GS_ENTRY_LOSS] = horizon[GS_ENTRY_WIN];
    horizon[GS_ENTRY_TIE] = spread->ties ? gs_entry(GS_VALUE_TIE, spread->distance) : 0;

    /* Wider entries name their witnesses differently, so all are judged again. */
    bool widens = offer_of(spread) >> space->entries->bits;
    GsErrand showing = {.serve = take_updates, .data = spread};
    if ((widens && !gs_space_widen(space)) ||
        !gs_space_visit(space, &spread->pending, show_to_parents, send_updates, &showing) ||
        !judge_again(spread, &spread->doubtful, take_doubtful)) {
        return false;
    }
    for (bool sweep = widens || spread->sweeps; sweep || spread->overflowed; sweep = false) {
        if ((atomic_exchange(&spread->overflowed, false) && !gs_space_widen(space)) ||
            !judge_again(spread, space->members, keep_unsolved)) {
            return false;
        }
    }
    return true;
}

static bool play_rounds(Spread *spread)
{
    GsSpace *space = spread->space;
    bool ok = gs_marks_visit(space->members, space->crew, space->tier, find_pending, spread) &&
              share_findings(spread);
    while (ok && spread->nearest != NO_DISTANCE) {
        ok = play_round(spread);
    }
    return ok;
}

bool gs_spread(GsSpace *space, uint64_t moves)
{
    bool weak = space->crew->run->options.flags & GS_OPTION_WEAK;
    Spread spread = {
        .judge = {.space = space, .scale = gs_scale(weak)},
        .space = space,
        .weak = weak,
        .nearest = NO_DISTANCE,
    };
    uint64_t size = space->entries->size;
    bool ok = gs_space_marks(space, &spread.pending, size) &&
              gs_space_marks(space, &spread.doubtful, size);
    if (ok && !space->parents) {
        spread.sweeps = gs_cluster_most(space->crew->run, !gs_reverse_fits(space, moves));
        ok = gs_run_ok(space->crew->run) &&
             (spread.sweeps || gs_reverse_build(&spread.reverse, space, moves));
    }
    ok = ok && play_rounds(&spread);
    spread.ties = true;
    ok = ok && (!spread.any_tie || play_rounds(&spread));
    gs_reverse_clear(&spread.reverse);
    gs_marks_clear(&spread.pending);
    gs_marks_clear(&spread.doubtful);
    return ok;
}
