/* The outlines of cigars, and whether they touch. A half turn only changes signs, so it rounds
 * nothing, and a cigar that misses another by a hair has an image that does so too. */
#include "dudeney/shapes.h"

#include <math.h>

static const double radius = 0.25;

Cigar cigar_moved(const Cigar *cigar, Point by)
{
    Cigar moved = *cigar;
    moved.middle = (Point){cigar->middle.x + by.x, cigar->middle.y + by.y};
    for (int i = 0; i < cigar->count; i++) {
        moved.corners[i] = (Point){cigar->corners[i].x + by.x, cigar->corners[i].y + by.y};
    }
    return moved;
}

Cigar cigar_image(const Cigar *cigar)
{
    Cigar image = *cigar;
    image.middle = (Point){-cigar->middle.x, -cigar->middle.y};
    for (int i = 0; i < cigar->count; i++) {
        image.corners[i] = (Point){-cigar->corners[i].x, -cigar->corners[i].y};
    }
    return image;
}

Cigar cigar_standing(Point middle)
{
    enum { HALF = CIGAR_MOST_CORNERS / 2 };
    Cigar cigar = {.count = CIGAR_MOST_CORNERS, .reach = 1.01 * radius};
    for (int i = 0; i < HALF; i++) {
        Point corner = {radius * cos(G_PI * i / HALF), radius * sin(G_PI * i / HALF)};
        cigar.corners[i] = corner;
        cigar.corners[HALF + i] = (Point){-corner.x, -corner.y};
    }
    return cigar_moved(&cigar, middle);
}

Cigar cigar_lying(Point middle, double length, double angle)
{
    double end = length / 2;
    double shoulder = end / 2;
    const Point outline[] = {
        {-end, -radius}, {shoulder, -radius}, {end, 0}, {shoulder, radius}, {-end, radius}};
    Cigar cigar = {.count = G_N_ELEMENTS(outline), .reach = end + radius};
    double cosine = cos(angle);
    double sine = sin(angle);
    for (int i = 0; i < cigar.count; i++) {
        cigar.corners[i] = (Point){outline[i].x * cosine - outline[i].y * sine,
                                   outline[i].x * sine + outline[i].y * cosine};
    }
    return cigar_moved(&cigar, middle);
}

/* Whether all of `b` lies beyond one of `a`'s sides. */
static bool has_side_between(const Cigar *a, const Cigar *b)
{
    for (int i = 0; i < a->count; i++) {
        Point from = a->corners[i];
        Point to = a->corners[(i + 1) % a->count];
        int beyond = 0;
        while (beyond < b->count && (to.x - from.x) * (b->corners[beyond].y - from.y) <
                                        (to.y - from.y) * (b->corners[beyond].x - from.x)) {
            beyond++;
        }
        if (beyond == b->count) {
            return true;
        }
    }
    return false;
}

/* Two convex outlines are apart just when a side of one parts them. */
static bool touch(const Cigar *a, const Cigar *b)
{
    double reach = a->reach + b->reach;
    return fabs(a->middle.x - b->middle.x) <= reach && fabs(a->middle.y - b->middle.y) <= reach &&
           !has_side_between(a, b) && !has_side_between(b, a);
}

bool table_has_room(const Table *table, const Cigar *cigar)
{
    for (int i = 0; i < cigar->count; i++) {
        if (2 * fabs(cigar->corners[i].x) > table->side ||
            2 * fabs(cigar->corners[i].y) > table->side) {
            return false;
        }
    }
    for (guint i = 0; i < table->cigars->len; i++) {
        if (touch(cigar, &g_array_index(table->cigars, Cigar, i))) {
            return false;
        }
    }
    return true;
}
