/* The book's computed tables and pictures. */
#include "dudeney/book/book.h"

#include "base/text/svg.h"
#include "dudeney/shapes.h"
#include "dudeney/study.h"

#include <math.h>

/* Which numbers of pebbles it wins to leave, by what the player who leaves them holds. */
static void put_pebbles(GsTextWriter *out, Claims *claims)
{
    enum { COLUMNS = 16 };
    g_autoptr(Study) study = study_open(claims, "pebbles", "n=33", GS_METHOD_RETRO);
    gs_write(out, "<table class=\"pattern\"><tr><th>Leave</th>");
    for (int left = 0; left < COLUMNS; left++) {
        gs_write_format(out, "<th>%d</th>", left);
    }
    for (int odd = 1; odd >= 0; odd--) {
        gs_write_format(out, "</tr>\n<tr><th>%s</th>", odd ? "odd" : "even");
        for (int left = 0; left < COLUMNS; left++) {
            const char *text = claims_format(claims, "%d left, B holds %s", left,
                                             (left + odd) % 2 ? "even" : "odd");
            bool wins = study_solve(study, study_parse(study, text)).value == GS_VALUE_LOSS;
            gs_write(out, wins ? "<td class=\"wins\">✓</td>" : "<td></td>");
        }
    }
    gs_write(out, "</tr></table>");
}

/* Hundredths of an inch. */
static long scaled(double inches)
{
    return lround(100 * inches);
}

static void put_cigar(GsTextWriter *out, const Cigar *cigar, const char *style)
{
    gs_svg_open_polygon(out, style);
    for (int i = 0; i < cigar->count; i++) {
        gs_svg_point(out, i ? " " : "", scaled(cigar->corners[i].x), scaled(-cigar->corners[i].y));
    }
    gs_svg_close(out);
}

static void begin_table(GsTextWriter *out, double width, double height, const char *title)
{
    long x = scaled(-width / 2), y = scaled(-height / 2);
    gs_svg_begin(out, &(GsSvgDocument){"cigars", {title}, .view = {x, y, -2 * x, -2 * y}});
}

/* Ends with the line from a point to its image. */
static void end_table(GsTextWriter *out, Point from)
{
    gs_svg_open_path(out, NULL, "");
    gs_svg_point(out, "M", scaled(from.x), scaled(-from.y));
    gs_svg_point(out, "L", scaled(-from.x), scaled(from.y));
    gs_svg_close(out);
    gs_svg_end(out);
}

/* A whole game against an opponent who plays at random, and the line of its first answer. */
static void put_mirror(GsTextWriter *out)
{
    const Opponent opponent = {.side = 24, .length = 4.5, .seed = 398};
    Cigar first = cigar_standing((Point){0, 0});
    g_autoptr(GArray) cigars = g_array_new(FALSE, FALSE, sizeof(Cigar));
    mirror_fill(cigars, &first, &opponent);
    begin_table(out, opponent.side, opponent.side, "A table of cigars, each opposite its image");
    Point from = g_array_index(cigars, Cigar, MIN(cigars->len - 1, 1)).middle;
    for (guint i = 0; i < cigars->len; i++) {
        const char *style = i % 2 ? "theirs" : "ours";
        put_cigar(out, &g_array_index(cigars, Cigar, i), i == 0 ? "centre" : style);
    }
    end_table(out, from);
}

static void put_lying(GsTextWriter *out)
{
    Cigar lying, beside;
    cigars_across_centre(&lying, &beside);
    Cigar image = cigar_image(&beside);
    begin_table(out, 6.4, 2.2, "A lying cigar, one beside its point, and an image that meets it");
    put_cigar(out, &lying, "centre");
    put_cigar(out, &beside, "theirs");
    put_cigar(out, &image, "ours");
    end_table(out, beside.middle);
}

void book_put_figure(GsTextWriter *out, const char *name, void *claims)
{
    if (strcmp(name, "pebbles") == 0) {
        put_pebbles(out, claims);
    } else if (strcmp(name, "mirror") == 0) {
        put_mirror(out);
    } else {
        put_lying(out);
    }
}
