/* Makes a map, and a game of tokens on it, from a description. */
#include "kit/map/tokens.h"

static const char *spec_fault(const GsMapSpec *spec)
{
    const int *tokens = spec->tokens;
    if (!spec->text || spec->format > GS_MAP_ARCS) {
        return "needs its text, and a known format";
    }
    if (spec->rules_size != 0 && spec->rules_size < sizeof(GsMap)) {
        return "has a rules_size that is smaller than a GsMap";
    }
    if (tokens[0] < (tokens[1] > 0) || tokens[1] < 0 ||
        tokens[0] > GS_MAP_MOST_TOKENS - tokens[1]) {
        return "has at most 16 tokens, and some for the first side if the second has any";
    }
    if (spec->sides[0] || spec->sides[1]) {
        return spec->sides[0] && spec->sides[1] && tokens[1] > 0
                   ? NULL
                   : "with sides needs a word and a token for each";
    }
    return tokens[1] == 0 || tokens[1] == tokens[0]
               ? NULL
               : "needs sides if their tokens differ in number";
}

static bool supply_tokens(GsContext *ctx, GsGame *game, GsMap *map)
{
    if (map->points.count > UINT16_MAX) {
        return gs_fail(ctx, "%s has more than %d %ss", map->own->spec.source, UINT16_MAX,
                       map->own->spec.noun);
    }
    gs_tokens_supply_drawing(game);
    return gs_map_make_diagram(ctx, map) && gs_tokens_supply_rules(ctx, game, map) &&
           gs_tokens_supply_text(ctx, game, map) && gs_tokens_supply_symmetry(ctx, game, map);
}

void *gs_map_setup(GsContext *ctx, GsGame *game, const GsMapSpec *spec)
{
    static bool (*const readers[])(GsContext *, GsMap *) = {
        [GS_MAP_ROADS] = gs_map_read_roads,
        [GS_MAP_LINES] = gs_map_read_lines,
        [GS_MAP_ARCS] = gs_map_read_arcs,
    };
    if (spec_fault(spec)) {
        gs_fail(ctx, "a map %s", spec_fault(spec));
        return NULL;
    }
    GsMap *map = gs_alloc(ctx, spec->rules_size ? spec->rules_size : sizeof *map);
    GsMapPrivate *own = gs_alloc(ctx, sizeof *own);
    if (!map || !own) {
        return NULL;
    }
    ctx->rules = map;
    map->own = own;
    own->spec = *spec;
    own->spec.source = spec->source ? spec->source : "the map";
    own->spec.noun = spec->noun ? spec->noun : "point";
    own->token_count = spec->tokens[0] + spec->tokens[1];
    if (!readers[spec->format](ctx, map) || (spec->prepare && !spec->prepare(ctx, map)) ||
        (own->token_count > 0 && !supply_tokens(ctx, game, map))) {
        return NULL;
    }
    gs_map_reserve_view(game, map);
    return map;
}
