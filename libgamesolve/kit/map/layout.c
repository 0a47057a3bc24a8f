/* Lays a map out by stochastic descent of its stress: Zheng, Pawar and Goodman, "Graph drawing
 * by stochastic gradient descent" (2018). The seed is fixed, so the picture never changes. */
#include "kit/map/layout.h"

#include <math.h>

enum { ROUNDS = 40, MOST_TRIES = 8, WORK = 4000000, MOST_DODGING = 100, DODGES = 10 };

static const double least_gap = 0.9, clearance = 0.45;

bool gs_layout_init(GsLayout *layout, GsContext *ctx, uint32_t count)
{
    layout->count = count;
    layout->at = gs_alloc(ctx, count * sizeof *layout->at);
    layout->hops = gs_alloc(ctx, (uint64_t)count * count * sizeof *layout->hops);
    return layout->at && layout->hops;
}

static uint32_t next_random(uint64_t *state, uint32_t bound)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*state >> 32) * bound >> 32);
}

static double distance(const GsLayout *layout, uint32_t a, uint32_t b)
{
    double across = layout->at[a][0] - layout->at[b][0];
    double down = layout->at[a][1] - layout->at[b][1];
    return sqrt(across * across + down * down);
}

/* Turns links into distances, and returns the greatest. Parts that no link joins are that far. */
static uint16_t count_hops(GsLayout *layout, GsContext *ctx)
{
    uint32_t count = layout->count;
    uint16_t *lists = gs_alloc(ctx, (uint64_t)count * count * sizeof *lists);
    uint16_t lengths[GS_LAYOUT_MOST_POINTS] = {0};
    uint16_t most = 1;
    for (size_t i = 0; lists && i < (size_t)count * count; i++) {
        if (layout->hops[i]) {
            lists[i / count * count + lengths[i / count]++] = i % count;
        }
        layout->hops[i] = 0;
    }
    for (uint32_t from = 0; lists && from < count; from++) {
        uint16_t *hops = gs_layout_hops(layout, from, 0);
        uint16_t queue[GS_LAYOUT_MOST_POINTS] = {from};
        for (uint32_t next = 0, end = 1; next < end && end < count; next++) {
            for (size_t i = 0, at = queue[next]; i < lengths[at]; i++) {
                uint16_t to = lists[at * count + i];
                if (to != from && !hops[to]) {
                    hops[queue[end++] = to] = hops[at] + 1;
                    most = hops[to] > most ? hops[to] : most;
                }
            }
        }
    }
    gs_release(ctx, lists);
    for (size_t i = 0; i < (size_t)count * count; i++) {
        layout->hops[i] = layout->hops[i] || i / count == i % count ? layout->hops[i] : most + 1;
    }
    return lists ? most + 1 : 0;
}

/* Moves two points a share of the way to being `wanted` apart. */
static void pull(GsLayout *layout, uint32_t a, uint32_t b, double wanted, double share)
{
    if (distance(layout, a, b) < 1e-6) {
        layout->at[a][0] += 0.01 * cos(a);
        layout->at[a][1] += 0.01 * sin(a);
    }
    double step = share * (1 - wanted / distance(layout, a, b)) / 2;
    for (int axis = 0; axis < 2; axis++) {
        double shift = step * (layout->at[a][axis] - layout->at[b][axis]);
        layout->at[a][axis] -= shift;
        layout->at[b][axis] += shift;
    }
}

/* One descent from a random start. Returns the stress that is left. */
static double descend(GsLayout *layout, GsContext *ctx, double most_hops, uint64_t seed)
{
    uint32_t count = layout->count;
    for (uint32_t i = 0; i < 2 * count; i++) {
        layout->at[i / 2][i % 2] = next_random(&seed, 1 << 20) * most_hops / (1 << 20);
    }
    for (int round = 0; round < ROUNDS && !gs_should_stop(ctx); round++) {
        double first = most_hops * most_hops;
        double rate = first * pow(0.003 / first, round / (ROUNDS - 1.0));
        for (uint32_t i = 0; i < count * (count < 200 ? count : 200) * 2; i++) {
            uint32_t a = next_random(&seed, count);
            uint32_t b = next_random(&seed, count);
            double hops = *gs_layout_hops(layout, a, b);
            if (a != b) {
                pull(layout, a, b, hops, fmin(1, rate / (hops * hops)));
            }
        }
    }
    double stress = 0;
    for (uint32_t a = 0; a < count; a++) {
        for (uint32_t b = 0; b < a; b++) {
            double error = distance(layout, a, b) / *gs_layout_hops(layout, a, b) - 1;
            stress += error * error;
        }
    }
    return stress;
}

static void descend_best(GsLayout *layout, GsContext *ctx, double most_hops)
{
    uint64_t best = 0;
    double least = INFINITY;
    uint64_t cost = (uint64_t)layout->count * layout->count * ROUNDS;
    for (uint64_t seed = 0; seed < MOST_TRIES && (seed + 1) * cost < WORK; seed++) {
        double stress = descend(layout, ctx, most_hops, seed);
        best = stress < least ? seed : best;
        least = fmin(stress, least);
    }
    descend(layout, ctx, most_hops, best);
}

/* Turns and scales the points, moves them to the corner, and gives the size of their box. */
static void transform(GsLayout *layout, double angle, double scale, GsLayoutPoint size)
{
    GsLayoutPoint least = {INFINITY, INFINITY};
    for (GsLayoutPoint *at = layout->at; at < layout->at + layout->count; at++) {
        double x = (*at)[0];
        (*at)[0] = scale * (x * cos(angle) - (*at)[1] * sin(angle));
        (*at)[1] = scale * (x * sin(angle) + (*at)[1] * cos(angle));
        least[0] = fmin(least[0], (*at)[0]);
        least[1] = fmin(least[1], (*at)[1]);
    }
    size[0] = size[1] = 0;
    for (uint32_t i = 0; i < 2 * layout->count; i++) {
        layout->at[i / 2][i % 2] -= least[i % 2];
        size[i % 2] = fmax(size[i % 2], layout->at[i / 2][i % 2]);
    }
}

/* Turns the links as square to the page as they go, and lays the picture on its longer side. */
static void straighten(GsLayout *layout)
{
    double sine = 0;
    double cosine = 0;
    for (uint32_t a = 0; a < layout->count; a++) {
        for (uint32_t b = 0; b < a; b++) {
            if (*gs_layout_hops(layout, a, b) == 1) {
                double angle =
                    atan2(layout->at[a][1] - layout->at[b][1], layout->at[a][0] - layout->at[b][0]);
                sine += sin(4 * angle);
                cosine += cos(4 * angle);
            }
        }
    }
    GsLayoutPoint size;
    transform(layout, -atan2(sine, cosine) / 4, 1, size);
    if (size[1] > size[0]) {
        transform(layout, M_PI / 2, 1, size);
    }
}

static double nearest_pair(const GsLayout *layout)
{
    double nearest = INFINITY;
    for (uint32_t a = 0; a < layout->count; a++) {
        for (uint32_t b = 0; b < a; b++) {
            nearest = fmin(nearest, distance(layout, a, b));
        }
    }
    return nearest;
}

/* Moves a point off a link that only passes by, which would seem to end there. */
static void dodge(GsLayout *layout, uint32_t point, uint32_t a, uint32_t b)
{
    double length = fmax(distance(layout, a, b), 1e-6);
    double along[2];
    double offset[2];
    for (int axis = 0; axis < 2; axis++) {
        along[axis] = (layout->at[b][axis] - layout->at[a][axis]) / length;
        offset[axis] = layout->at[point][axis] - layout->at[a][axis];
    }
    double ahead = offset[0] * along[0] + offset[1] * along[1];
    double aside = offset[1] * along[0] - offset[0] * along[1];
    if (ahead > 0 && ahead < length && fabs(aside) < clearance) {
        double shift = (copysign(clearance, aside) - aside) / 2;
        layout->at[point][0] -= shift * along[1];
        layout->at[point][1] += shift * along[0];
    }
}

/* Gives a crowded map more room, and in a small one keeps points clear of others' links. */
static void loosen(GsLayout *layout)
{
    uint32_t count = layout->count;
    GsLayoutPoint size;
    transform(layout, 0, fmax(1.15, 1 / fmax(nearest_pair(layout), 0.45)), size);
    for (uint32_t pair = 0; count <= MOST_DODGING && pair < DODGES * count * count; pair++) {
        uint32_t a = pair / count % count;
        uint32_t b = pair % count;
        for (uint32_t point = 0; a < b && *gs_layout_hops(layout, a, b) == 1 && point < count;
             point++) {
            if (point != a && point != b) {
                dodge(layout, point, a, b);
            }
        }
    }
}

/* Puts the nearest two points 1 apart, unless the picture would then be mostly empty. */
static void rescale(GsLayout *layout)
{
    GsLayoutPoint size;
    transform(layout, 0, 0.25, size); /* so that no difference overflows */
    double span = fmax(size[0], size[1]);
    transform(layout, 0, span > 1e-300 ? 1 / span : 1, size);
    double nearest = fmin(nearest_pair(layout), 1);
    transform(layout, 0, 1 / fmax(nearest, 1 / (4 * sqrt(layout->count))), size);
}

static void separate(GsLayout *layout)
{
    bool moved = true;
    for (int round = 0; round < ROUNDS && moved; round++) {
        moved = false;
        for (uint32_t a = 0; a < layout->count; a++) {
            for (uint32_t b = 0; b < a; b++) {
                if (distance(layout, a, b) < least_gap - 0.01) {
                    pull(layout, a, b, least_gap, 1);
                    moved = true;
                }
            }
        }
    }
}

bool gs_layout_solve(GsLayout *layout, GsContext *ctx)
{
    uint16_t most_hops = count_hops(layout, ctx);
    if (most_hops == 0) {
        return false;
    }
    if (layout->placed) {
        rescale(layout);
    } else {
        descend_best(layout, ctx, most_hops);
        straighten(layout);
        loosen(layout);
    }
    separate(layout);
    GsLayoutPoint size;
    transform(layout, 0, 1, size);
    return !gs_should_stop(ctx);
}
