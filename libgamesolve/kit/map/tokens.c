/* The moves of tokens on a map, and their dense codes.
 *
 * A side's tokens are kept in rising order, so they are a multiset of points, and its index among
 * all such is the sum of `ways[k][point of token k]`. For one token that is the point itself. */
#include "kit/map/tokens.h"
#include "kit/supply.h"

#include <gamesolve/codes.h>

void gs_tokens_sort(const GsMapPrivate *own, uint16_t *at)
{
    for (int i = 1; i < own->token_count; i++) {
        int first = gs_tokens_first(own, i >= own->spec.tokens[0]);
        uint16_t point = at[i];
        int k = i;
        for (; k > first && at[k - 1] > point; k--) {
            at[k] = at[k - 1];
        }
        at[k] = point;
    }
}

const char *gs_tokens_objection(GsContext *ctx, const uint16_t *at)
{
    const GsMap *map = ctx->rules;
    for (int i = 0; map->in_line && i < map->own->token_count; i++) {
        if (gs_map_is_junction(map, at[i])) {
            return "nothing can stop at a junction";
        }
    }
    return map->own->spec.objection ? map->own->spec.objection(ctx, at) : NULL;
}

static void exchange_sides(const GsMapPrivate *own, uint16_t *at)
{
    for (int i = 0, count = own->spec.tokens[1]; i < count; i++) {
        uint16_t point = at[i];
        at[i] = at[count + i];
        at[count + i] = point;
    }
}

static void start(GsContext *ctx, void *position)
{
    const GsMap *map = ctx->rules;
    uint16_t *at = position;
    for (int i = 0; i < map->own->token_count; i++) {
        at[i] = (uint16_t)map->start[i];
    }
    gs_tokens_sort(map->own, at);
    if (map->own->spec.reverse_start && !map->own->spec.sides[0]) {
        exchange_sides(map->own, at);
    }
}

static GsOutcome status(GsContext *ctx, const void *position)
{
    return GS_PLAYING; /* until the mover has no move */
}

static GsTurn play(GsContext *ctx, void *position, GsMove move)
{
    const GsMapPrivate *own = ((const GsMap *)ctx->rules)->own;
    uint16_t *at = position;
    int mover = gs_tokens_mover(own, at);
    at[gs_tokens_first(own, mover) + (move >> 16)] = (uint16_t)move;
    gs_tokens_sort(own, at);
    if (own->spec.sides[0]) {
        at[own->token_count] = !mover;
    } else {
        exchange_sides(own, at);
    }
    return GS_TURN_PASSES;
}

static void moves(GsContext *ctx, const void *position, GsMoveList *list)
{
    const GsMap *map = ctx->rules;
    int mover = gs_tokens_mover(map->own, position);
    const uint16_t *at = (const uint16_t *)position + gs_tokens_first(map->own, mover);
    for (int token = 0; token < map->own->spec.tokens[mover]; token++) {
        if (token > 0 && at[token] == at[token - 1]) {
            continue;
        }
        for (uint32_t i = map->first_link[at[token]]; i < map->first_link[at[token] + 1]; i++) {
            const GsMapLink *link = &map->links[i];
            while (gs_map_is_junction(map, link->to) && link->onward != GS_MAP_END) {
                link = &map->links[link->onward];
            }
            GsTokens child = {0};
            memcpy(child, position, ctx->position_size);
            play(ctx, child, gs_map_move(token, link->to));
            if (!gs_tokens_objection(ctx, child)) {
                gs_add_move(list, gs_map_move(token, link->to));
            }
        }
    }
}

static uint64_t *ways_for(const GsMap *map, int token)
{
    return map->own->ways + (size_t)token * (map->points.count + 1);
}

static uint64_t index_of(const GsMap *map, const uint16_t *at, int count)
{
    uint64_t index = 0;
    for (int token = 0; token < count; token++) {
        index += ways_for(map, token)[at[token]];
    }
    return index;
}

static void place_tokens(const GsMap *map, uint64_t index, uint16_t *at, int count)
{
    for (int token = count - 1; token > 0; token--) {
        const uint64_t *ways = ways_for(map, token);
        uint32_t low = 0;
        for (uint32_t high = map->points.count; high - low > 1;) {
            uint32_t middle = (low + high) / 2;
            *(ways[middle] <= index ? &low : &high) = middle;
        }
        at[token] = (uint16_t)low;
        index -= ways[low];
    }
    if (count > 0) {
        at[0] = (uint16_t)index;
    }
}

static GsCode encode(GsContext *ctx, const void *position)
{
    const GsMap *map = ctx->rules;
    const int *counts = map->own->spec.tokens;
    const uint16_t *at = position;
    GsCode code = index_of(map, at, counts[0]) * map->own->second_ways +
                  index_of(map, at + counts[0], counts[1]);
    return map->own->spec.sides[0] ? 2 * code + at[map->own->token_count] : code;
}

static bool decode(GsContext *ctx, GsCode code, void *position)
{
    const GsMap *map = ctx->rules;
    const GsMapPrivate *own = map->own;
    uint16_t *at = position;
    if (own->spec.sides[0]) {
        at[own->token_count] = code % 2;
        code /= 2;
    }
    place_tokens(map, code / own->second_ways, at, own->spec.tokens[0]);
    place_tokens(map, code % own->second_ways, at + own->spec.tokens[0], own->spec.tokens[1]);
    return !gs_tokens_objection(ctx, at);
}

/* A game of one token each is common, and gets the hooks that run most often without loops. */

static GsTurn play_with_sides(GsContext *ctx, void *position, GsMove move)
{
    uint16_t *at = position;
    at[at[2]] = (uint16_t)move;
    at[2] = !at[2];
    return GS_TURN_PASSES;
}

static GsCode encode_with_sides(GsContext *ctx, const void *position)
{
    const uint16_t *at = position;
    return (at[0] * (GsCode)((const GsMap *)ctx->rules)->points.count + at[1]) * 2 + at[2];
}

static GsTurn play_alike(GsContext *ctx, void *position, GsMove move)
{
    uint16_t *at = position;
    at[0] = at[1];
    at[1] = (uint16_t)move;
    return GS_TURN_PASSES;
}

static GsCode encode_alike(GsContext *ctx, const void *position)
{
    const uint16_t *at = position;
    return at[0] * (GsCode)((const GsMap *)ctx->rules)->points.count + at[1];
}

static bool decode_pair(GsContext *ctx, GsCode code, void *position)
{
    const GsMap *map = ctx->rules;
    uint16_t *at = position;
    if (map->own->spec.sides[0]) {
        at[2] = code % 2;
        code /= 2;
    }
    at[0] = (uint32_t)code / map->points.count;
    at[1] = (uint32_t)code % map->points.count;
    return !gs_tokens_objection(ctx, at);
}

static bool is_pair(const GsMapSpec *spec)
{
    return spec->tokens[0] == 1 && spec->tokens[1] == 1;
}

/* Counts stop growing once they are too large for a code. */
static bool supply_codes(GsContext *ctx, GsGame *game, GsMap *map)
{
    GsMapPrivate *own = map->own;
    const int *counts = own->spec.tokens;
    uint32_t points = map->points.count;
    own->ways = gs_alloc(ctx, own->token_count * (points + 1ULL) * sizeof *own->ways);
    if (!own->ways) {
        return false;
    }
    for (int token = 0; token < own->token_count; token++) {
        uint64_t *ways = ways_for(map, token);
        for (uint32_t point = 1; point <= points; point++) {
            uint64_t sum = ways[point - 1] + (token ? ways_for(map, token - 1)[point] : 1);
            ways[point] = sum > GS_MAX_TIER_SIZE ? GS_MAX_TIER_SIZE + 1 : sum;
        }
    }
    own->second_ways = counts[1] ? ways_for(map, counts[1] - 1)[points] : 1;
    uint64_t first_ways = ways_for(map, counts[0] - 1)[points] * (own->spec.sides[0] ? 2 : 1);
    if (own->second_ways <= GS_MAX_TIER_SIZE / first_ways) {
        game->code_count = first_ways * own->second_ways;
        game->decode = is_pair(&own->spec) ? decode_pair : decode;
        game->encode = !is_pair(&own->spec) ? encode
                       : own->spec.sides[0] ? encode_with_sides
                                            : encode_alike;
    }
    return true;
}

bool gs_tokens_supply_rules(GsContext *ctx, GsGame *game, GsMap *map)
{
    const GsMapSpec *spec = &map->own->spec;
    game->position_size = (map->own->token_count + (spec->sides[0] != NULL)) * sizeof(uint16_t);
    game->flags |= spec->tokens[1] == 0 ? GS_GAME_IMPARTIAL : 0;
    game->flags |= game->status || game->no_moves ? 0 : GS_GAME_NO_TIES;
    GsTokens first = {0};
    start(ctx, first);
    const char *fault = game->start ? NULL : gs_tokens_objection(ctx, first);
    if (fault) {
        GsWords words = gs_words_open(ctx, map->own->start_line ? spec->source : NULL, "");
        words.line = map->own->start_line;
        return gs_words_fail(&words, "%s, at the start", fault);
    }
    GS_SUPPLY(game, start, start);
    GS_SUPPLY(game, status, status);
    GS_SUPPLY(game, moves, moves);
    GS_SUPPLY(game, play, !is_pair(spec) ? play : spec->sides[0] ? play_with_sides : play_alike);
    return game->encode || supply_codes(ctx, game, map);
}
