/* Tokens on a map as a picture: the first player's are boxes, and the second's are discs. */
#include "kit/map/tokens.h"
#include "kit/supply.h"

/* The key lists a side's points too, since several tokens on one point look like one. */
static void draw_side(const GsMapView *view, const GsMap *map, const uint16_t *at, int side,
                      GsCanvas *canvas)
{
    const GsMapSpec *spec = &map->own->spec;
    int player = spec->sides[0] || !spec->tokens[1] ? side : side ^ gs_canvas_mover(canvas);
    GsShapeKind kind = player ? GS_SHAPE_DISC : GS_SHAPE_BOX;
    GsStyle style = spec->tokens[1] ? gs_player_style(player) : GS_STYLE_NEUTRAL;
    const char *name = spec->tokens[1] ? player ? "second player" : "first player" : "tokens";
    char key[256];
    GsText text = {.buffer = key, .capacity = sizeof key};
    gs_print(&text, "%s:", spec->sides[0] ? spec->sides[side] : name);
    at += gs_tokens_first(map->own, side);
    for (int i = 0; i < spec->tokens[side]; i++) {
        gs_map_draw_ring(view, canvas, at[i], kind, style);
        if (text.length + strlen(map->points.names[at[i]]) + 2 < sizeof key) {
            gs_print(&text, "%s %s", i ? "," : "", map->points.names[at[i]]);
        }
    }
    gs_map_draw_key(view, canvas, player, kind, style, key);
}

static void draw(GsContext *ctx, const void *position, GsCanvas *canvas)
{
    const GsMap *map = ctx->rules;
    const GsMapView *view = gs_map_view(ctx);
    if (!view) {
        return;
    }
    gs_map_draw_links(view, canvas);
    for (int side = 0; side < 2 && map->own->spec.tokens[side]; side++) {
        draw_side(view, map, position, side, canvas);
    }
    for (uint32_t point = 0; point < map->points.count; point++) {
        gs_map_draw_point(view, canvas, point, GS_STYLE_PLAIN);
    }
}

static void draw_move(GsContext *ctx, const void *position, GsMove move, GsCanvas *canvas)
{
    const GsMapPrivate *own = ((const GsMap *)ctx->rules)->own;
    const uint16_t *at = position;
    int mover = gs_tokens_mover(own, at);
    if (own->spec.tokens[mover] > 1) {
        gs_map_draw_spot(ctx, canvas, at[gs_tokens_first(own, mover) + (move >> 16)]);
    }
    gs_map_draw_spot(ctx, canvas, (uint16_t)move);
}

void gs_tokens_supply_drawing(GsGame *game)
{
    GS_SUPPLY(game, draw, draw);
    GS_SUPPLY(game, draw_move, draw_move);
}
