/* Where to draw the points of a map: as its file says, or else so that the distance between two
 * points is about the number of links between them. */
#ifndef GS_KIT_MAP_LAYOUT_H
#define GS_KIT_MAP_LAYOUT_H

#include <gamesolve/context.h>

enum { GS_LAYOUT_MOST_POINTS = 1000 };

typedef double GsLayoutPoint[2];

typedef struct {
    uint32_t count;
    bool placed;       /* whether `at` is given */
    GsLayoutPoint *at; /* afterwards neighbours are about 1 apart, and the least X and Y are 0 */
    uint16_t *hops;    /* for each pair of points; beforehand 1 for a link and else 0 */
} GsLayout;

/* Both take memory from gs_alloc(), and return false after failing or being stopped. */
bool gs_layout_init(GsLayout *layout, GsContext *ctx, uint32_t count);
bool gs_layout_solve(GsLayout *layout, GsContext *ctx);

static inline uint16_t *gs_layout_hops(const GsLayout *layout, size_t a, size_t b)
{
    return &layout->hops[a * layout->count + b];
}

static inline void gs_layout_link(GsLayout *layout, uint32_t a, uint32_t b)
{
    *gs_layout_hops(layout, a, b) = *gs_layout_hops(layout, b, a) = a != b;
}

#endif
