/* Misere sums, by depth-first search over bags of parts, and by Bouton's theorem for Nim.
 *
 * Bouton (1901): if some heap exceeds 1, the mover loses exactly when the heaps' XOR is 0, and
 * otherwise exactly when it is 1. The search uses that wherever only Nim heaps are left.
 *
 * Invariant: a bag's verdict is final unless it is on the stack.
 * Cost: each bag that the proof needs is solved once; there can be exponentially many. */
#include "solvers/grundy/misere.h"

#include "game/cycle.h"
#include "solvers/grundy/bags.h"
#include "solvers/grundy/heap_rule.h"

enum { UNSOLVED, OPEN, WON, LOST };
enum { WORK_A_TICK = 2048 };

typedef struct Frame {
    uint32_t bag;
    uint32_t place, option; /* the next move: a part of the bag, and one of its options */
} Frame;

struct GsMisere {
    GsRun *run;
    GsBags bags;
    uint8_t *verdicts; /* by bag */
    uint64_t verdict_capacity;
    Frame *frames;
    uint64_t depth, frame_capacity;
    GsMoves parts, others;
    uint64_t work, visits; /* since the last tick */
};

/* What Bouton's theorem needs to know of some heaps. */
typedef struct NimTotals {
    uint64_t sum;   /* the XOR */
    uint64_t large; /* how many exceed 1 */
} NimTotals;

static void add_heap(NimTotals *totals, uint64_t heap)
{
    totals->sum ^= heap;
    totals->large += heap > 1;
}

static bool nim_is_lost(NimTotals totals)
{
    return totals.sum == (totals.large > 0 ? 0 : 1);
}

GsMisere *gs_misere_search_new(GsRun *run)
{
    GsMisere *search = gs_run_alloc(run, 1, sizeof *search);
    if (search) {
        search->run = run;
        gs_bags_init(&search->bags, run);
    }
    return search;
}

static void forget(GsMisere *search)
{
    gs_bags_clear(&search->bags);
    gs_block_free(search->verdicts);
    gs_block_free(search->frames);
    gs_block_free(search->parts.items);
    gs_block_free(search->others.items);
    *search = (GsMisere){.run = search->run, .bags = search->bags};
}

void gs_misere_search_free(GsMisere *search)
{
    if (search) {
        forget(search);
        gs_block_free(search);
    }
}

static bool tick(GsMisere *search)
{
    uint64_t visits = search->visits;
    search->work = search->visits = 0;
    return gs_run_tick(search->run, visits);
}

/* A failure can leave a part or a bag half made, so nothing is kept. */
static bool end_call(GsMisere *search)
{
    if (!tick(search) || !gs_run_ok(search->run)) {
        forget(search);
    }
    return gs_run_ok(search->run);
}

/* Finds the bag of `search->parts`, and gives it its verdict if they are all Nim heaps. */
static bool pack(GsMisere *search, uint32_t *bag)
{
    search->work += search->parts.count + 1;
    if ((search->work >= WORK_A_TICK && !tick(search)) ||
        !gs_bags_pack(&search->bags, &search->parts, bag) ||
        !gs_run_reserve(search->run, &search->verdicts, &search->verdict_capacity,
                        (uint64_t)*bag + 1, 1)) {
        return false;
    }
    NimTotals totals = {0};
    for (uint64_t i = 0; i < search->parts.count; i++) {
        uint64_t heap = search->bags.parts[search->parts.items[i]].nim_heap;
        if (heap == 0) {
            return true;
        }
        add_heap(&totals, heap);
    }
    search->verdicts[*bag] = nim_is_lost(totals) ? LOST : WON;
    return true;
}

/* Fails the run because a bag has come round again. If one of its games is flagged acyclic and has
 * the cycle, that is the game's fault. */
static bool fail_cycle(GsMisere *search, uint32_t bag)
{
    GsMoves *parts = &search->parts;
    parts->count = 0;
    gs_bags_unpack(&search->bags, bag, parts);
    for (uint64_t i = 0; i < parts->count && gs_run_ok(search->run); i++) {
        const uint64_t *key = gs_set_key(&search->bags.keys, (uint32_t)parts->items[i]);
        GsPartTable *table = &search->bags.games[key[0]];
        if (table->caller->game->flags & GS_GAME_ACYCLIC && !table->caller->game->heap_rule) {
            gs_cycle_seek(table->caller, gs_set_key(&table->set, (uint32_t)key[1]), GS_MAX_MOVES);
        }
    }
    return gs_run_fail(search->run, GS_ERROR_UNSUPPORTED,
                       "play can go on for ever, and misere sums are solved only without cycles; "
                       "backward induction solves a single misere game that has them");
}

static bool push(GsMisere *search, uint32_t bag)
{
    if (search->verdicts[bag] == OPEN) {
        return fail_cycle(search, bag);
    }
    if (!gs_run_reserve(search->run, &search->frames, &search->frame_capacity, search->depth + 1,
                        sizeof(Frame))) {
        return false;
    }
    search->frames[search->depth++] = (Frame){.bag = bag};
    search->verdicts[bag] = OPEN;
    search->visits++;
    return true;
}

static bool pop(GsMisere *search, uint8_t verdict)
{
    search->verdicts[search->frames[--search->depth].bag] = verdict;
    return true;
}

/* Tries the top frame's next move. */
static bool step(GsMisere *search)
{
    Frame *frame = &search->frames[search->depth - 1];
    GsMoves *parts = &search->parts;
    parts->count = 0;
    if (!gs_bags_unpack(&search->bags, frame->bag, parts)) {
        return false;
    }
    if (frame->place == parts->count) {
        return pop(search, LOST);
    }
    uint32_t part = (uint32_t)parts->items[frame->place];
    if (!gs_bags_expand(&search->bags, part)) {
        return false;
    }
    const GsBagPart *known = &search->bags.parts[part];
    if (frame->option == known->count) {
        while (frame->place < parts->count && parts->items[frame->place] == part) {
            frame->place++;
        }
        frame->option = 0;
        return true;
    }
    parts->items[frame->place] = parts->items[--parts->count];
    uint32_t child = GS_EMPTY_BAG;
    if (!gs_bags_unpack(&search->bags, search->bags.options[known->first + frame->option], parts) ||
        !pack(search, &child)) {
        return false;
    }
    if (search->verdicts[child] == WON) {
        frame->option++;
        return true;
    }
    return search->verdicts[child] == LOST ? pop(search, WON) : push(search, child);
}

/* Solves the sum of `search->parts`. */
static bool solve(GsMisere *search, bool *wins)
{
    uint32_t bag = GS_EMPTY_BAG;
    bool ok = pack(search, &bag) && (search->verdicts[bag] != UNSOLVED || push(search, bag));
    while (ok && search->depth > 0) {
        ok = step(search);
    }
    *wins = ok && search->verdicts[bag] == WON;
    return ok;
}

/* Fills `parts` from every term but the one numbered `except`. */
static bool split_terms(GsMisere *search, const GsTerm *terms, uint64_t count, uint64_t except,
                        GsMoves *parts)
{
    parts->count = 0;
    for (uint64_t i = 0; i < count; i++) {
        if (i != except &&
            !gs_bags_split(&search->bags, terms[i].rules, terms[i].position, parts)) {
            return false;
        }
    }
    return true;
}

bool gs_misere_wins(GsMisere *search, const GsTerm *terms, uint64_t count, bool *wins)
{
    if (split_terms(search, terms, count, count, &search->parts)) {
        solve(search, wins);
    }
    return end_call(search);
}

/* Totals the heaps of all the terms, if all are Nim. */
static bool is_all_nim(const GsTerm *terms, uint64_t count, NimTotals *totals)
{
    for (const GsTerm *term = terms; term < terms + count; term++) {
        const GsHeapRule *rule = term->rules->game.heap_rule;
        if (!rule || !gs_heap_rule_is_nim(rule)) {
            return false;
        }
        for (uint32_t i = 0; i < gs_heap_places(term->rules); i++) {
            add_heap(totals, term->position[i]);
        }
    }
    return true;
}

/* Beside given other heaps, exactly one size of a heap is lost. */
static void find_nim_moves(GsCaller *caller, const uint64_t *heaps, NimTotals totals, uint64_t most,
                           GsMoves *moves)
{
    uint64_t before = 0;
    for (uint32_t i = 0; i < gs_heap_places(caller->rules) && most > 0; before += heaps[i++]) {
        bool others_are_large = totals.large > (heaps[i] > 1);
        uint64_t left = totals.sum ^ heaps[i] ^ !others_are_large;
        if (left < heaps[i]) {
            most = gs_theory_push_move(caller, heaps, before + heaps[i] - left - 1, moves)
                       ? most - 1
                       : 0;
        }
    }
}

static bool move_wins(GsMisere *search, GsCaller *caller, const uint64_t *position, GsMove move,
                      bool *wins)
{
    search->parts.count = 0;
    for (uint64_t i = 0; i < search->others.count; i++) {
        gs_moves_push(&search->parts, search->run, search->others.items[i]);
    }
    bool opponent_wins = true;
    bool ok = gs_run_advance(search->run, 0) &&
              gs_theory_play(caller, position, move, caller->spare) &&
              gs_bags_split(&search->bags, caller->rules, caller->spare, &search->parts) &&
              solve(search, &opponent_wins);
    *wins = ok && !opponent_wins;
    return ok;
}

static void find_moves(GsMisere *search, GsCaller *caller, const uint64_t *position, uint64_t most,
                       GsMoves *moves)
{
    uint64_t total = gs_theory_playing(caller, position);
    bool wins = false;
    for (uint64_t i = 0; i < total && most > 0; i++, most -= wins) {
        GsMove move = 0;
        total = gs_call_page(caller, position, i, &move, 1);
        if (i >= total || !move_wins(search, caller, position, move, &wins) ||
            (wins && !gs_moves_push(moves, search->run, move))) {
            break;
        }
    }
}

bool gs_misere_moves(GsMisere *search, const GsTerm *terms, uint64_t count, uint64_t term,
                     uint64_t most, GsMoves *moves)
{
    GsCaller *caller = gs_bags_caller(&search->bags, terms[term].rules);
    NimTotals totals = {0};
    if (caller && is_all_nim(terms, count, &totals)) {
        find_nim_moves(caller, terms[term].position, totals, most, moves);
    } else if (caller && split_terms(search, terms, count, term, &search->others)) {
        find_moves(search, caller, terms[term].position, most, moves);
    }
    return end_call(search);
}
