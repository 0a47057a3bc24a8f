/* Tokens on a map as text: each token's point, and then who moves. */
#include "kit/map/tokens.h"
#include "kit/supply.h"

#include <stdlib.h>

static void format(GsContext *ctx, const void *position, GsText *text)
{
    const GsMap *map = ctx->rules;
    const uint16_t *at = position;
    for (int i = 0; i < map->own->token_count; i++) {
        gs_print(text, "%s", i ? " " : "");
        gs_word_print(text, map->points.names[at[i]]);
    }
    if (map->own->spec.sides[0]) {
        gs_print(text, " ");
        gs_word_print(text, map->own->spec.sides[gs_tokens_mover(map->own, at)]);
    }
}

static bool parse(GsContext *ctx, const char *text, void *position)
{
    const GsMap *map = ctx->rules;
    const GsMapSpec *spec = &map->own->spec;
    int count = map->own->token_count;
    char points[GS_WORD_SIZE];
    (void)snprintf(points, sizeof points, "%s %s%s", gs_map_count_word(count), spec->noun,
                   count == 1 ? "" : "s");
    uint16_t *at = position;
    GsWords words = gs_words_open(ctx, NULL, text);
    for (int i = 0; i < count; i++) {
        if (!gs_words_next(&words)) {
            return gs_words_fail(&words, "a position names %s", points);
        }
        uint32_t point = gs_names_find(&map->points, words.word);
        if (point == GS_NAMES_NONE) {
            return gs_fail(ctx, "there is no %s '%s'", spec->noun, words.word);
        }
        at[i] = (uint16_t)point;
    }
    if (spec->sides[0]) {
        at[count] =
            !gs_words_accept(&words, spec->sides[0]) && gs_words_accept(&words, spec->sides[1]);
    }
    if (gs_words_total(&words) > 0) {
        return spec->sides[0] ? gs_fail(ctx, "after the %s, say only who moves: '%s' or '%s'",
                                        points, spec->sides[0], spec->sides[1])
                              : gs_fail(ctx, "name only %s", points);
    }
    gs_tokens_sort(map->own, at);
    const char *fault = gs_tokens_objection(ctx, at);
    return !fault || gs_fail(ctx, "%s", fault);
}

static void print_side(const GsMap *map, const uint16_t *at, int side, GsText *text)
{
    at += gs_tokens_first(map->own, side);
    for (int i = 0; i < map->own->spec.tokens[side]; i++) {
        gs_print(text, side ? "%s(%s)" : "%s[%s]", i ? " " : "", map->points.names[at[i]]);
    }
}

static void diagram(GsContext *ctx, const void *position, GsText *text)
{
    const GsMap *map = ctx->rules;
    const GsMapSpec *spec = &map->own->spec;
    gs_map_print_diagram(map, position, text);
    for (int side = 0; side < 2 && spec->tokens[side]; side++) {
        if (spec->sides[0]) {
            gs_print(text, "%s%s ", side ? ", " : "", spec->sides[side]);
        } else if (side) {
            gs_print(text, " moves, against ");
        }
        print_side(map, position, side, text);
    }
}

static void move_name(GsContext *ctx, const void *position, GsMove move, GsText *text)
{
    const GsMap *map = ctx->rules;
    int mover = gs_tokens_mover(map->own, position);
    const uint16_t *at = (const uint16_t *)position + gs_tokens_first(map->own, mover);
    if (map->own->spec.tokens[mover] > 1) {
        gs_print(text, "%s%s", map->points.names[at[move >> 16]], map->own->joiner);
    }
    gs_print(text, "%s", map->points.names[(uint16_t)move]);
}

static int32_t to_move(GsContext *ctx, const void *position)
{
    return gs_tokens_mover(((const GsMap *)ctx->rules)->own, position);
}

/* A point is its name if all names are numbers, and else its place in the text, from 1. */
static void fields(GsContext *ctx, const void *position, int64_t *values)
{
    const GsMap *map = ctx->rules;
    const uint16_t *at = position;
    for (int i = 0; i < map->own->token_count; i++) {
        values[i] = map->own->numbered ? strtoll(map->points.names[at[i]], NULL, 10) : at[i] + 1;
    }
    if (map->own->spec.sides[0]) {
        values[map->own->token_count] = to_move(ctx, at);
    }
}

static bool supply_fields(GsContext *ctx, GsGame *game)
{
    size_t count = 0;
    while (game->field_names[count]) {
        count++;
    }
    game->fields = fields;
    return count == game->position_size / sizeof(uint16_t) ||
           gs_fail(ctx, "field_names must name each token and, if there are sides, who moves");
}

bool gs_tokens_supply_text(GsContext *ctx, GsGame *game, GsMap *map)
{
    GsMapPrivate *own = map->own;
    own->numbered = true;
    own->joiner = "-";
    for (uint32_t point = 0; point < map->points.count; point++) {
        const char *name = map->points.names[point];
        own->numbered &= *name == '*' || (!name[strspn(name, "0123456789")] && strlen(name) < 10);
        own->joiner = strchr(name, '-') ? "->" : own->joiner;
    }
    GS_SUPPLY(game, format, format);
    GS_SUPPLY(game, parse, parse);
    GS_SUPPLY(game, diagram, diagram);
    GS_SUPPLY(game, move_name, move_name);
    if (own->spec.sides[0]) {
        GS_SUPPLY(game, to_move, to_move);
    }
    return game->fields || !game->field_names || supply_fields(ctx, game);
}
