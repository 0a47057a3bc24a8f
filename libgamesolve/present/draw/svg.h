/* Writing SVG. Every number is an integer, so the locale plays no part. */
#ifndef GS_DRAW_SVG_H
#define GS_DRAW_SVG_H

#include <gamesolve/draw.h>

#include <stdio.h>

/* The length in SVG of one unit of a picture. */
enum { GS_SVG_UNIT = 100 };

/* The style sheet for shapes. It touches nothing outside class `gs`. */
const char *gs_shape_css(void);

/* Opens a document that shows this box, with its style sheet and background. */
void gs_svg_begin(FILE *out, const GsShape *bounds, const char *title);
void gs_svg_end(FILE *out);

/* One element, for a shape that has been through gs_shape_complete(). */
void gs_svg_shape(FILE *out, const GsShape *shape);

/* The same as text, for gs_free(). It is empty for a hidden shape. */
GsStatus gs_shape_svg(const GsShape *shape, char **svg, GsError *error);

/* A length in the units of SVG. */
long gs_svg_length(double length);

#endif
