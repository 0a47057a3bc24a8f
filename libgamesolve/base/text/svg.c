/* The elements of SVG that the pictures use. */
#include "base/text/svg.h"

static void open_element(GsTextWriter *out, const char *element, const char *class)
{
    gs_write_format(out, "<%s", element);
    if (class) {
        gs_write_format(out, " class=\"%s\"", class);
    }
}

static void write_size(GsTextWriter *out, long width, long height)
{
    if (width || height) {
        gs_write_format(out, " width=\"%ld\" height=\"%ld\"", width, height);
    }
}

void gs_svg_begin(GsTextWriter *out, const GsSvgDocument *document)
{
    GsSvgBox view = document->view;
    open_element(out, "svg xmlns=\"http://www.w3.org/2000/svg\"", document->class);
    gs_write_format(out, " role=\"img\" viewBox=\"%ld %ld %ld %ld\"", view.x, view.y, view.width,
                    view.height);
    write_size(out, document->width, document->height);
    gs_write(out, ">\n<title>");
    for (size_t i = 0; i < G_N_ELEMENTS(document->title) && document->title[i]; i++) {
        gs_write_xml(out, document->title[i]);
    }
    gs_write(out, "</title>\n");
    if (document->css) {
        gs_write_format(out, "<style>\n%s</style>\n", document->css);
    }
}

void gs_svg_end(GsTextWriter *out)
{
    gs_write(out, "</svg>\n");
}

void gs_svg_box(GsTextWriter *out, const char *element, const char *class, GsSvgBox box,
                const char *attributes)
{
    open_element(out, element, class);
    gs_write_format(out, " x=\"%ld\" y=\"%ld\"", box.x, box.y);
    write_size(out, box.width, box.height);
    gs_write_format(out, "%s/>", attributes);
}

void gs_svg_text(GsTextWriter *out, const char *class, long x, long y, const char *attributes,
                 const char *text)
{
    open_element(out, "text", class);
    gs_write_format(out, " x=\"%ld\" y=\"%ld\"%s>", x, y, attributes);
    gs_write_xml(out, text);
    gs_write(out, "</text>");
}

void gs_svg_open_polygon(GsTextWriter *out, const char *class)
{
    open_element(out, "polygon", class);
    gs_write(out, " points=\"");
}

void gs_svg_open_path(GsTextWriter *out, const char *class, const char *attributes)
{
    open_element(out, "path", class);
    gs_write_format(out, "%s d=\"", attributes);
}

void gs_svg_point(GsTextWriter *out, const char *command, long x, long y)
{
    gs_write(out, command);
    gs_write_int(out, x);
    gs_write_char(out, ',');
    gs_write_int(out, y);
}

void gs_svg_close(GsTextWriter *out)
{
    gs_write(out, "\"/>");
}
