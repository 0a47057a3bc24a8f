/* A* (Hart, Nilsson and Raphael 1968), with the last position in being the first out of a shelf.
 *
 * The bound need not be consistent: a position found again by a shorter way is opened again. A*
 * visits no position twice, but keeps them all. So it hands its open positions to a depth-first
 * search (Bu and Korf 2019) when memory runs short, or when few are ever met twice. */
#include "solvers/path/astar.h"

#include "solvers/path/deepen.h"

#include <glib.h>

enum {
    ENOUGH_OF_A_TREE = 1 << 21, /* positions */
    TREE_REPEATS = 16,          /* a tree has at most one repeat for so many positions */
    OVERHEAD_BYTES = 72,        /* of a position at worst, while the arrays grow */
};

typedef struct Search {
    GsAstar astar;
    GsPositions children;
    uint64_t room;    /* for positions */
    uint64_t repeats; /* children that were known, other than their parents' parents */
} Search;

/* A bound that is too far ahead for the ring is lowered, which keeps it a bound. */
static bool shelve(GsAstar *astar, GsOpen open, uint64_t length)
{
    const GsQuest *quest = astar->quest;
    if (length > quest->most) {
        astar->beyond = MIN(astar->beyond, length);
        return true;
    }
    length = CLAMP(length, quest->least, quest->least + GS_ASTAR_SHELVES - 1);
    GsShelf *shelf = &astar->shelves[length % GS_ASTAR_SHELVES];
    if (!gs_run_reserve(quest->caller->run, &shelf->items, &shelf->capacity, shelf->count + 1,
                        sizeof open)) {
        return false;
    }
    shelf->items[shelf->count++] = open;
    return true;
}

/* Goes on to the first shelf that is not empty. If there is none, the quest is answered. */
static bool find_shelf(GsAstar *astar)
{
    GsQuest *quest = astar->quest;
    for (uint64_t length = quest->least; length < quest->least + GS_ASTAR_SHELVES; length++) {
        if (astar->shelves[length % GS_ASTAR_SHELVES].count) {
            quest->least = length;
            return true;
        }
    }
    quest->least = astar->beyond;
    return false;
}

/* A goal ends the search at once: its parent's bound was at least 1, so it is within `least`. */
static bool visit(Search *search, GsOpen parent, const uint64_t *child)
{
    GsAstar *astar = &search->astar;
    GsQuest *quest = astar->quest;
    GsTrail *trail = &astar->trail;
    GsMark mark = {parent.number, parent.depth + 1};
    uint32_t known = gs_set_find(&trail->set, child);
    if (known != GS_SET_NONE && trail->marks[known].depth <= mark.depth) {
        search->repeats += known != trail->marks[parent.number].from;
        return true;
    }
    uint64_t needed = gs_moves_needed(quest->caller, child);
    uint64_t length = gs_moves_in_all(mark.depth, needed);
    GsOpen open = {.depth = mark.depth};
    if (length <= quest->most) {
        open.number = gs_trail_put(trail, quest->caller->run, child, mark);
    }
    return open.number != GS_SET_NONE &&
           (needed == 0 ? gs_trail_follow_to(trail, open.number, quest)
                        : shelve(astar, open, length));
}

static bool expand(Search *search, GsOpen open)
{
    const GsQuest *quest = search->astar.quest;
    const GsTrail *trail = &search->astar.trail;
    GsPositions *children = &search->children;
    children->count = 0;
    if (!gs_positions_add_children(children, quest->caller, gs_set_key(&trail->set, open.number))) {
        return false;
    }
    gs_trail_prefetch(trail, children);
    /* Backwards, so that the game's first move is the first to be taken off the shelf. */
    for (uint64_t i = children->count; i-- > 0 && !quest->route.count;) {
        if (!visit(search, open, gs_position_at(children, quest->caller, i))) {
            return false;
        }
    }
    return gs_run_ok(quest->caller->run);
}

static bool has_enough(const Search *search)
{
    uint64_t count = search->astar.trail.set.count;
    return count >= search->room ||
           (count >= ENOUGH_OF_A_TREE && search->repeats < count / TREE_REPEATS);
}

/* Returns false, with the run unharmed, once it has had enough. */
static bool search_best_first(Search *search)
{
    GsAstar *astar = &search->astar;
    GsRun *run = astar->quest->caller->run;
    uint32_t stride = gs_path_stride(astar->quest->caller);
    uint32_t uncounted = 0;
    while (!astar->quest->route.count && find_shelf(astar)) {
        if (uncounted == stride && !gs_run_tick(run, stride)) {
            return false;
        }
        uncounted %= stride;
        if (has_enough(search)) {
            return false;
        }
        GsShelf *shelf = gs_astar_shelf(astar);
        GsOpen open = shelf->items[--shelf->count];
        uncounted++;
        if (!gs_astar_is_stale(astar, open) && !expand(search, open)) {
            return false;
        }
    }
    run->nodes += uncounted;
    return true;
}

/* Each round searches below one shelf, and moves its positions to the shelves that they earn. */
static bool search_depth_first(GsAstar *astar)
{
    GsQuest *quest = astar->quest;
    GsRun *run = quest->caller->run;
    GsDeepener *deepener = gs_deepener_new(astar);
    while (gs_run_ok(run) && !quest->route.count && find_shelf(astar)) {
        GsShelf shelf = *gs_astar_shelf(astar);
        uint64_t *lengths = gs_run_alloc(run, shelf.count, sizeof *lengths);
        if (lengths && gs_deepen(deepener, lengths) && !quest->route.count) {
            for (uint64_t i = 0; i < shelf.count && shelve(astar, shelf.items[i], lengths[i]);) {
                i++;
            }
        }
        gs_block_free(lengths);
        gs_block_free(shelf.items);
        *gs_astar_shelf(astar) = (GsShelf){0};
    }
    gs_deepener_free(deepener);
    return gs_run_ok(run);
}

static uint64_t room_for_positions(const GsCaller *caller)
{
    GsRun *run = caller->run;
    uint64_t bytes = gs_budget_left(run->budget) / 4 * 3;
    bytes = run->options.cache_bytes ? MIN(bytes, run->options.cache_bytes) : bytes;
    return MIN(bytes / (2 * sizeof(uint64_t) * caller->words + OVERHEAD_BYTES), INT32_MAX);
}

bool gs_astar(GsQuest *quest)
{
    GsCaller *caller = quest->caller;
    Search search = {
        .astar = {.quest = quest, .trail.set.words = caller->words, .beyond = GS_UNSOLVABLE},
        .room = room_for_positions(caller),
    };
    GsAstar *astar = &search.astar;
    if (gs_trail_put(&astar->trail, caller->run, quest->start, (GsMark){.from = GS_SET_NONE}) ==
            0 &&
        shelve(astar, (GsOpen){0}, quest->least) && !search_best_first(&search) &&
        gs_run_ok(caller->run)) {
        search_depth_first(astar);
    }
    gs_block_free(search.children.words);
    gs_trail_clear(&astar->trail);
    for (int i = 0; i < GS_ASTAR_SHELVES; i++) {
        gs_block_free(astar->shelves[i].items);
    }
    return gs_run_ok(caller->run);
}
