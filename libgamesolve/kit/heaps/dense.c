/* Heaps that never exceed those of the start. A position's code has a digit for each heap, and so
 * has a move of the game's own, where the digits are the numbers taken. */
#include "kit/heaps/game.h"
#include "kit/supply.h"

#include <gamesolve/codes.h>

static GsCode encode(GsContext *ctx, const void *position)
{
    const GsHeapGame *heaps = ctx->rules;
    const uint64_t *sizes = position;
    GsCode code = 0;
    for (uint32_t i = 0; i < heaps->room; i++) {
        code = code * (heaps->first[i] + 1) + sizes[i];
    }
    return code;
}

void gs_heap_unpack(const GsHeapGame *heaps, GsCode code, uint64_t *sizes)
{
    for (uint32_t i = heaps->room; i-- > 0; code /= heaps->first[i] + 1) {
        sizes[i] = code % (heaps->first[i] + 1);
    }
}

static bool decode(GsContext *ctx, GsCode code, void *position)
{
    gs_heap_unpack(ctx->rules, code, position);
    return true;
}

/* The largest heap goes where the largest began, and so on, as there it is sure to fit. */
static void canonical(GsContext *ctx, void *position)
{
    const GsHeapGame *heaps = ctx->rules;
    uint64_t *sizes = position;
    for (uint32_t i = 1; i < heaps->room; i++) {
        uint64_t size = sizes[heaps->by_size[i]];
        uint32_t k = i;
        for (; k > 0 && sizes[heaps->by_size[k - 1]] < size; k--) {
            sizes[heaps->by_size[k]] = sizes[heaps->by_size[k - 1]];
        }
        sizes[heaps->by_size[k]] = size;
    }
}

void gs_heap_add_take(GsContext *ctx, const void *position, GsMoveList *list, const uint64_t *taken)
{
    const GsHeapGame *heaps = ctx->rules;
    const uint64_t *sizes = position;
    for (uint32_t i = 0; i < heaps->room; i++) {
        if (taken[i] > sizes[i]) {
            return;
        }
    }
    GsMove move = encode(ctx, taken);
    if (move != 0) {
        gs_add_move(list, move);
    }
}

static GsOutcome status(GsContext *ctx, const void *position)
{
    const GsHeapGame *heaps = ctx->rules;
    if (!heaps->misere) {
        return GS_PLAYING; /* until the mover has no move */
    }
    GsMoveList list = {0};
    heaps->own_moves(ctx, position, &list);
    return list.total > 0 ? GS_PLAYING : GS_WIN;
}

static GsTurn play(GsContext *ctx, void *position, GsMove move)
{
    gs_heap_unpack(ctx->rules, encode(ctx, position) - move, position);
    return GS_TURN_PASSES;
}

bool gs_heap_supply_codes(GsContext *ctx, GsGame *game, GsHeapGame *heaps, bool ordered)
{
    if (heaps->breaks || heaps->room > GS_MOST_DENSE_HEAPS) {
        return gs_fail(ctx, "dense codes are for at most %d heaps, which do not break",
                       GS_MOST_DENSE_HEAPS);
    }
    uint64_t count = 1;
    for (uint32_t i = 0; i < heaps->room; i++) {
        if (heaps->first[i] >= GS_MAX_TIER_SIZE / count) {
            return gs_fail(ctx, "these heaps have more than 2^47 positions, too many to number");
        }
        count *= heaps->first[i] + 1;
        uint32_t k = i;
        for (; k > 0 && heaps->first[heaps->by_size[k - 1]] < heaps->first[i]; k--) {
            heaps->by_size[k] = heaps->by_size[k - 1];
        }
        heaps->by_size[k] = (uint8_t)i;
    }
    if (!game->encode) {
        game->code_count = count;
        game->encode = encode;
        game->decode = decode;
    }
    if (heaps->room > 1 && !ordered) {
        GS_SUPPLY(game, canonical, canonical);
    }
    GS_SUPPLY(game, status, status);
    GS_SUPPLY(game, play, play);
    return true;
}
