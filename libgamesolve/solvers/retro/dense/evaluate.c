/* Judging a batch of positions by their children's entries.
 *
 * All the links of a batch are prefetched, so that their cache misses overlap; then all are ranked,
 * and only then is the best of each position's taken. In a cluster the entries are sent for
 * instead, and the batch waits in its load's notes until they have come. */
#include "solvers/retro/dense/evaluate.h"

#include "solvers/retro/remote/fetch.h"

#include <glib.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))

typedef struct Session {
    const GsJudge *judge;
    GsVisitFunc select;
    GsVerdictFunc verdict;
    void *data;
    bool first_pass;
    bool wide;             /* an entry that is fetched may need more than a byte */
    const uint64_t *ranks; /* if none does: by the sum of a tag's flags and the entry */
} Session;

/* An open rank has the child's lot in place of an entry. */
static uint64_t open_rank(GsCode child)
{
    return GS_RANK_OPEN | gs_witness_lot(child);
}

/* The rank of a link to this entry, which may not be final if it is `inside` the space. */
ALWAYS_INLINE uint64_t rank_link(const GsJudge *judge, GsCode link, GsEntry entry, bool inside)
{
    uint64_t rank = gs_rank(&judge->scale, entry, link >> 63);
    uint64_t unsolved = inside & (entry > judge->horizon[entry % 4]);
    return rank ^ ((rank ^ open_rank(link)) & -unsolved);
}

/* What a position has before any move is ranked. */
static uint64_t least_rank(GsOutcome outcome)
{
    return outcome == GS_NO_POSITION ? GS_ENTRY_NONE : gs_outcome_entry(outcome);
}

static GsEntry entry_of(uint64_t best, uint32_t bits)
{
    bool open = best - GS_RANK_OPEN < GS_RANK_CLASS(1);
    return open ? gs_witness_entry((uint32_t)best, bits) : gs_rank_entry(best);
}

static void blame_parent(GsSpace *space, GsWorker *worker, GsCode code)
{
    space->blame(space, worker, code,
                 "a move leads to a code that is no position, or is not canonical");
}

/* Says whether any of the batch is left to judge. */
static bool expand(const Session *session, GsWorker *worker)
{
    GsSpace *space = session->judge->space;
    if (session->select) {
        session->select(session->data, worker);
    }
    return worker->batch.count > 0 && space->children(space, worker);
}

static void prefetch_links(const GsJudge *judge, const GsCode *links, uint64_t total)
{
    const GsTier *const *tiers = judge->space->tiers;
    for (uint64_t i = 0; i < total; i++) {
        gs_tier_prefetch(tiers[gs_code_tier(links[i])], gs_code_index(links[i]));
    }
}

/* Replaces each link by its rank. Returns how many are done: fewer than all if one has no entry. */
ALWAYS_INLINE uint64_t rank_links(const GsJudge *judge, GsCode *restrict links, uint64_t total,
                                  bool first_pass, uint64_t *inner)
{
    const GsTier *const *tiers = judge->space->tiers;
    const GsTier *own = judge->space->entries;
    uint64_t inside = 0, i = 0;
    for (; i < total; i++) {
        GsCode link = links[i];
        const GsTier *tier = tiers[gs_code_tier(link)];
        bool stays = tier == own;
        inside += stays;
        if (first_pass && stays) {
            links[i] = open_rank(link);
            continue;
        }
        GsEntry entry = gs_shared_get(tier, gs_code_index(link));
        if (entry == GS_ENTRY_NONE) {
            break;
        }
        links[i] = rank_link(judge, link, entry, !first_pass & stays);
    }
    *inner = inside;
    return i;
}

static void judge_here(void *data, GsWorker *worker)
{
    const Session *session = data;
    const GsJudge *judge = session->judge;
    if (!expand(session, worker)) {
        return;
    }
    uint64_t *ranks = worker->batch.links;
    const uint64_t count = worker->batch.count, total = worker->batch.total;
    const uint32_t bits = judge->space->entries->bits;
    uint64_t inner = 0;
    prefetch_links(judge, ranks, total);
    uint64_t ranked = session->first_pass ? rank_links(judge, ranks, total, true, &inner)
                                          : rank_links(judge, ranks, total, false, &inner);
    for (uint64_t i = 0, link = 0; i < count; i++) {
        uint64_t best = least_rank(worker->outcomes[i]), end = worker->ends[i];
        if (end > ranked) {
            blame_parent(judge->space, worker, worker->codes[i]);
            return;
        }
        for (; link < end; link++) {
            best = MAX(ranks[link], best);
        }
        worker->ends[i] = entry_of(best, bits);
    }
    session->verdict(session->data, worker, inner);
}

/* A position that waits in a load's notes. Each batch begins with one that has instead its number
 * of positions, and of the moves that the first pass found to stay in the space. */
typedef struct Note {
    uint64_t position; /* the slot, and above it the outcome */
    uint64_t best;     /* of the ranks so far */
} Note;

enum { NOTE_WORDS = sizeof(Note) / sizeof(uint64_t) };

/* A link's tag has, from the top: its lot, its position's place in the notes, these flags, and room
 * for an entry of one byte. */
enum { TAG_AGAIN = 1 << 8, TAG_INSIDE = 1 << 9, TAG_PLACE = 1 << 10 };

/* Notes the batch from place `first` on. Keeps the links whose entries are needed, with their tags,
 * and returns how many they are. */
ALWAYS_INLINE uint64_t take_notes(uint32_t own, GsWorker *worker, uint64_t *restrict tags,
                                  Note *restrict notes, uint64_t first, bool first_pass)
{
    GsCode *restrict links = worker->batch.links;
    const uint64_t count = worker->batch.count;
    uint64_t kept = 0, link = 0;
    for (uint64_t i = 0; i < count; i++) {
        uint64_t place = first + 1 + i, best = least_rank(worker->outcomes[i]);
        for (uint64_t end = worker->ends[i]; link < end; link++) {
            GsCode child = links[link];
            uint64_t stays = gs_code_tier(child) == own;
            uint64_t tag = place * TAG_PLACE + (child >> 63) * TAG_AGAIN;
            if (!first_pass) {
                tags[link] = (uint64_t)gs_witness_lot(child) << 32 | tag | stays * TAG_INSIDE;
                continue;
            }
            best = MAX(open_rank(child) & -stays, best);
            links[kept] = child;
            tags[kept] = tag;
            kept += 1 - stays;
        }
        notes[place] = (Note){gs_code(worker->outcomes[i], gs_code_index(worker->codes[i])), best};
    }
    kept = first_pass ? kept : link;
    notes[first] = (Note){count, link - kept};
    return kept;
}

static void send_for_entries(void *data, GsWorker *worker)
{
    const Session *session = data;
    const GsSpace *space = session->judge->space;
    GsLoad *load = expand(session, worker) ? gs_courier_load(space->crew, worker) : NULL;
    uint64_t *tags = load ? gs_courier_tags(space->crew, worker) : NULL;
    uint64_t words = NOTE_WORDS * (worker->batch.count + 1);
    if (!tags || !gs_words_reserve(space->crew->run, &load->notes, load->notes.count + words)) {
        return;
    }
    Note *notes = (Note *)load->notes.items;
    uint64_t first = load->notes.count / NOTE_WORDS;
    uint64_t kept = session->first_pass
                        ? take_notes(space->tier, worker, tags, notes, first, true)
                        : take_notes(space->tier, worker, tags, notes, first, false);
    load->notes.count += words;
    load->weight += words;
    gs_courier_deal(space->crew, worker, tags, kept);
}

static void give_entries(void *data, const GsQuestion *question, GsWords *answer)
{
    const Session *session = data;
    const GsSpace *space = session->judge->space;
    gs_fetch_serve(space->crew->run, space->tiers, session->wide, question, answer);
}

/* As rank_link(), but with no lot. */
ALWAYS_INLINE uint64_t rank_tag(const GsJudge *judge, uint64_t tag, GsEntry entry)
{
    return rank_link(judge, tag & TAG_AGAIN ? GS_CODE_AGAIN : 0, entry, tag & TAG_INSIDE);
}

/* Ranks the links of a parcel that is back. Returns the note of one with no entry, or NULL. */
ALWAYS_INLINE const Note *rank_answers(const Session *session, const GsParcel *parcel,
                                       Note *restrict notes, bool first_pass, bool wide)
{
    const uint64_t *tags = parcel->tags.items, *ranks = session->ranks;
    const void *entries = parcel->answer.items;
    for (uint64_t i = 0, count = parcel->tags.count; i < count; i++) {
        GsEntry entry = wide ? ((const uint32_t *)entries)[i] : ((const uint8_t *)entries)[i];
        uint64_t tag = tags[i];
        Note *note = &notes[(uint32_t)tag / TAG_PLACE];
        if (entry == GS_ENTRY_NONE) {
            return note;
        }
        uint64_t rank =
            wide ? rank_tag(session->judge, tag, entry) : ranks[tag % TAG_PLACE + entry];
        rank |= tag >> 32 & -(uint64_t)(!first_pass & (rank == GS_RANK_OPEN));
        note->best = MAX(rank, note->best);
    }
    return NULL;
}

static void judge_fetched(void *data, GsWorker *worker, GsLoad *load)
{
    const Session *session = data;
    GsSpace *space = session->judge->space;
    Note *notes = (Note *)load->notes.items;
    for (uint64_t owner = 0; owner < load->parcel_count; owner++) {
        const GsParcel *parcel = &load->parcels[owner];
        const Note *wrong = session->wide ? rank_answers(session, parcel, notes, false, true)
                            : session->first_pass
                                ? rank_answers(session, parcel, notes, true, false)
                                : rank_answers(session, parcel, notes, false, false);
        if (wrong) {
            blame_parent(space, worker, gs_code(space->tier, gs_code_index(wrong->position)));
            return;
        }
    }
    const Note *end = notes + load->notes.count / NOTE_WORDS;
    const uint32_t bits = space->entries->bits, own = space->tier;
    while (notes < end && gs_run_ok(space->crew->run)) {
        const Note head = *notes++;
        worker->batch.count = head.position;
        for (uint64_t i = 0; i < head.position; i++, notes++) {
            worker->codes[i] = gs_code(own, gs_code_index(notes->position));
            worker->outcomes[i] = (uint8_t)gs_code_tier(notes->position);
            worker->ends[i] = entry_of(notes->best, bits);
        }
        session->verdict(session->data, worker, head.best);
    }
}

bool gs_judge(const GsJudge *judge, GsMarks *marks, GsVisitFunc select, GsVerdictFunc verdict,
              void *data)
{
    GsSpace *space = judge->space;
    bool first_pass = judge->horizon[GS_ENTRY_WIN] == 0;
    bool wide = space->child_bits > 8 || (!first_pass && space->entries->bits > 8);
    uint64_t ranks[TAG_PLACE];
    for (uint64_t sum = 0; space->crew->run->cluster && sum < TAG_PLACE; sum++) {
        ranks[sum] = rank_tag(judge, sum, sum % TAG_AGAIN);
    }
    Session session = {judge, select, verdict, data, first_pass, wide, ranks};
    GsErrand errand = {.serve = give_entries, .finish = judge_fetched, .data = &session};
    return gs_space_visit(space, marks, judge_here, send_for_entries, &errand);
}
