/* A shape's geometry. */
#ifndef GS_DRAW_SHAPE_H
#define GS_DRAW_SHAPE_H

#include <gamesolve/draw.h>

typedef struct GsExtent {
    double left, top, right, bottom;
} GsExtent;

/* What is wrong with a shape, to follow "a shape that"; or NULL. */
const char *gs_shape_fault(const GsShape *shape);

/* Works out the centre and size where they follow from the rest. */
void gs_shape_complete(GsShape *shape);

GsExtent gs_shape_extent(const GsShape *shape);

/* A generous guess at the width of text one unit high. */
double gs_text_width(const char *text);

static inline bool gs_shape_has_points(const GsShape *shape)
{
    return shape->kind >= GS_SHAPE_POLYGON && shape->kind <= GS_SHAPE_ARROW;
}

static inline bool gs_shape_is_text(const GsShape *shape)
{
    return shape->kind == GS_SHAPE_LABEL || shape->kind == GS_SHAPE_TEXT;
}

static inline bool gs_shape_has_area(const GsShape *shape)
{
    return shape->kind <= GS_SHAPE_POLYGON && shape->kind != GS_SHAPE_CROSS;
}

#endif
