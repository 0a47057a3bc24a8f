/* Drawing named points with links between them: a map, a board of lines or a graph. */
#ifndef COMMON_NETWORK_H
#define COMMON_NETWORK_H

#include <gamesolve/kit/layout.h>
#include <gamesolve/kit/sketch.h>
#include <gamesolve/kit/words.h>

typedef struct {
    Layout layout;
    const GsNames *names;
    bool long_names; /* which go below their points, not inside */
    double foot;     /* the Y of a first line of text under the network */
} Network;

/* For `setup`, once it has set `draw`. A network too large to draw is left to its text. */
void network_setup(GsGame *game, const GsNames *names);

/* For `draw`: the network, or NULL after a failure. Solving never needs it, so it is laid out only
 * on first use: `describe` then gives the layout its links, and any places. */
const Network *network_get(GsContext *ctx, const GsNames *names,
                           void (*describe)(GsContext *ctx, Layout *layout));

void network_draw_link(const Network *network, GsCanvas *canvas, uint32_t a, uint32_t b,
                       GsStyle style);
void network_draw_arrow(const Network *network, GsCanvas *canvas, uint32_t from, uint32_t to,
                        bool bent);
void network_draw_point(const Network *network, GsCanvas *canvas, uint32_t point, GsStyle style);

/* A box, disc or cross around a point, to be drawn before the point itself. */
void network_draw_halo(const Network *network, GsCanvas *canvas, uint32_t point, GsShapeKind kind,
                       GsStyle style);

/* For `draw_move`. `network` may be NULL. */
void network_draw_spot(const Network *network, GsCanvas *canvas, uint32_t point);

/* A line of the legend, numbered from 0. */
void network_draw_key(const Network *network, GsCanvas *canvas, int line, GsShapeKind kind,
                      GsStyle style, const char *text);

#endif
