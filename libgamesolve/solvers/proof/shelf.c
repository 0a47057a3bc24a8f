/* A node on the shelf is a label and then its edges. The label is a record with no turn, which
 * holds the key, the target and the count. The ring is overwritten in order, so the edges are whole
 * as long as their label is. */
#include "solvers/proof/shelf.h"

enum { FIRST_CAPACITY = 256, MOST_BYTES = 256 << 20 };

static GsEdge *record_at(const GsShelf *shelf, const GsEdges *edges, uint32_t index)
{
    return (GsEdge *)(shelf->records + index * edges->stride);
}

static size_t key_bytes(const GsEdges *edges)
{
    return edges->caller->rules->key_words * sizeof(uint64_t);
}

/* The shelf is a luxury, so it takes a small share of the budget and never fails the run. */
static void grow_or_wrap(GsShelf *shelf, const GsEdges *edges)
{
    GsBudget *budget = edges->caller->run->budget;
    uint32_t capacity = shelf->capacity ? 2 * shelf->capacity : FIRST_CAPACITY;
    uint64_t bytes = capacity * edges->stride;
    char *larger = NULL;
    if (bytes <= MOST_BYTES && bytes <= gs_budget_left(budget) / 4) {
        larger = shelf->records ? gs_budget_resize(budget, shelf->records, capacity, edges->stride)
                                : gs_budget_alloc(budget, capacity, edges->stride);
    }
    if (larger) {
        shelf->records = larger;
        shelf->capacity = capacity;
    } else {
        shelf->next = 0;
    }
}

uint32_t gs_shelf_put(GsShelf *shelf, const GsEdges *edges, uint64_t first, const uint64_t *key,
                      int target)
{
    uint64_t count = edges->count - first;
    if (shelf->next + count >= shelf->capacity) {
        grow_or_wrap(shelf, edges);
    }
    if (shelf->next + count >= shelf->capacity) {
        return 0;
    }
    uint32_t ticket = shelf->next;
    GsEdge *label = record_at(shelf, edges, ticket);
    label->child = (GsChild){.move = count, .priority = target};
    memcpy(gs_edge_key(edges, label), key, key_bytes(edges));
    memcpy(record_at(shelf, edges, ticket + 1), gs_edge_at(edges, first), count * edges->stride);
    shelf->next += count + 1;
    return ticket;
}

uint32_t gs_shelf_count(const GsShelf *shelf, const GsEdges *edges, uint32_t ticket,
                        const uint64_t *key, int target)
{
    if (ticket >= shelf->capacity) {
        return 0;
    }
    GsEdge *label = record_at(shelf, edges, ticket);
    bool matches = label->child.turn == 0 && label->child.priority == target &&
                   memcmp(gs_edge_key(edges, label), key, key_bytes(edges)) == 0;
    return matches ? (uint32_t)label->child.move : 0;
}

bool gs_shelf_take(const GsShelf *shelf, GsEdges *edges, uint32_t ticket, uint32_t count)
{
    if (!gs_edges_reserve(edges, count)) {
        return false;
    }
    memcpy(gs_edge_at(edges, edges->count), record_at(shelf, edges, ticket + 1),
           count * edges->stride);
    edges->count += count;
    return true;
}
