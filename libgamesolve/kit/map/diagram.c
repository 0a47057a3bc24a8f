/* Draws a map in characters. Only the order of the X values, and of the Y, counts. */
#include "kit/map/map.h"

#include <stdlib.h>

enum { MOST_STEPS = 60, MOST_WIDTH = 200 };

static uint32_t characters(const char *name)
{
    uint32_t count = 0;
    for (; *name; name++) {
        count += (*name & 0xc0) != 0x80;
    }
    return count;
}

static uint32_t count_below(const double *values, uint32_t count, double value)
{
    uint32_t below = 0;
    while (below < count && values[below] < value) {
        below++;
    }
    return below;
}

/* Sorts the different values on one axis. Returns their number, or 0 if they cannot be drawn. */
static uint32_t list_steps(const GsMap *map, int axis, double steps[MOST_STEPS])
{
    const GsMapPrivate *own = map->own;
    uint32_t count = 0;
    for (const GsMapPoint *point = own->points; point < own->points + map->points.count; point++) {
        uint32_t place = count_below(steps, count, point->at[axis]);
        bool known = place < count && steps[place] == point->at[axis];
        if (!known && count == MOST_STEPS) {
            return 0;
        }
        if (!known) {
            memmove(steps + place + 1, steps + place, (count++ - place) * sizeof *steps);
            steps[place] = point->at[axis];
        }
    }
    return count;
}

static void join(GsMapPrivate *own, uint32_t from, uint32_t to)
{
    const GsMapPoint *origin = &own->points[from];
    int across = (int)own->points[to].column - (int)origin->column;
    int down = (int)own->points[to].row - (int)origin->row;
    int steps = abs(down ? down : across);
    char slant = (across > 0) == (down > 0) ? '\\' : '/';
    char upright = across ? slant : '|';
    for (int step = 1; step < steps; step++) {
        int row = (int)origin->row + down * step / steps;
        int column = (int)origin->column + across * step / steps;
        own->strokes[row * own->width + column] = down ? upright : '-';
    }
}

bool gs_map_make_diagram(GsContext *ctx, GsMap *map)
{
    if (!gs_map_is_placed(map)) {
        return true;
    }
    GsMapPrivate *own = map->own;
    double xs[MOST_STEPS];
    double ys[MOST_STEPS];
    uint32_t columns = list_steps(map, 0, xs);
    uint32_t rows = list_steps(map, 1, ys);
    uint32_t pitch = 0;
    for (uint32_t i = 0; i < map->points.count; i++) {
        uint32_t needed = characters(map->points.names[i]) + 4;
        pitch = needed > pitch ? needed : pitch;
    }
    if (columns == 0 || rows == 0 || columns * pitch > MOST_WIDTH) {
        return true;
    }
    own->width = columns * pitch;
    own->height = 2 * rows - 1;
    size_t area = (size_t)own->width * own->height;
    own->strokes = gs_alloc(ctx, area);
    own->labels = gs_alloc(ctx, area * sizeof *own->labels);
    if (!own->strokes || !own->labels) {
        return false;
    }
    for (uint32_t i = 0; i < map->points.count; i++) {
        GsMapPoint *point = &own->points[i];
        point->column = count_below(xs, columns, point->at[0]) * pitch + (pitch - 2) / 2;
        point->row = 2 * count_below(ys, rows, point->at[1]);
        uint32_t first = point->column - 1 - characters(map->points.names[i]) / 2;
        own->labels[point->row * own->width + first] = i + 1;
    }
    for (uint32_t from = 0; from < map->points.count; from++) {
        for (uint32_t link = map->first_link[from]; link < map->first_link[from + 1]; link++) {
            if (from < map->links[link].to) {
                join(own, from, map->links[link].to);
            }
        }
    }
    return true;
}

static const char *brackets(const GsMapPrivate *own, const uint16_t *tokens, uint32_t point)
{
    for (int i = 0; i < own->token_count; i++) {
        if (tokens[i] == point) {
            return i < own->spec.tokens[0] ? "[]" : "()";
        }
    }
    return " ";
}

static void print_row(const GsMap *map, size_t row, const uint16_t *tokens, GsText *text)
{
    const GsMapPrivate *own = map->own;
    int blanks = 0;
    for (size_t at = row * own->width; at < (row + 1) * own->width; at++) {
        if (own->labels[at]) {
            uint32_t point = own->labels[at] - 1;
            const char *name = map->points.names[point];
            const char *around = brackets(own, tokens, point);
            gs_print(text, "%*s%c%s%s", blanks, "", around[0], name, around + 1);
            blanks = !around[1];
            at += characters(name) + 1;
        } else if (own->strokes[at]) {
            gs_print(text, "%*s%c", blanks, "", own->strokes[at]);
            blanks = 0;
        } else {
            blanks++;
        }
    }
    gs_print(text, "\n");
}

void gs_map_print_diagram(const GsMap *map, const uint16_t *tokens, GsText *text)
{
    for (size_t row = 0; row < map->own->height; row++) {
        print_row(map, row, tokens, text);
    }
}
