/* The value of a position of heaps, and its moves to a given value.
 *
 * Cost: a step for each move, but in Nim one a heap, and under a proved period no more than the
 * preperiod and one period for each take, however large the heap. */
#include "solvers/grundy/heaps.h"

enum { STEPS_A_TICK = 1 << 16 };

/* A search of one heap's moves, which are numbered as in gs_heap_move(). */
typedef struct Finder {
    const GsHeaps *heaps;
    GsCaller *caller;
    const uint64_t *position;
    GsMoves *moves;
    uint64_t room;   /* moves still wanted */
    uint64_t before; /* moves of the position that come before those being tried */
    uint64_t heap, value;
    uint64_t steps;
} Finder;

bool gs_heaps_total(GsHeaps *heaps, GsCaller *caller, const uint64_t *position, uint64_t *value)
{
    uint32_t places = gs_heap_places(caller->rules);
    uint64_t largest = 0;
    for (uint32_t i = 0; i < places; i++) {
        largest = position[i] > largest ? position[i] : largest;
    }
    /* No move is played, so the end of the game is looked at directly, to see that it is normal. */
    memset(caller->spare, 0, caller->words * sizeof *caller->spare);
    gs_theory_playing(caller, caller->spare);
    if (!gs_run_ok(caller->run) || !gs_heaps_reach(heaps, largest)) {
        return false;
    }
    *value = 0;
    for (uint32_t i = 0; i < places; i++) {
        *value ^= position[i] ? gs_heaps_value(heaps, position[i]) : 0;
    }
    return true;
}

static bool goes_on(Finder *finder)
{
    return finder->room > 0 &&
           (++finder->steps % STEPS_A_TICK != 0 ? gs_run_ok(finder->caller->run)
                                                : gs_run_advance(finder->caller->run, 0));
}

static void found(Finder *finder, uint64_t index)
{
    gs_theory_push_move(finder->caller, finder->position, finder->before + index, finder->moves);
    finder->room--;
}

static void find_whole(Finder *finder, const GsHeapTake *take)
{
    uint64_t count = gs_take_whole_count(take, finder->heap);
    if (finder->heaps->is_nim) {
        if (finder->value < finder->heap) {
            found(finder, finder->heap - finder->value - 1);
        }
    } else {
        for (uint64_t i = 0; i < count && goes_on(finder); i++) {
            uint64_t left = take->leaves & GS_LEAVES_ONE ? finder->heap - take->least - i : 0;
            if (gs_heaps_value(finder->heaps, left) == finder->value) {
                found(finder, i);
            }
        }
    }
    finder->before += count;
}

/* Once the smaller piece is in the periodic part, the pieces that fit in one period fit in all. */
static void find_breaks(Finder *finder, const GsHeapTake *take)
{
    const GsHeaps *heaps = finder->heaps;
    GsPeriod period = heaps->period;
    uint64_t count = gs_take_break_count(take, finder->heap);
    uint64_t first_repeating = period.first > 0 ? period.first : 1;
    uint64_t tried = period.length > 0 ? first_repeating + period.length - 1 : count;
    GsMoves repeating = {0};
    for (uint64_t piece = 1; piece <= count && piece <= tried && goes_on(finder); piece++) {
        uint64_t other = finder->heap - take->least - piece;
        if ((gs_heaps_value(heaps, piece) ^ gs_heaps_value(heaps, other)) == finder->value) {
            found(finder, piece - 1);
            if (tried < count && piece >= first_repeating) {
                gs_moves_push(&repeating, finder->caller->run, piece);
            }
        }
    }
    for (uint64_t i = 0; repeating.count > 0 && goes_on(finder); i++) {
        uint64_t piece = repeating.items[i % repeating.count] += period.length;
        if (piece > count) {
            break;
        }
        found(finder, piece - 1);
    }
    gs_block_free(repeating.items);
    finder->before += count;
}

bool gs_heaps_moves_to(GsHeaps *heaps, GsCaller *caller, const uint64_t *position, uint64_t value,
                       uint64_t most, GsMoves *moves)
{
    uint64_t total = 0;
    if (!gs_heaps_total(heaps, caller, position, &total)) {
        return false;
    }
    const GsHeapRule *rule = &heaps->sparse.rule;
    Finder finder = {
        .heaps = heaps, .caller = caller, .position = position, .moves = moves, .room = most};
    for (uint32_t place = 0; place < gs_heap_places(caller->rules); place++) {
        finder.heap = position[place];
        finder.value = value ^ total ^ gs_heaps_value(heaps, finder.heap);
        for (uint32_t i = 0;
             i < rule->take_count && rule->takes[i].least <= finder.heap && goes_on(&finder); i++) {
            find_whole(&finder, &rule->takes[i]);
            find_breaks(&finder, &rule->takes[i]);
        }
    }
    return gs_run_ok(caller->run);
}
