/* A map's links, kept as one array in the order of the points that they leave. */
#include "kit/map/map.h"

#include <stdlib.h>

bool gs_map_reserve(GsContext *ctx, GsMap *map, uint32_t points, uint64_t links)
{
    map->links = gs_alloc(ctx, links * sizeof *map->links);
    map->first_link = gs_alloc(ctx, (points + 1ULL) * sizeof *map->first_link);
    return map->links && map->first_link && gs_names_init(&map->points, ctx, points);
}

/* Until the links are sorted, `onward` holds the point that each one leaves. */
void gs_map_add_link(GsMap *map, uint32_t from, uint32_t to)
{
    map->links[map->own->link_count++] = (GsMapLink){.to = to, .onward = from};
}

static uint64_t sort_key(const GsMapLink *link)
{
    return (uint64_t)link->onward << 32 | link->to;
}

static int compare_links(const void *a, const void *b)
{
    return (sort_key(a) > sort_key(b)) - (sort_key(a) < sort_key(b));
}

void gs_map_sort_links(GsMap *map)
{
    qsort(map->links, map->own->link_count, sizeof *map->links, compare_links);
    uint32_t kept = 0;
    uint64_t last = UINT64_MAX;
    for (uint32_t i = 0; i < map->own->link_count; i++) {
        GsMapLink link = map->links[i];
        if (sort_key(&link) != last) {
            map->first_link[link.onward + 1]++;
            map->links[kept++] = (GsMapLink){link.to, GS_MAP_END};
        }
        last = sort_key(&link);
    }
    map->own->link_count = kept;
    for (uint32_t point = 0; point < map->points.count; point++) {
        map->first_link[point + 1] += map->first_link[point];
    }
}

uint32_t gs_map_find_link(const GsMap *map, uint32_t from, uint32_t to)
{
    for (uint32_t link = map->first_link[from]; link < map->first_link[from + 1]; link++) {
        if (map->links[link].to == to) {
            return link;
        }
    }
    return GS_MAP_END;
}

bool gs_map_is_placed(const GsMap *map)
{
    bool placed = map->own->points != NULL;
    for (uint32_t point = 0; placed && point < map->points.count; point++) {
        placed = map->own->points[point].placed;
    }
    return placed;
}
