/* Finds a map's symmetries, the renamings of its points that keep every link, by backtracking.
 *
 * `canonical` needs all of them or none, as only a whole group gives each class one representative.
 * So a search that finds too many, or takes too long, leaves the game without symmetry. */
#include "kit/map/tokens.h"

enum { MOST_POINTS = 1000, MOST_SYMMETRIES = 1024, MOST_WORK = 20000000, NONE = UINT16_MAX };

typedef struct {
    GsMap *map;
    /* The points breadth first, each with one before it that links to it, or NONE. */
    uint16_t order[MOST_POINTS], parent[MOST_POINTS];
    uint16_t image[MOST_POINTS]; /* NONE until it is chosen */
    bool used[MOST_POINTS];
    uint64_t work;
} Search;

static uint32_t degree(const GsMap *map, uint32_t point)
{
    return map->first_link[point + 1] - map->first_link[point];
}

static void order_points(Search *search)
{
    const GsMap *map = search->map;
    bool seen[MOST_POINTS] = {false};
    for (uint32_t root = 0, next = 0, end = 0; root < map->points.count; root++) {
        search->image[root] = NONE;
        if (!seen[root]) {
            seen[root] = true;
            search->parent[root] = NONE;
            search->order[end++] = root;
        }
        for (; next < end; next++) {
            uint32_t from = search->order[next];
            for (uint32_t i = map->first_link[from]; i < map->first_link[from + 1]; i++) {
                uint32_t to = map->links[i].to;
                if (!seen[to]) {
                    seen[to] = true;
                    search->parent[to] = from;
                    search->order[end++] = to;
                }
            }
        }
    }
}

/* The point after a link's end, in the same line; or NONE. */
static uint32_t beyond(const GsMap *map, const GsMapLink *link)
{
    return link->onward == GS_MAP_END ? NONE : map->links[link->onward].to;
}

/* Whether a point's links, and the lines that they lie in, are kept as far as images are chosen. */
static bool keeps_links(Search *search, uint32_t point)
{
    const GsMap *map = search->map;
    const uint16_t *image = search->image;
    for (uint32_t i = map->first_link[point]; i < map->first_link[point + 1]; i++) {
        const GsMapLink *link = &map->links[i];
        search->work += degree(map, point);
        if (image[link->to] == NONE) {
            continue;
        }
        uint32_t found = gs_map_find_link(map, image[point], image[link->to]);
        if (found == GS_MAP_END) {
            return false;
        }
        uint32_t next = beyond(map, link);
        if (next != NONE && image[next] != NONE && image[next] != beyond(map, &map->links[found])) {
            return false;
        }
    }
    return true;
}

static bool record(Search *search)
{
    GsMapPrivate *own = search->map->own;
    size_t count = search->map->points.count;
    for (uint32_t point = 0; point < count; point++) {
        if (!keeps_links(search, point)) {
            return true;
        }
    }
    if (own->symmetry_count == MOST_SYMMETRIES) {
        return false;
    }
    memcpy(own->symmetries + own->symmetry_count++ * count, search->image,
           count * sizeof(uint16_t));
    return true;
}

/* Tries every image for the points from `depth` on. Returns false to give up. */
static bool extend(Search *search, uint32_t depth)
{
    const GsMap *map = search->map;
    if (depth == map->points.count) {
        return record(search);
    }
    uint32_t point = search->order[depth];
    uint32_t near = search->parent[point] == NONE ? NONE : search->image[search->parent[point]];
    uint32_t choices = near == NONE ? map->points.count : degree(map, near);
    for (uint32_t i = 0; i < choices; i++) {
        uint32_t image = near == NONE ? i : map->links[map->first_link[near] + i].to;
        if (++search->work > MOST_WORK) {
            return false;
        }
        if (search->used[image] || degree(map, image) != degree(map, point) ||
            gs_map_is_junction(map, image) != gs_map_is_junction(map, point)) {
            continue;
        }
        search->image[point] = image;
        search->used[image] = true;
        if (keeps_links(search, point) && !extend(search, depth + 1)) {
            return false;
        }
        search->image[point] = NONE;
        search->used[image] = false;
    }
    return true;
}

/* Takes the image whose points come first in the text. */
static void canonical(GsContext *ctx, void *position)
{
    const GsMap *map = ctx->rules;
    const GsMapPrivate *own = map->own;
    size_t size = own->token_count * sizeof(uint16_t);
    GsTokens given = {0};
    memcpy(given, position, size);
    uint16_t *least = position;
    for (size_t symmetry = 0; symmetry < own->symmetry_count; symmetry++) {
        GsTokens image = {0};
        for (int i = 0; i < own->token_count; i++) {
            image[i] = own->symmetries[symmetry * map->points.count + given[i]];
        }
        gs_tokens_sort(own, image);
        int differs = 0;
        while (differs + 1 < own->token_count && image[differs] == least[differs]) {
            differs++;
        }
        if (image[differs] < least[differs]) {
            memcpy(least, image, size);
        }
    }
}

bool gs_tokens_supply_symmetry(GsContext *ctx, GsGame *game, GsMap *map)
{
    GsMapPrivate *own = map->own;
    if (!own->spec.symmetric || game->canonical || map->points.count > MOST_POINTS) {
        return true;
    }
    own->symmetries = gs_alloc(ctx, sizeof(uint16_t) * MOST_SYMMETRIES * map->points.count);
    if (!own->symmetries) {
        return false;
    }
    Search search = {.map = map};
    order_points(&search);
    if (extend(&search, 0) && own->symmetry_count > 1) {
        game->canonical = canonical;
    }
    return true;
}
