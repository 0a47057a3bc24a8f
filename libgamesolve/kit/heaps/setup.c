/* Makes a game of heaps from its description. */
#include "kit/heaps/game.h"
#include "kit/supply.h"

enum { MOST_HEAPS = 1 << 17 }; /* which fill the largest position */

static void start(GsContext *ctx, void *position)
{
    memcpy(position, ((const GsHeapGame *)ctx->rules)->first, ctx->position_size);
}

static bool check_heaps(GsContext *ctx, const GsHeapSpec *spec)
{
    if (!spec->heaps || spec->count < 1 || spec->count > MOST_HEAPS) {
        return gs_fail(ctx, "there must be from 1 to %d heaps", MOST_HEAPS);
    }
    for (int64_t i = 0; i < spec->count; i++) {
        if (spec->heaps[i] < 0 || spec->heaps[i] > GS_HEAP_LARGEST) {
            return gs_fail(ctx, "a heap has from 0 to 10^18 counters, not %lld",
                           (long long)spec->heaps[i]);
        }
    }
    return true;
}

bool gs_heap_setup(GsContext *ctx, GsGame *game, const GsHeapSpec *spec)
{
    bool has_rule = spec->rule || spec->takes;
    if (!has_rule && !game->moves) {
        return gs_fail(ctx, "a game of heaps needs a rule, takes or its own moves");
    }
    GsHeapGame *heaps = check_heaps(ctx, spec) ? gs_alloc(ctx, sizeof *heaps) : NULL;
    if (!heaps) {
        return false;
    }
    *heaps = (GsHeapGame){.room = (uint32_t)spec->count,
                          .misere = spec->misere,
                          .dense = spec->dense || !has_rule,
                          .own_moves = game->moves};
    ctx->rules = heaps;
    if (has_rule && !gs_heap_supply_rules(ctx, game, heaps, spec)) {
        return false;
    }
    game->position_size = heaps->room * sizeof(uint64_t);
    heaps->first = gs_alloc(ctx, game->position_size);
    if (!heaps->first) {
        return false;
    }
    for (int64_t i = 0, kept = 0; i < spec->count; i++) {
        heaps->first[kept] = (uint64_t)spec->heaps[i];
        kept += spec->heaps[i] > 0 || !heaps->breaks;
    }
    game->flags |= GS_GAME_IMPARTIAL | GS_GAME_ACYCLIC | GS_GAME_NO_TIES;
    game->flags |= spec->misere ? GS_GAME_MISERE : 0;
    GS_SUPPLY(game, start, start);
    gs_heap_supply_drawing(game, heaps);
    return (!heaps->dense || gs_heap_supply_codes(ctx, game, heaps, spec->ordered)) &&
           gs_heap_supply_text(ctx, game, heaps);
}
