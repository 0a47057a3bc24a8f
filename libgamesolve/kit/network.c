/* Drawing named points with links between them. */
#include <gamesolve/kit/network.h>

#include <math.h>

enum { SHORT_NAME = 3, LONGEST_SHOWN = 24 };

static const double point_size = 0.54, halo_size = 0.76;

void network_setup(GsGame *game, const GsNames *names)
{
    game->scratch_size = sizeof(Network);
    if (names->count > LAYOUT_MOST_POINTS) {
        game->draw = NULL;
        game->draw_move = NULL;
    }
}

const Network *network_get(GsContext *ctx, const GsNames *names,
                           void (*describe)(GsContext *ctx, Layout *layout))
{
    Network *network = ctx->scratch;
    if (network->names) {
        return network;
    }
    Layout *layout = &network->layout;
    if (!layout_init(layout, ctx, names->count)) {
        return NULL;
    }
    describe(ctx, layout);
    if (!layout_solve(layout, ctx)) {
        return NULL;
    }
    size_t longest = 0;
    for (uint32_t point = 0; point < names->count; point++) {
        size_t length = strlen(names->names[point]);
        longest = length > longest ? length : longest;
    }
    network->names = names;
    network->long_names = longest > SHORT_NAME;
    double scale = network->long_names ? 1.3 + 0.06 * fmin((double)longest, LONGEST_SHOWN) : 1;
    for (uint32_t point = 0; point < names->count; point++) {
        layout->at[point][0] *= scale;
        layout->at[point][1] *= scale;
        network->foot = fmax(network->foot, layout->at[point][1] + 0.9 + 0.3 * network->long_names);
    }
    return network;
}

void network_draw_link(const Network *network, GsCanvas *canvas, uint32_t a, uint32_t b,
                       GsStyle style)
{
    const double *from = network->layout.at[a];
    const double *to = network->layout.at[b];
    gs_draw_line(canvas, from[0], from[1], to[0], to[1], style);
}

/* The direction from a point that is furthest from its links, and from a name below it. */
static double free_direction(const Network *network, uint32_t point)
{
    enum { DIRECTIONS = 12 };
    const Layout *layout = &network->layout;
    double nearest[DIRECTIONS]; /* as a cosine */
    for (int i = 0; i < DIRECTIONS; i++) {
        nearest[i] = network->long_names ? -cos(2 * M_PI * i / DIRECTIONS) : -1;
    }
    for (uint32_t other = 0; other < layout->count; other++) {
        if (other != point && *layout_hops(layout, point, other) == 1) {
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

static void draw_loop(const Network *network, GsCanvas *canvas, uint32_t point)
{
    static const double upright[4][2] = {
        {-0.14, -0.24}, {-0.42, -0.8}, {0.42, -0.8}, {0.15, -0.26}};
    const double *at = network->layout.at[point];
    double angle = free_direction(network, point);
    double loop[8];
    for (size_t i = 0; i < 4; i++) {
        loop[2 * i] = at[0] + upright[i][0] * cos(angle) - upright[i][1] * sin(angle);
        loop[2 * i + 1] = at[1] + upright[i][0] * sin(angle) + upright[i][1] * cos(angle);
    }
    gs_draw_points(canvas, GS_SHAPE_ARROW, loop, 4, GS_STYLE_PLAIN);
}

void network_draw_arrow(const Network *network, GsCanvas *canvas, uint32_t from, uint32_t to,
                        bool bent)
{
    const double *a = network->layout.at[from];
    const double *b = network->layout.at[to];
    if (from == to) {
        draw_loop(network, canvas, from);
        return;
    }
    double angle = atan2(b[1] - a[1], b[0] - a[0]);
    double swerve = bent ? 0.4 : 0;
    double reach = point_size / 2 + 0.02;
    const double points[] = {
        a[0] + reach * cos(angle + swerve),
        a[1] + reach * sin(angle + swerve),
        (a[0] + b[0]) / 2 - 0.55 * swerve * sin(angle),
        (a[1] + b[1]) / 2 + 0.55 * swerve * cos(angle),
        b[0] - reach * cos(angle - swerve),
        b[1] - reach * sin(angle - swerve),
    };
    gs_draw_points(canvas, GS_SHAPE_ARROW, points, 3, GS_STYLE_PLAIN);
}

void network_draw_point(const Network *network, GsCanvas *canvas, uint32_t point, GsStyle style)
{
    const double *at = network->layout.at[point];
    const char *name = network->names->names[point];
    gs_draw_box(canvas, at[0], at[1], halo_size, halo_size, GS_STYLE_HIDDEN);
    gs_draw_disc(canvas, at[0], at[1], point_size, style, network->long_names ? NULL : name);
    if (network->long_names) {
        gs_draw_label(canvas, at[0], at[1] + 0.58, 0.28, GS_STYLE_PLAIN, "%s", name);
    }
}

void network_draw_halo(const Network *network, GsCanvas *canvas, uint32_t point, GsShapeKind kind,
                       GsStyle style)
{
    const double *at = network->layout.at[point];
    GsShape halo = gs_shape(kind, at[0], at[1], kind == GS_SHAPE_CROSS ? 0.58 : halo_size, style);
    halo.radius = 0.08;
    gs_draw(canvas, &halo);
}

void network_draw_spot(const Network *network, GsCanvas *canvas, uint32_t point)
{
    if (network) {
        network_draw_halo(network, canvas, point, GS_SHAPE_DISC, GS_STYLE_SPOT);
    }
}

void network_draw_key(const Network *network, GsCanvas *canvas, int line, GsShapeKind kind,
                      GsStyle style, const char *text)
{
    double y = network->foot + 0.46 * line;
    GsShape sample = gs_shape(kind, -0.15, y, kind == GS_SHAPE_CROSS ? 0.2 : 0.28, style);
    if (kind == GS_SHAPE_LINE) {
        gs_draw_line(canvas, -0.3, y, 0, y, style);
    } else {
        gs_draw(canvas, &sample);
    }
    gs_sketch_caption(canvas, 0.2, y, "%s", text);
}
