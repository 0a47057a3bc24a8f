/* Draws a map. Solving never needs its layout, so each thread makes that on first use. */
#include "kit/map/layout.h"
#include "kit/map/map.h"

#include <gamesolve/kit/sketch.h>

#include <math.h>

enum { SHORT_NAME = 3, LONGEST_SHOWN = 24 };

static const double point_size = 0.54, ring_size = 0.76;

struct GsMapView {
    const GsMap *map; /* NULL until it is laid out */
    GsLayout layout;
    bool long_names; /* which go below their points, not inside */
    double foot;     /* the Y of the key's first line */
};

void gs_map_reserve_view(GsGame *game, GsMap *map)
{
    map->own->view_offset = (game->scratch_size + 7ULL) / 8 * 8;
    game->scratch_size = map->own->view_offset + sizeof(GsMapView);
    if (map->points.count > GS_LAYOUT_MOST_POINTS) {
        game->draw = NULL;
        game->draw_move = NULL;
    }
}

static bool lay_out(GsContext *ctx, const GsMap *map, GsLayout *layout)
{
    if (!gs_layout_init(layout, ctx, map->points.count)) {
        return false;
    }
    layout->placed = gs_map_is_placed(map);
    for (uint32_t point = 0; point < map->points.count; point++) {
        if (layout->placed) {
            memcpy(layout->at[point], map->own->points[point].at, sizeof layout->at[point]);
        }
        for (uint32_t link = map->first_link[point]; link < map->first_link[point + 1]; link++) {
            gs_layout_link(layout, point, map->links[link].to);
        }
    }
    return gs_layout_solve(layout, ctx);
}

const GsMapView *gs_map_view(GsContext *ctx)
{
    const GsMap *map = ctx->rules;
    const GsNames *names = &map->points;
    GsMapView *view = (void *)((char *)ctx->scratch + map->own->view_offset);
    if (view->map) {
        return view;
    }
    GsLayout *layout = &view->layout;
    if (names->count > GS_LAYOUT_MOST_POINTS) {
        gs_fail(ctx, "a map of more than %d points cannot be drawn", GS_LAYOUT_MOST_POINTS);
        return NULL;
    }
    if (!lay_out(ctx, map, layout)) {
        return NULL;
    }
    size_t longest = 0;
    for (uint32_t point = 0; point < names->count; point++) {
        size_t length = strlen(names->names[point]);
        longest = length > longest ? length : longest;
    }
    view->map = map;
    view->long_names = longest > SHORT_NAME;
    double scale = view->long_names ? 1.3 + 0.06 * fmin((double)longest, LONGEST_SHOWN) : 1;
    for (uint32_t point = 0; point < names->count; point++) {
        layout->at[point][0] *= scale;
        layout->at[point][1] *= scale;
        view->foot = fmax(view->foot, layout->at[point][1] + 0.9 + 0.3 * view->long_names);
    }
    return view;
}

uint32_t gs_map_distance(const GsMapView *view, uint32_t a, uint32_t b)
{
    return *gs_layout_hops(&view->layout, a, b);
}

/* The direction from a point that is furthest from its links, and from a name below it. */
static double free_direction(const GsMapView *view, uint32_t point)
{
    enum { DIRECTIONS = 12 };
    const GsLayout *layout = &view->layout;
    double nearest[DIRECTIONS]; /* as a cosine */
    for (int i = 0; i < DIRECTIONS; i++) {
        nearest[i] = view->long_names ? -cos(2 * M_PI * i / DIRECTIONS) : -1;
    }
    for (uint32_t other = 0; other < layout->count; other++) {
        if (other != point && *gs_layout_hops(layout, point, other) == 1) {
            double angle = atan2(layout->at[other][0] - layout->at[point][0],
                                 layout->at[point][1] - layout->at[other][1]);
            for (int i = 0; i < DIRECTIONS; i++) {
                nearest[i] = fmax(nearest[i], cos(angle - 2 * M_PI * i / DIRECTIONS));
            }
        }
    }
    int best = 0;
    for (int i = 1; i < DIRECTIONS; i++) {
        best = nearest[i] < nearest[best] ? i : best;
    }
    return 2 * M_PI * best / DIRECTIONS; /* clockwise from the top */
}

static void draw_loop(const GsMapView *view, GsCanvas *canvas, uint32_t point, GsStyle style)
{
    static const double upright[4][2] = {
        {-0.14, -0.24}, {-0.42, -0.8}, {0.42, -0.8}, {0.15, -0.26}};
    const double *at = view->layout.at[point];
    double angle = free_direction(view, point);
    double loop[8];
    for (size_t i = 0; i < 4; i++) {
        loop[2 * i] = at[0] + upright[i][0] * cos(angle) - upright[i][1] * sin(angle);
        loop[2 * i + 1] = at[1] + upright[i][0] * sin(angle) + upright[i][1] * cos(angle);
    }
    gs_draw_points(canvas, GS_SHAPE_ARROW, loop, 4, style);
}

static void draw_arrow(const GsMapView *view, GsCanvas *canvas, uint32_t from, uint32_t to,
                       GsStyle style)
{
    const double *a = view->layout.at[from];
    const double *b = view->layout.at[to];
    if (from == to) {
        draw_loop(view, canvas, from, style);
        return;
    }
    double angle = atan2(b[1] - a[1], b[0] - a[0]);
    double swerve = gs_map_find_link(view->map, to, from) != GS_MAP_END ? 0.4 : 0;
    double reach = point_size / 2 + 0.02;
    const double points[] = {
        a[0] + reach * cos(angle + swerve),
        a[1] + reach * sin(angle + swerve),
        (a[0] + b[0]) / 2 - 0.55 * swerve * sin(angle),
        (a[1] + b[1]) / 2 + 0.55 * swerve * cos(angle),
        b[0] - reach * cos(angle - swerve),
        b[1] - reach * sin(angle - swerve),
    };
    gs_draw_points(canvas, GS_SHAPE_ARROW, points, 3, style);
}

void gs_map_draw_link(const GsMapView *view, GsCanvas *canvas, uint32_t from, uint32_t to,
                      GsStyle style)
{
    if (view->map->own->spec.format == GS_MAP_ARCS) {
        draw_arrow(view, canvas, from, to, style);
        return;
    }
    /* From either end it is the same shape, which a page stores once. */
    const double *a = view->layout.at[from < to ? from : to];
    const double *b = view->layout.at[from < to ? to : from];
    gs_draw_line(canvas, a[0], a[1], b[0], b[1], style);
}

void gs_map_draw_links(const GsMapView *view, GsCanvas *canvas)
{
    const GsMap *map = view->map;
    for (uint32_t from = 0; from < map->points.count; from++) {
        for (uint32_t link = map->first_link[from]; link < map->first_link[from + 1]; link++) {
            if (from < map->links[link].to || map->own->spec.format == GS_MAP_ARCS) {
                gs_map_draw_link(view, canvas, from, map->links[link].to, GS_STYLE_PLAIN);
            }
        }
    }
}

void gs_map_draw_point(const GsMapView *view, GsCanvas *canvas, uint32_t point, GsStyle style)
{
    if (gs_map_is_junction(view->map, point)) {
        return;
    }
    const double *at = view->layout.at[point];
    const char *name = view->map->points.names[point];
    gs_draw_box(canvas, at[0], at[1], ring_size, ring_size, GS_STYLE_HIDDEN);
    gs_draw_disc(canvas, at[0], at[1], point_size, style, view->long_names ? NULL : name);
    if (view->long_names) {
        gs_draw_label(canvas, at[0], at[1] + 0.58, 0.28, GS_STYLE_PLAIN, "%s", name);
    }
}

void gs_map_draw_ring(const GsMapView *view, GsCanvas *canvas, uint32_t point, GsShapeKind kind,
                      GsStyle style)
{
    const double *at = view->layout.at[point];
    GsShape ring = gs_shape(kind, at[0], at[1], kind == GS_SHAPE_CROSS ? 0.58 : ring_size, style);
    ring.radius = 0.08;
    gs_draw(canvas, &ring);
}

void gs_map_draw_spot(GsContext *ctx, GsCanvas *canvas, uint32_t point)
{
    const GsMapView *view = gs_map_view(ctx);
    if (view) {
        gs_map_draw_ring(view, canvas, point, GS_SHAPE_DISC, GS_STYLE_SPOT);
    }
}

void gs_map_draw_key(const GsMapView *view, GsCanvas *canvas, int line, GsShapeKind kind,
                     GsStyle style, const char *text)
{
    double y = view->foot + 0.46 * line;
    GsShape sample = gs_shape(kind, -0.15, y, kind == GS_SHAPE_CROSS ? 0.2 : 0.28, style);
    if (kind == GS_SHAPE_LINE) {
        gs_draw_line(canvas, -0.3, y, 0, y, style);
    } else {
        gs_draw(canvas, &sample);
    }
    gs_sketch_caption(canvas, 0.2, y, "%s", text);
}
