/* Shapes and pictures as SVG. */
#include "present/draw/svg.h"

#include "base/output.h"
#include "present/draw/picture.h"
#include "present/draw/shape.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

enum { PIXELS_A_UNIT = 56, MOST_PIXELS = 960 };

static const char *const style_names[] = {"plain",  "shaded",  "faint",  "bold",   "first",
                                          "second", "neutral", "accent", "hidden", "spot"};

long gs_svg_length(double length)
{
    return lround(length * GS_SVG_UNIT);
}

static void put_text(FILE *out, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (letter < ' ' || letter == 0xfffe || letter == 0xffff) {
            (void)fputc(' ', out); /* XML has no way to spell these */
        } else if (letter < 0x80 && strchr("<>&\"'", (int)letter)) {
            (void)fprintf(out, "&#%u;", letter);
        } else {
            (void)fwrite(at, 1, (size_t)(g_utf8_next_char(at) - at), out);
        }
    }
}

static void put_points(FILE *out, const double *points, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        (void)fprintf(out, "%s%ld,%ld", i ? " " : "", gs_svg_length(points[2 * i]),
                      gs_svg_length(points[2 * i + 1]));
    }
}

static void put_label(FILE *out, const GsShape *shape, const char *role, double size)
{
    /* Renderers disagree about `dominant-baseline`, so the baseline is placed by hand. */
    (void)fprintf(out, "<text class=\"%s%s\" x=\"%ld\" y=\"%ld\" font-size=\"%ld\"", role,
                  style_names[shape->style], gs_svg_length(shape->x),
                  gs_svg_length(shape->y + 0.35 * size), gs_svg_length(size));
    int64_t align = gs_shape_is_text(shape) ? shape->align : 0;
    if (align >= 0) {
        (void)fprintf(out, " text-anchor=\"%s\"", align ? "end" : "middle");
    }
    (void)fputs(shape->kind == GS_SHAPE_TEXT ? " xml:space=\"preserve\">" : ">", out);
    put_text(out, shape->text);
    (void)fputs("</text>", out);
}

static void put_area(FILE *out, const GsShape *shape)
{
    const char *style = style_names[shape->style];
    if (shape->kind == GS_SHAPE_DISC) {
        (void)fprintf(out, "<circle class=\"%s\" cx=\"%ld\" cy=\"%ld\" r=\"%ld\"/>", style,
                      gs_svg_length(shape->x), gs_svg_length(shape->y),
                      gs_svg_length(shape->width / 2));
    } else if (shape->kind == GS_SHAPE_POLYGON) {
        (void)fprintf(out, "<polygon class=\"%s\" points=\"", style);
        put_points(out, shape->points, shape->point_count);
        (void)fputs("\"/>", out);
    } else {
        GsExtent box = gs_shape_extent(shape);
        (void)fprintf(out, "<rect class=\"%s\" x=\"%ld\" y=\"%ld\" width=\"%ld\" height=\"%ld\"",
                      style, gs_svg_length(box.left), gs_svg_length(box.top),
                      gs_svg_length(shape->width), gs_svg_length(shape->height));
        if (shape->radius > 0) {
            (void)fprintf(out, " rx=\"%ld\"", gs_svg_length(shape->radius));
        }
        (void)fputs("/>", out);
    }
}

static void put_arrow(FILE *out, const GsShape *shape)
{
    const double *tip = shape->points + 2 * (size_t)(shape->point_count - 1);
    double angle = atan2(tip[-1] - tip[1], tip[-2] - tip[0]);
    const double head[] = {
        tip[0] + 0.17 * cos(angle - 0.45), tip[1] + 0.17 * sin(angle - 0.45), tip[0], tip[1],
        tip[0] + 0.17 * cos(angle + 0.45), tip[1] + 0.17 * sin(angle + 0.45)};
    put_points(out, shape->points, 1);
    (void)fputc("LQC"[shape->point_count - 2], out);
    put_points(out, shape->points + 2, shape->point_count - 1);
    (void)fputc('M', out);
    put_points(out, head, 3);
}

static void put_strokes(FILE *out, const GsShape *shape)
{
    (void)fprintf(out, "<path class=\"%s\" d=\"M", style_names[shape->style]);
    if (shape->kind == GS_SHAPE_ARROW) {
        put_arrow(out, shape);
    } else if (shape->kind == GS_SHAPE_LINE) {
        put_points(out, shape->points, shape->point_count);
    } else {
        GsExtent box = gs_shape_extent(shape);
        put_points(out, (const double[]){box.left, box.top, box.right, box.bottom}, 2);
        (void)fputc('M', out);
        put_points(out, (const double[]){box.right, box.top, box.left, box.bottom}, 2);
    }
    (void)fputs("\"/>", out);
}

void gs_svg_shape(FILE *out, const GsShape *shape)
{
    if (shape->style == GS_STYLE_HIDDEN) {
        return;
    }
    if (gs_shape_is_text(shape)) {
        put_label(out, shape, shape->kind == GS_SHAPE_TEXT ? "typed " : "", shape->height);
    } else if (!gs_shape_has_area(shape)) {
        put_strokes(out, shape);
    } else if (!shape->text || !*shape->text) {
        put_area(out, shape);
    } else {
        double fitting = 0.8 * shape->width / MAX(gs_text_width(shape->text), 1);
        (void)fputs("<g>", out);
        put_area(out, shape);
        put_label(out, shape, "on-", MIN(0.55 * shape->height, fitting));
        (void)fputs("</g>", out);
    }
}

void gs_svg_begin(FILE *out, const GsShape *bounds, const char *title)
{
    GsExtent box = gs_shape_extent(bounds);
    long left = gs_svg_length(box.left);
    long top = gs_svg_length(box.top);
    long width = gs_svg_length(bounds->width);
    long height = gs_svg_length(bounds->height);
    double scale = MIN(PIXELS_A_UNIT, MOST_PIXELS / MAX(bounds->width, bounds->height));
    (void)fprintf(out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"gs\" role=\"img\" "
                  "viewBox=\"%ld %ld %ld %ld\" width=\"%ld\" height=\"%ld\">\n<title>",
                  left, top, width, height, lround(ceil(bounds->width * scale)),
                  lround(ceil(bounds->height * scale)));
    put_text(out, title);
    (void)fprintf(out,
                  "</title>\n<style>\n%s</style>\n"
                  "<rect class=\"paper\" x=\"%ld\" y=\"%ld\" width=\"%ld\" height=\"%ld\"/>\n",
                  gs_shape_css(), left, top, width, height);
}

void gs_svg_end(FILE *out)
{
    (void)fputs("</svg>\n", out);
}

static void put_picture(FILE *out, const GsPicture *picture)
{
    GsShape shape = {.struct_size = sizeof shape};
    gs_picture_bounds(picture, &shape);
    g_autofree char *title = g_strconcat(picture->rules->game.name, ": ", picture->title, NULL);
    gs_svg_begin(out, &shape, title);
    for (uint64_t i = 0; gs_picture_shape(picture, i, &shape); i++) {
        gs_svg_shape(out, &shape);
        (void)fputc('\n', out);
    }
    gs_svg_end(out);
}

GsStatus gs_picture_svg(const GsPicture *picture, char **svg, GsError *error)
{
    GsOutput output;
    GsStatus status = gs_output_open_text(&output, svg, error);
    if (status != GS_OK) {
        return status;
    }
    put_picture(output.stream, picture);
    return gs_output_commit(&output, error);
}

GsStatus gs_picture_save(const GsPicture *picture, const char *path, GsError *error)
{
    GsOutput output;
    GsStatus status = gs_output_open(&output, path, error);
    if (status != GS_OK) {
        return status;
    }
    put_picture(output.stream, picture);
    return gs_output_commit(&output, error);
}

GsStatus gs_shape_svg(const GsShape *shape, char **svg, GsError *error)
{
    GsOutput output;
    GsStatus status = gs_output_open_text(&output, svg, error);
    if (status != GS_OK) {
        return status;
    }
    gs_svg_shape(output.stream, shape);
    return gs_output_commit(&output, error);
}
