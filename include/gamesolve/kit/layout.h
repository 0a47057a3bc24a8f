/* Where to draw the points of a network: as its file says, or else so that the distance between two
 * points is about the number of links between them. */
#ifndef COMMON_LAYOUT_H
#define COMMON_LAYOUT_H

#include <gamesolve/context.h>

enum { LAYOUT_MOST_POINTS = 1000 };

typedef double LayoutPoint[2];

typedef struct {
    uint32_t count;
    bool placed;     /* whether `at` is given */
    LayoutPoint *at; /* afterwards neighbours are about 1 apart, and the least X and Y are 0 */
    uint16_t *hops;  /* for each pair of points; beforehand 1 for a link and else 0 */
} Layout;

/* Both take memory from gs_alloc(), and return false after failing or being stopped. */
bool layout_init(Layout *layout, GsContext *ctx, uint32_t count);
bool layout_solve(Layout *layout, GsContext *ctx);

static inline uint16_t *layout_hops(const Layout *layout, size_t a, size_t b)
{
    return &layout->hops[a * layout->count + b];
}

static inline void layout_link(Layout *layout, uint32_t a, uint32_t b)
{
    *layout_hops(layout, a, b) = *layout_hops(layout, b, a) = a != b;
}

#endif
