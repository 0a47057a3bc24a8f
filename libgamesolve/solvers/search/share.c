/* Every walk starts at the root and claims the nodes on its path. A walk that meets a claimed child
 * either follows it down or takes the next one, which is wasted work if the claimed one cuts off.
 *
 * How many moves have failed at a node says little about that (it is all that Weill's ABDADA, 1996,
 * goes by). The whole path below says much more: where one player keeps needing later moves and the
 * other does not, the first is losing. So a claim carries that evidence, as a node's *doubt*, and
 * walks part only where it is high. They look again as it changes, and lose little by turning back,
 * since what they have proved is in the cache.
 *
 * Invariant: claims only order the moves, so any may be lost or out of date. */
#include "solvers/search/share.h"

enum {
    SHARED_PLIES = 64, /* threads coordinate this near the root */
    SHARED_MOVES = 64, /* and over so many of a node's next moves */
    LEAST_WORK = 80,   /* a smaller subtree is likely to end before another walk could help */
    DOUBT_BITS = 8,
    DOUBT_MASK = (1 << DOUBT_BITS) - 1,
    MOST_DOUBT = DOUBT_MASK / 2,
};

/* On the scale of doubt, as measured on Connect Four. */
enum {
    SECOND_MOVE = 16,
    LATER_MOVE = 23,
    FADING = 13,  /* sixteenths of a child's doubt that count for its parent */
    CAUTION = 40, /* over the number of threads, the doubt at which they part */
    LOYALTY = 12, /* how far it must fall from there before one turns back */
};

/* The more threads there are, the less an idle one has to lose by a guess. */
static int parting_doubt(const GsWalk *walk)
{
    return CAUTION / (int)walk->caller->run->options.threads;
}

static _Atomic uint64_t *claim_on(const GsWalk *walk, const GsRecord *record)
{
    return &walk->commons->claims[record->hash % GS_CLAIM_SLOTS];
}

/* The doubt of a node that has got as far as this child, given the child's own. */
static int doubt_above(const GsRecord *child, int below)
{
    int32_t ordinal = gs_record_ordinal(child);
    int inherited = (child->child.turn == GS_TURN_AGAIN ? below : -below) * FADING / 16;
    int doubt = (ordinal > 1 ? LATER_MOVE : ordinal * SECOND_MOVE) + inherited;
    return doubt < MOST_DOUBT ? doubt : MOST_DOUBT;
}

/* Whether some walk is inside a child, and if so the doubt that this casts on its parent. */
static bool is_claimed(const GsWalk *walk, const GsRecord *child, int *doubt)
{
    uint64_t claim = atomic_load_explicit(claim_on(walk, child), memory_order_relaxed);
    *doubt = doubt_above(child, (int)(claim & DOUBT_MASK) - MOST_DOUBT);
    return (claim ^ child->hash) >> DOUBT_BITS == 0;
}

/* The first of the moves left that is not better left to another walk, or else the first of all. */
static uint64_t choose(const GsWalk *walk, const GsFrame *frame)
{
    for (uint64_t turn = frame->next; turn < frame->end && turn < frame->next + SHARED_MOVES;
         turn++) {
        int doubt = 0;
        if (!is_claimed(walk, gs_record_in_turn(walk, turn), &doubt) ||
            doubt < parting_doubt(walk)) {
            return turn;
        }
    }
    return frame->next;
}

void gs_share_pick(GsWalk *walk, const GsFrame *frame)
{
    uint64_t *next = walk->stack + frame->next;
    uint64_t skipped = choose(walk, frame) - frame->next;
    uint64_t place = next[skipped];
    memmove(next + 1, next, skipped * sizeof *next);
    *next = place;
}

/* Returns the move being tried to its place among those left. */
static void put_back(GsWalk *walk, GsFrame *frame)
{
    uint64_t turn = --frame->next;
    uint64_t place = walk->stack[turn];
    int32_t ordinal = gs_record_ordinal(gs_record_in_turn(walk, turn));
    for (; turn + 1 < frame->end && gs_record_ordinal(gs_record_in_turn(walk, turn + 1)) < ordinal;
         turn++) {
        walk->stack[turn] = walk->stack[turn + 1];
    }
    walk->stack[turn] = place;
}

/* Whether a move that was left to another walk now looks like cutting off. */
static bool should_rejoin(const GsWalk *walk, const GsFrame *frame)
{
    int32_t ordinal = gs_record_ordinal(gs_record_in_turn(walk, frame->next - 1));
    for (uint64_t turn = frame->next;
         turn < frame->end && gs_record_ordinal(gs_record_in_turn(walk, turn)) < ordinal; turn++) {
        int doubt = 0;
        if (is_claimed(walk, gs_record_in_turn(walk, turn), &doubt) &&
            doubt < parting_doubt(walk) - LOYALTY) {
            return true;
        }
    }
    return false;
}

/* Whether the move being tried is better left to the walk that has claimed it. */
static bool should_part(const GsWalk *walk, const GsFrame *frame)
{
    int doubt = 0;
    return !frame[1].claimed && frame->next < frame->end &&
           is_claimed(walk, gs_record_in_turn(walk, frame->next - 1), &doubt) &&
           doubt >= parting_doubt(walk) &&
           !is_claimed(walk, gs_record_in_turn(walk, choose(walk, frame)), &doubt);
}

void gs_share_release(GsWalk *walk, const GsFrame *frame)
{
    atomic_store_explicit(claim_on(walk, gs_record_at(walk, frame->self)), 0, memory_order_relaxed);
}

void gs_share_unwind(GsWalk *walk, uint64_t depth)
{
    while (walk->depth > depth) {
        gs_share_pop(walk);
    }
}

/* The first walk to claim a node keeps its doubt up to date. */
static void publish(GsWalk *walk)
{
    int doubt = 0;
    for (uint64_t ply = walk->depth < SHARED_PLIES ? walk->depth : SHARED_PLIES; ply-- > 2;) {
        GsFrame *frame = &walk->frames[ply - 1];
        doubt = doubt_above(gs_record_in_turn(walk, frame->next - 1), doubt);
        if (walk->work - frame->began < LEAST_WORK) {
            continue;
        }
        const GsRecord *record = gs_record_at(walk, frame->self);
        uint64_t claim = record->hash >> DOUBT_BITS << DOUBT_BITS | (uint64_t)(doubt + MOST_DOUBT);
        uint64_t before = atomic_load_explicit(claim_on(walk, record), memory_order_relaxed);
        frame->claimed |= (before ^ claim) >> DOUBT_BITS != 0;
        if (frame->claimed && before != claim) {
            atomic_store_explicit(claim_on(walk, record), claim, memory_order_relaxed);
        }
    }
}

/* Claims go by keys, which a node that was expected to be small may lack. */
static void watch(GsWalk *walk, GsFrame *frame)
{
    frame->watched = true;
    for (uint64_t turn = frame->first; turn < frame->end && walk->frugal; turn++) {
        if (!gs_record_in_turn(walk, turn)->keyed) {
            gs_record_identify(walk, gs_record_in_turn(walk, turn), GS_KEY_FULL);
        }
    }
}

/* Walks learn somewhat different orders. If another has begun with a different move, that one takes
 * the place of the move being tried. */
static bool adopt_order(GsWalk *walk, GsFrame *frame)
{
    int doubt = 0;
    GsRecord *own = gs_record_in_turn(walk, frame->next - 1);
    if ((frame->flags & GS_NODE_ORDERED) || is_claimed(walk, own, &doubt)) {
        return false;
    }
    for (uint64_t turn = frame->next; turn < frame->end && turn < frame->next + SHARED_MOVES;
         turn++) {
        GsRecord *other = gs_record_in_turn(walk, turn);
        if (is_claimed(walk, other, &doubt)) {
            int32_t ordinal = gs_record_ordinal(own);
            own->child.priority = gs_record_ordinal(other);
            other->child.priority = ordinal;
            uint64_t place = walk->stack[turn];
            walk->stack[turn] = walk->stack[frame->next - 1];
            walk->stack[frame->next - 1] = place;
            return true;
        }
    }
    return false;
}

void gs_share_review(GsWalk *walk)
{
    if (walk->experiment.depth) {
        return;
    }
    for (uint64_t ply = 0; ply < walk->depth && ply < SHARED_PLIES; ply++) {
        GsFrame *frame = &walk->frames[ply];
        GsBounds known;
        bool fresh = !frame->watched;
        if (fresh) {
            watch(walk, frame);
        }
        if (gs_record_probe(walk, gs_record_at(walk, frame->self), &known) &&
            gs_bounds_settle(known, frame->target)) {
            gs_share_unwind(walk, ply + 1);
            frame->bounds = gs_bounds_meet(frame->bounds, known);
            frame->rest = GS_SCORE_MAX;
            frame->next = frame->end;
        } else if (ply + 1 < walk->depth &&
                   ((fresh && adopt_order(walk, frame)) || should_rejoin(walk, frame) ||
                    should_part(walk, frame))) {
            gs_share_unwind(walk, ply + 1);
            put_back(walk, frame);
        }
    }
    publish(walk);
}
