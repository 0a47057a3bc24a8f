/* Places a map of lines as a lattice. Lines that meet must be a row and a column. A column's points
 * then share an X, and the rows say in what order the Xs come; likewise for Y. */
#include "kit/map/layout.h"
#include "kit/map/map.h"

enum { MOST = GS_LAYOUT_MOST_POINTS, UNKNOWN = -1 };

typedef struct {
    const uint16_t *points;
    uint32_t length;
    int axis; /* along which it runs */
    bool ordered;
} Line;

typedef struct {
    uint32_t count, line_count;
    Line lines[MOST];
    Line *through[MOST][2];
    /* On each axis, the points that share a coordinate are known by one of them, their leader. */
    uint16_t leader[2][MOST];
    uint16_t tight[2][MOST],
        loose[2][MOST]; /* a leader's coordinate; no two loose ones are equal */
    bool before[];      /* for each pair of leaders on one axis */
} Lattice;

static bool read_lines(Lattice *lattice, const uint16_t *stops, uint32_t stop_count)
{
    for (const uint16_t *stop = stops + 1; stop < stops + stop_count; stop++) {
        if (lattice->line_count == MOST) {
            return false;
        }
        Line *line = &lattice->lines[lattice->line_count++];
        for (*line = (Line){.points = stop, .axis = UNKNOWN}; *stop != GS_LINE_END; stop++) {
            Line **through = lattice->through[*stop];
            if (through[1]) {
                return false;
            }
            through[through[0] != NULL] = line;
            line->length++;
        }
    }
    return true;
}

/* Makes `first` a row, and all that is joined to it rows and columns by turns. */
static bool spread_axes(Lattice *lattice, Line *first)
{
    Line *queue[MOST] = {first};
    first->axis = 0;
    for (uint32_t next = 0, end = 1; next < end; next++) {
        const Line *line = queue[next];
        for (uint32_t i = 0; i < line->length; i++) {
            Line **through = lattice->through[line->points[i]];
            Line *other = through[through[0] == line];
            lattice->leader[!line->axis][line->points[i]] = line->points[0];
            if (other && other->axis == line->axis) {
                return false;
            }
            if (other && other->axis == UNKNOWN) {
                other->axis = !line->axis;
                queue[end++] = other;
            }
        }
    }
    return true;
}

static bool *before(Lattice *lattice, size_t a, size_t b)
{
    return &lattice->before[a * lattice->count + b];
}

static bool put_before(Lattice *lattice, uint32_t first, uint32_t second)
{
    if (first == second || *before(lattice, second, first)) {
        return false;
    }
    bool known = *before(lattice, first, second);
    for (uint32_t a = 0; !known && a < lattice->count; a++) {
        if (a == first || *before(lattice, a, first)) {
            *before(lattice, a, second) = true;
            for (uint32_t b = 0; b < lattice->count; b++) {
                *before(lattice, a, b) |= *before(lattice, second, b);
            }
        }
    }
    return true;
}

/* 1 or -1 if the order so far says that the line runs forwards or backwards; else 0. */
static int direction_of(Lattice *lattice, const Line *line)
{
    const uint16_t *leader = lattice->leader[line->axis];
    for (uint32_t i = 1; i < line->length; i++) {
        for (uint32_t k = 0; k < i; k++) {
            uint32_t a = leader[line->points[k]];
            uint32_t b = leader[line->points[i]];
            if (*before(lattice, a, b) || *before(lattice, b, a)) {
                return *before(lattice, a, b) ? 1 : -1;
            }
        }
    }
    return 0;
}

/* A line whose direction is forced, if there is one; else the longest. NULL when all are done. */
static Line *next_line(Lattice *lattice, int axis)
{
    Line *longest = NULL;
    for (Line *line = lattice->lines; line < lattice->lines + lattice->line_count; line++) {
        if (line->axis == axis && !line->ordered) {
            if (direction_of(lattice, line)) {
                return line;
            }
            longest = longest && longest->length >= line->length ? longest : line;
        }
    }
    return longest;
}

static bool order_axis(Lattice *lattice, int axis)
{
    const uint16_t *leader = lattice->leader[axis];
    memset(lattice->before, 0, (size_t)lattice->count * lattice->count);
    for (Line *line; (line = next_line(lattice, axis));) {
        int back = direction_of(lattice, line) < 0;
        line->ordered = true;
        for (uint32_t i = 1; i < line->length; i++) {
            if (!put_before(lattice, leader[line->points[i - !back]],
                            leader[line->points[i - back]])) {
                return false;
            }
        }
    }
    return true;
}

/* A leader has more leaders before it than any of those has, which gives an order to go in. */
static void number_axis(Lattice *lattice, int axis)
{
    uint16_t earlier[MOST] = {0};
    for (size_t pair = 0; pair < (size_t)lattice->count * lattice->count; pair++) {
        earlier[pair % lattice->count] += lattice->before[pair];
    }
    uint16_t *tight = lattice->tight[axis];
    for (uint32_t wanted = 0, next = 0; wanted < lattice->count; wanted++) {
        for (uint32_t b = 0; b < lattice->count; b++) {
            if (lattice->leader[axis][b] != b || earlier[b] != wanted) {
                continue;
            }
            lattice->loose[axis][b] = next++;
            for (uint32_t a = 0; a < lattice->count; a++) {
                tight[b] = *before(lattice, a, b) && tight[a] >= tight[b] ? tight[a] + 1 : tight[b];
            }
        }
    }
}

static int tight_at(const Lattice *lattice, int axis, uint32_t point)
{
    return lattice->tight[axis][lattice->leader[axis][point]];
}

/* Whether the tight coordinates would put a point on a line that is not its own. */
static bool is_crowded(const Lattice *lattice)
{
    for (const Line *line = lattice->lines; line < lattice->lines + lattice->line_count; line++) {
        int level = tight_at(lattice, !line->axis, line->points[0]);
        int from = tight_at(lattice, line->axis, line->points[0]);
        int to = tight_at(lattice, line->axis, line->points[line->length - 1]);
        uint32_t on_it = 0;
        for (uint32_t point = 0; point < lattice->count; point++) {
            int along = tight_at(lattice, line->axis, point);
            on_it += tight_at(lattice, !line->axis, point) == level &&
                     (along - from) * (along - to) <= 0;
        }
        if (on_it > line->length) {
            return true;
        }
    }
    return false;
}

static bool arrange(Lattice *lattice)
{
    for (uint32_t point = 0; point < lattice->count; point++) {
        lattice->leader[0][point] = lattice->leader[1][point] = point;
    }
    for (Line *line = lattice->lines; line < lattice->lines + lattice->line_count; line++) {
        if (line->axis == UNKNOWN && !spread_axes(lattice, line)) {
            return false;
        }
    }
    for (int axis = 0; axis < 2; axis++) {
        if (!order_axis(lattice, axis)) {
            return false;
        }
        number_axis(lattice, axis);
    }
    return true;
}

bool gs_map_place_lines(GsContext *ctx, GsMap *map, const uint16_t *stops, uint32_t stop_count)
{
    uint32_t count = map->points.count;
    if (count > MOST || gs_map_is_placed(map)) {
        return true;
    }
    Lattice *lattice = gs_alloc(ctx, sizeof *lattice + (size_t)count * count);
    if (!lattice) {
        return false;
    }
    lattice->count = count;
    if (read_lines(lattice, stops, stop_count) && arrange(lattice)) {
        uint16_t(*at)[MOST] = is_crowded(lattice) ? lattice->loose : lattice->tight;
        for (uint32_t point = 0; point < count; point++) {
            map->own->points[point].placed = true;
            for (int axis = 0; axis < 2; axis++) {
                map->own->points[point].at[axis] = at[axis][lattice->leader[axis][point]];
            }
        }
    }
    gs_release(ctx, lattice);
    return true;
}
