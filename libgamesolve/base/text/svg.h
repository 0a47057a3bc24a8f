/* Writing SVG. Every number is an integer, so the locale plays no part. A `class` may be NULL, and
 * `attributes` is "" or further attributes, each with a space before it. */
#ifndef GS_TEXT_SVG_H
#define GS_TEXT_SVG_H

#include "base/text/writer.h"

typedef struct GsSvgBox {
    long x, y, width, height;
} GsSvgBox;

typedef struct GsSvgDocument {
    const char *class;
    const char *title[4]; /* users' text, in parts that are joined */
    GsSvgBox view;
    long width, height; /* in pixels; zero leaves the size to the page */
    const char *css;    /* or NULL */
} GsSvgDocument;

void gs_svg_begin(GsTextWriter *out, const GsSvgDocument *document);
void gs_svg_end(GsTextWriter *out);

/* An element that is placed by a box, such as `rect` or `use`. A size of zero is left out. */
void gs_svg_box(GsTextWriter *out, const char *element, const char *class, GsSvgBox box,
                const char *attributes);

/* A `text` element with a user's text. */
void gs_svg_text(GsTextWriter *out, const char *class, long x, long y, const char *attributes,
                 const char *text);

/* A `polygon` or `path` is opened, given its points or commands, and closed. */
void gs_svg_open_polygon(GsTextWriter *out, const char *class);
void gs_svg_open_path(GsTextWriter *out, const char *class, const char *attributes);
void gs_svg_point(GsTextWriter *out, const char *command, long x, long y);
void gs_svg_close(GsTextWriter *out);

#endif
