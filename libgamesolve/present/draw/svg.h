/* Shapes as SVG. */
#ifndef GS_DRAW_SVG_H
#define GS_DRAW_SVG_H

#include "base/text/svg.h"

#include <gamesolve/draw.h>

/* The length in SVG of one unit of a picture. */
enum { GS_SVG_UNIT = 100 };

/* The style sheet for shapes. It touches nothing outside class `gs`. */
const char *gs_shape_css(void);

/* Opens a document that shows this box, with its style sheet and background. `subtitle` may be
 * NULL. */
void gs_svg_begin_picture(GsTextWriter *out, const GsShape *bounds, const char *title,
                          const char *subtitle);

/* One element, for a shape that has been through gs_shape_complete(). */
void gs_svg_shape(GsTextWriter *out, const GsShape *shape);

/* A length in the units of SVG. */
long gs_svg_length(double length);

#endif
