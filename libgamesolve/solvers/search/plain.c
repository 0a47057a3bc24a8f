/* Expanding a node by the required hooks. A child needs no record if the game is over there, if the
 * `bounds` hint settles it, or if a reply that has lately ended the game does so again. */
#include "solvers/search/plain.h"

enum {
    MOVES_PER_TICK = 4096,
    LIKELY_ENDING = 40, /* of 255: a reply with this rate is tried at once */
    NODES_REPAID = 8,   /* by one at which the replies told moves apart */
    MOST_CREDIT = 1024,
    NODES_PER_RETRIAL = 64,
};

void gs_plain_refuse_points(GsCaller *caller)
{
    gs_run_fail(caller->run, GS_ERROR_UNSUPPORTED,
                "a move of '%s' scores more points than search can count; give the points in "
                "larger units",
                caller->game->name);
}

uint32_t gs_plain_list(GsWalk *walk, GsFrame *frame)
{
    const GsRecord *self = gs_record_at(walk, frame->self);
    frame->bounds = GS_NO_BOUNDS;
    if (walk->depth == 1) { /* any other node's parent has asked this */
        frame->bounds = gs_plain_bounds(walk->caller, self->words, walk->scored);
        if (gs_bounds_settle(frame->bounds, frame->target)) {
            return 0;
        }
    }
    uint32_t count = self->list ? self->replies : gs_call_moves(walk->caller, self->words);
    if (!walk->scored) {
        GsBounds moving = {gs_loss_in(1), gs_win_in(1)};
        frame->bounds =
            count ? gs_bounds_meet(frame->bounds, moving) : gs_bounds_exact(gs_loss_in(0));
    }
    return count;
}

/* Raises a child's lower bound if one of its likely replies ends the game. `spare` is room for a
 * position. */
static inline void try_endings(GsWalk *walk, const GsRecord *record, uint8_t side, GsScore target,
                               GsBounds *bounds, uint64_t *spare)
{
    const GsMove *replies = (const uint64_t *)record + record->list;
    for (uint32_t i = 0; i < record->replies; i++) {
        if (walk->endings[side][gs_order_move_slot(replies[i], false)] < LIKELY_ENDING) {
            continue;
        }
        GsChild head;
        gs_plain_play(walk->caller, record->words, replies[i], &head, spare, false);
        GsScore worth =
            gs_move_worth(&head, gs_plain_bounds(walk->caller, spare, false), false).lower;
        walk->work++;
        gs_plain_note_ending(walk, side, replies[i], worth >= target);
        if (worth >= target) {
            bounds->lower = worth;
            return;
        }
    }
}

/* Whether to count each child's replies. That is free if all the children will be searched, since
 * their lists are kept. Otherwise it goes on while it tells moves apart, and is tried now and then.
 */
static inline bool should_count_replies(GsWalk *walk, const GsFrame *frame, uint32_t count)
{
    /* A scored game is played to its end, so there the replies matter even in small subtrees. */
    bool repays = !frame->hopeful || walk->scored ||
                  gs_walk_expects(walk, true, walk->depth - 1, GS_REPAYS_REPLIES);
    return repays && count > 1 && walk->depth < walk->horizon &&
           (walk->replies_credit > 0 || walk->nodes % NODES_PER_RETRIAL == 0);
}

GS_TEMPLATE bool expand(GsWalk *walk, GsFrame *frame, uint32_t count, bool scored)
{
    GsCaller *caller = walk->caller;
    uint64_t stride = walk->record_words;
    bool counting = should_count_replies(walk, frame, count);
    uint64_t room = counting && count <= GS_LISTED_MOVES ? GS_LISTED_MOVES : 0;
    /* The records, room to order them, a spare position, and the lists of replies. */
    frame->first = frame->base + count * stride;
    uint64_t lists = frame->first + 2 * (uint64_t)count + caller->words;
    if (!gs_walk_reserve(walk, lists + count * room)) {
        return false;
    }
    const GsRecord *self = gs_record_at(walk, frame->self);
    const GsMove *moves = self->list ? (const uint64_t *)self + self->list : caller->moves;
    uint64_t *list = walk->stack + lists;
    uint64_t *spare = list - caller->words;
    GsRecord *record = gs_record_at(walk, frame->base);
    bool keyed = gs_walk_expects(walk, !frame->hopeful, walk->depth,
                                 frame->hopeful ? GS_REPAYS_EARLY_LOOK_UP : GS_REPAYS_LOOK_UP);
    GsKeying keying = gs_walk_keying(walk, !frame->hopeful, walk->depth);
    bool may_end = !scored && walk->frugal;
    GsScore target = frame->target;
    uint32_t kept = 0, made = 0, last_replies = 0;
    bool told_apart = false;
    while (made < count) {
        GsMove move = moves[made++];
        if (made % MOVES_PER_TICK == 0 && !gs_run_tick(caller->run, 0)) {
            return false;
        }
        gs_plain_play(caller, self->words, move, &record->child, record->words, scored);
        GsScore child_target = gs_child_target(&record->child, target, scored);
        GsBounds bounds = gs_plain_bounds(caller, record->words, scored);
        bool ended = gs_bounds_settle(bounds, child_target);
        record->replies = record->list = 0;
        if (!ended && counting) {
            uint64_t replies = gs_plain_moves(caller, record->words, list, room, scored);
            record->replies = replies < GS_MAX_MOVES ? (uint32_t)replies : GS_MAX_MOVES;
            record->list = replies <= room ? (uint32_t)(list - (uint64_t *)record) : 0;
            told_apart |= kept && record->replies != last_replies;
            if (replies == 0) {
                bounds = gs_bounds_exact(scored ? 0 : gs_loss_in(0));
            } else if (may_end && record->list && walk->has_endings) {
                uint8_t side = frame->side ^ (record->child.turn == GS_TURN_PASSES);
                try_endings(walk, record, side, child_target, &bounds, spare);
            }
        }
        if (gs_bounds_settle(bounds, child_target)) {
            gs_frame_absorb(frame, gs_move_worth(&record->child, bounds, scored));
            told_apart |= !ended;
            bool cut_off = frame->bounds.lower >= target;
            if (may_end) {
                gs_plain_note_ending(walk, frame->side, move, ended && cut_off);
            }
            if (cut_off) {
                kept = 0;
                break;
            }
            continue;
        }
        if (may_end) {
            gs_plain_note_ending(walk, frame->side, move, false);
        }
        record->keyed = false;
        record->hint = 0;
        if (keyed) {
            gs_record_identify(walk, record, keying);
        }
        last_replies = record->replies;
        list += record->list ? record->replies : 0;
        record = (GsRecord *)((uint64_t *)record + stride);
        kept++;
    }
    for (uint32_t i = 0; caller->game->priority && kept > 1 && i < kept; i++) {
        record = gs_record_at(walk, frame->base + i * stride);
        record->hint = caller->game->priority(&caller->context, self->words, record->child.move);
    }
    if (counting) {
        int32_t credit = walk->replies_credit + (told_apart ? NODES_REPAID : -1);
        walk->replies_credit =
            (int32_t)gs_score_max(-NODES_REPAID, gs_score_min(credit, MOST_CREDIT));
    }
    walk->work += made;
    frame->count = kept;
    frame->top = (uint64_t)(list - walk->stack);
    return gs_run_ok(caller->run);
}

bool gs_plain_expand(GsWalk *walk, GsFrame *frame, uint32_t count)
{
    return walk->scored ? expand(walk, frame, count, true) : expand(walk, frame, count, false);
}
