/* Breadth-first search from both ends (Pohl 1971).
 *
 * While the two balls share no position, a solution is longer than the sum of their radii. One ball
 * grows by a whole level at a time, so the first position found in both is on a shortest solution.
 * If either stops growing, there is none. Cost: about 35 bytes a position, besides its own. */
#include "solvers/path/meet.h"

#include <glib.h>

enum { BATCH = 32, BATCH_WORDS = 1 << 12 };

typedef struct Search {
    GsMeeting *meeting;
    GsQuest *quest;
    GsCaller *caller;
    GsPositions neighbours;
} Search;

static void clear_ball(GsBall *ball)
{
    gs_trail_clear(&ball->trail);
    ball->radius = ball->expanded = ball->rim_end = 0;
}

void gs_meeting_clear(GsMeeting *meeting)
{
    clear_ball(&meeting->ahead);
    clear_ball(&meeting->behind);
    *meeting = (GsMeeting){0};
}

static bool add_goals(GsBall *ball, GsCaller *caller)
{
    uint64_t *goal = caller->spare;
    for (uint64_t index = 0; gs_run_tick(caller->run, 1); index++) {
        memset(goal, 0, caller->words * sizeof *goal);
        if (!caller->game->goals(&caller->context, index, goal)) {
            break;
        }
        if (gs_call_status(caller, goal) != GS_WIN) {
            return gs_caller_blame(caller, goal, "goals gave a position that is not won");
        }
        gs_call_canonical(caller, goal);
        gs_trail_put(&ball->trail, caller->run, goal, (GsMark){.from = GS_SET_NONE});
    }
    ball->rim_end = ball->trail.set.count;
    return gs_run_ok(caller->run);
}

/* The route through a position that has these numbers in the two balls. */
static bool join(const Search *search, uint32_t ahead, uint32_t behind)
{
    const GsMeeting *meeting = search->meeting;
    return gs_trail_follow_to(&meeting->ahead.trail, meeting->ahead.trail.marks[ahead].from,
                              search->quest) &&
           gs_trail_follow_from(&meeting->behind.trail, behind, search->quest);
}

/* Play stops at a position that is over, so of those only a goal seen from the start is added. */
static bool admit(const Search *search, GsBall *ball, const uint64_t *position, uint32_t from)
{
    GsCaller *caller = search->caller;
    GsMeeting *meeting = search->meeting;
    if (gs_set_find(&ball->trail.set, position) != GS_SET_NONE) {
        return true;
    }
    GsOutcome outcome = gs_call_status(caller, position);
    if (outcome == GS_WIN && meeting->has_goals &&
        gs_set_find(&meeting->behind.trail.set, position) == GS_SET_NONE) {
        return gs_caller_blame(caller, position, "goals leaves out a position that is won");
    }
    if (outcome == GS_LOSS) {
        return true;
    }
    uint32_t number =
        gs_trail_put(&ball->trail, caller->run, position, (GsMark){from, ball->radius + 1});
    if (number != GS_SET_NONE && outcome == GS_WIN && !search->quest->route.count) {
        return gs_trail_follow_to(&ball->trail, number, search->quest);
    }
    return number != GS_SET_NONE;
}

/* Adds the neighbours of a few positions of the rim, whose cache misses then overlap. */
static bool expand_some(Search *search, GsBall *ball)
{
    GsCaller *caller = search->caller;
    GsPositions *neighbours = &search->neighbours;
    bool forward = ball == &search->meeting->ahead;
    uint64_t ends[BATCH];
    uint32_t count = 0;
    neighbours->count = 0;
    for (; count < MIN(ball->rim_end - ball->expanded, BATCH) &&
           neighbours->count * caller->words < BATCH_WORDS;
         count++) {
        const uint64_t *position = gs_set_key(&ball->trail.set, ball->expanded + count);
        if (!(forward ? gs_positions_add_children(neighbours, caller, position)
                      : gs_positions_add_parents(neighbours, caller, position))) {
            return false;
        }
        ends[count] = neighbours->count;
    }
    gs_trail_prefetch(&ball->trail, neighbours);
    for (uint64_t i = 0, next = 0; i < count; i++) {
        for (; next < ends[i]; next++) {
            if (!admit(search, ball, gs_position_at(neighbours, caller, next),
                       ball->expanded + i)) {
                return false;
            }
        }
    }
    ball->expanded += count;
    ball->spent += count;
    return gs_run_tick(caller->run, count);
}

/* Looks for a ball's positions, from the one numbered `first`, within the other's radius. */
static bool look_across(const Search *search, const GsBall *ball, uint32_t first)
{
    bool forward = ball == &search->meeting->ahead;
    const GsBall *other = forward ? &search->meeting->behind : &search->meeting->ahead;
    const GsSet *set = &ball->trail.set;
    for (uint32_t number = first; number < set->count; number++) {
        gs_set_prefetch(&other->trail.set, gs_set_key(set, number));
    }
    for (uint32_t number = first; number < set->count && !search->quest->route.count; number++) {
        uint32_t there = gs_set_find(&other->trail.set, gs_set_key(set, number));
        if (there < other->rim_end) {
            return forward ? join(search, number, there) : join(search, there, number);
        }
    }
    return true;
}

/* Adds a level, or as much of it as is needed to find a route. */
static bool grow(Search *search, GsBall *ball)
{
    uint32_t looked = ball->rim_end;
    while (look_across(search, ball, looked) && !search->quest->route.count) {
        looked = ball->trail.set.count;
        if (ball->expanded == ball->rim_end) {
            ball->rim_end = looked;
            ball->radius++;
            break;
        }
        if (!expand_some(search, ball)) {
            break;
        }
    }
    return gs_run_ok(search->caller->run);
}

/* The two ends get equal work over all quests, so many quests share one large ball. */
static GsBall *cheaper_end(GsMeeting *meeting)
{
    GsBall *ahead = &meeting->ahead;
    GsBall *behind = &meeting->behind;
    bool is_behind = meeting->has_goals && behind->spent + behind->rim_end - behind->expanded <=
                                               ahead->spent + ahead->rim_end - ahead->expanded;
    return is_behind ? behind : ahead;
}

static bool close_in(Search *search)
{
    GsMeeting *meeting = search->meeting;
    GsQuest *quest = search->quest;
    const GsBall *ahead = &meeting->ahead;
    const GsBall *behind = &meeting->behind;
    while (!quest->route.count) {
        if (ahead->expanded == ahead->trail.set.count ||
            (meeting->has_goals && behind->expanded == behind->trail.set.count)) {
            quest->least = GS_UNSOLVABLE;
            break;
        }
        quest->least = MAX(quest->least, (uint64_t)ahead->radius + behind->radius + 1);
        if (quest->least > quest->most || !grow(search, cheaper_end(meeting))) {
            break;
        }
    }
    return gs_run_ok(search->caller->run);
}

static bool search_from_start(Search *search)
{
    GsMeeting *meeting = search->meeting;
    GsQuest *quest = search->quest;
    uint32_t known = gs_set_find(&meeting->behind.trail.set, quest->start);
    if (known != GS_SET_NONE) {
        quest->least = meeting->behind.trail.marks[known].depth;
        return quest->least > quest->most ||
               gs_trail_follow_from(&meeting->behind.trail, known, quest);
    }
    meeting->ahead.rim_end = 1;
    return gs_trail_put(&meeting->ahead.trail, search->caller->run, quest->start,
                        (GsMark){.from = GS_SET_NONE}) != GS_SET_NONE &&
           close_in(search);
}

bool gs_meet(GsMeeting *meeting, GsQuest *quest)
{
    GsCaller *caller = quest->caller;
    Search search = {.meeting = meeting, .quest = quest, .caller = caller};
    meeting->ahead.trail.set.words = meeting->behind.trail.set.words = caller->words;
    if (!meeting->has_goals && gs_game_has_way_back(caller->game)) {
        meeting->has_goals = add_goals(&meeting->behind, caller);
    }
    bool answered = gs_run_ok(caller->run) && search_from_start(&search);
    gs_block_free(search.neighbours.words);
    clear_ball(&meeting->ahead);
    /* A hook's answer is not to be trusted once the run has failed. */
    if (!answered) {
        gs_meeting_clear(meeting);
    }
    return answered;
}
