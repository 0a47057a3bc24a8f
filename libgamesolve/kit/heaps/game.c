/* Play under a heap rule. A position is an array of heaps, and its moves are numbered from 0,
 * heap by heap, so that a heap of a billion lists its moves as one run. */
#include "kit/heaps/game.h"
#include "kit/supply.h"

#include <stdlib.h>

/* Breaking needs spare places: some for positions that users type, and on a huge heap enough for
 * the longest line that an analysis plays out. */
enum { LEAST_ROOM = 16, MOST_ROOM = 10240 };

uint32_t gs_heap_count(const GsHeapGame *heaps, const uint64_t *sizes)
{
    if (!heaps->breaks) {
        return heaps->room;
    }
    uint32_t count = 0;
    while (count < heaps->room && sizes[count] > 0) {
        count++;
    }
    return count;
}

bool gs_heap_check_size(GsContext *ctx, const uint64_t *sizes, uint32_t count)
{
    const GsHeapGame *heaps = ctx->rules;
    uint64_t left = 18 * (uint64_t)GS_HEAP_LARGEST;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t moves = gs_heap_move_count(&heaps->rule, sizes[i]);
        if (moves > left) {
            return gs_fail(ctx, "these heaps have more than 1.8e19 moves, too many to number");
        }
        left -= moves;
    }
    return true;
}

static GsOutcome status(GsContext *ctx, const void *position)
{
    const GsHeapGame *heaps = ctx->rules;
    const uint64_t *sizes = position;
    for (uint32_t i = 0, count = gs_heap_count(heaps, sizes); i < count; i++) {
        if (gs_heap_move_count(&heaps->rule, sizes[i]) > 0) {
            return GS_PLAYING;
        }
    }
    return heaps->misere ? GS_WIN : GS_LOSS;
}

static void moves(GsContext *ctx, const void *position, GsMoveList *list)
{
    const GsHeapGame *heaps = ctx->rules;
    const uint64_t *sizes = position;
    uint64_t total = 0;
    for (uint32_t i = 0, count = gs_heap_count(heaps, sizes); i < count; i++) {
        total += gs_heap_move_count(&heaps->rule, sizes[i]);
    }
    gs_add_moves(list, 0, total);
}

GsHeapMove gs_heap_decode(const GsHeapGame *heaps, const uint64_t *sizes, GsMove move,
                          uint32_t *place)
{
    for (*place = 0; *place + 1 < heaps->room; ++*place) {
        uint64_t count = gs_heap_move_count(&heaps->rule, sizes[*place]);
        if (move < count) {
            break;
        }
        move -= count;
    }
    return gs_heap_move(&heaps->rule, sizes[*place], move);
}

static GsTurn play(GsContext *ctx, void *position, GsMove move)
{
    const GsHeapGame *heaps = ctx->rules;
    uint64_t *sizes = position;
    uint32_t count = gs_heap_count(heaps, sizes);
    uint32_t place = 0;
    GsHeapMove left = gs_heap_decode(heaps, sizes, move, &place);
    sizes[place] = left.larger;
    if (left.smaller > 0 && count == heaps->room) {
        gs_fail(ctx, "a position has room for %u heaps; a larger n gives more, up to %d",
                heaps->room, MOST_ROOM);
    } else if (left.smaller > 0) {
        memmove(sizes + place + 1, sizes + place, (count - place) * sizeof *sizes);
        sizes[place] = left.smaller;
    } else if (left.larger == 0 && heaps->breaks) {
        memmove(sizes + place, sizes + place + 1, (count - place - 1) * sizeof *sizes);
        sizes[count - 1] = 0;
    }
    return GS_TURN_PASSES;
}

static int largest_first(const void *a, const void *b)
{
    uint64_t left = *(const uint64_t *)a;
    uint64_t right = *(const uint64_t *)b;
    return (left < right) - (left > right);
}

static void canonical(GsContext *ctx, void *position)
{
    qsort(position, gs_heap_count(ctx->rules, position), sizeof(uint64_t), largest_first);
}

bool gs_heap_supply_rules(GsContext *ctx, GsGame *game, GsHeapGame *heaps, const GsHeapSpec *spec)
{
    if (game->status || game->moves || game->play || game->no_moves) {
        return gs_fail(
            ctx, "a game with a heap rule must leave status, moves, play and no_moves to the kit");
    }
    if (!gs_heap_read_rule(ctx, spec, &heaps->rule)) {
        return false;
    }
    for (uint32_t i = 0; i < heaps->rule.take_count; i++) {
        heaps->breaks |= (heaps->rule.takes[i].leaves & (GS_LEAVES_TWO | GS_LEAVES_UNEQUAL)) != 0;
    }
    if (heaps->breaks) {
        int64_t room = 0;
        for (int64_t i = 0; i < spec->count && room < MOST_ROOM; i++) {
            room += spec->heaps[i];
        }
        room = room < LEAST_ROOM ? LEAST_ROOM : room < MOST_ROOM ? room : MOST_ROOM;
        heaps->room = room > heaps->room ? (uint32_t)room : heaps->room;
    }
    game->heap_rule = &heaps->rule;
    game->status = status;
    game->moves = moves;
    game->play = play;
    if (heaps->room > 1 && !spec->dense) {
        GS_SUPPLY(game, canonical, canonical);
    }
    return gs_heap_check_size(ctx, (const uint64_t *)spec->heaps, (uint32_t)spec->count);
}
