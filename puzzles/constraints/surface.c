/* Boards whose borders are glued. */
#include <gamesolve/puzzle.h>

typedef enum { UNGLUED, STRAIGHT, TWISTED } Gluing;

static const struct {
    Gluing sides, ends;
} GLUINGS[] = {
    [GS_SURFACE_PLANE] = {UNGLUED, UNGLUED},     [GS_SURFACE_CYLINDER] = {STRAIGHT, UNGLUED},
    [GS_SURFACE_TORUS] = {STRAIGHT, STRAIGHT},   [GS_SURFACE_MOEBIUS] = {TWISTED, UNGLUED},
    [GS_SURFACE_MOEBIUS_V] = {UNGLUED, TWISTED}, [GS_SURFACE_KLEIN] = {TWISTED, STRAIGHT},
};

/* Brings `along` onto the board. Each lap through a twist mirrors `across`. */
static bool wrap(Gluing gluing, int64_t *along, int64_t length, int64_t *across, int64_t width)
{
    if (*along >= 0 && *along < length) {
        return true;
    }
    int64_t laps = *along / length - (*along % length < 0);
    *along -= laps * length;
    if (gluing == TWISTED && laps % 2 != 0) {
        *across = width - 1 - *across;
    }
    return gluing != UNGLUED;
}

int32_t gs_surface_cell(GsSurface surface, uint32_t rows, uint32_t cols, int32_t row, int32_t col)
{
    uint64_t cells = (uint64_t)rows * cols;
    if (surface < GS_SURFACE_PLANE || surface > GS_SURFACE_KLEIN || !cells || cells > INT32_MAX) {
        return -1;
    }
    int64_t r = row;
    int64_t c = col;
    bool exists = wrap(GLUINGS[surface].sides, &c, cols, &r, rows) &&
                  wrap(GLUINGS[surface].ends, &r, rows, &c, cols);
    return exists ? (int32_t)(r * cols + c) : -1;
}
