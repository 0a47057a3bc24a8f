/* Lists a position's edges, through `search_expand` or through the required hooks. */
#include "solvers/proof/edges.h"

#include "base/hash.h"

#include <inttypes.h>

enum { FIRST_ROOM = 16, EDGES_PER_TICK = 256, MOST_EFFORT = 1 << 24, SEEN_SLOTS = 512 };

static const GsBounds open_bounds = {-1, 1};

bool gs_edges_init(GsEdges *edges, GsRules *rules, GsRun *run)
{
    *edges = (GsEdges){
        .caller = gs_caller_new(rules, run),
        .stride = sizeof(GsEdge) + (rules->words + rules->key_words) * sizeof(uint64_t),
        .parent = gs_run_alloc(run, rules->words, sizeof(uint64_t)),
    };
    return edges->caller && edges->parent;
}

void gs_edges_clear(GsEdges *edges)
{
    if (edges->caller) {
        gs_caller_free(edges->caller);
    }
    gs_block_free(edges->records);
    gs_block_free(edges->parent);
}

bool gs_edges_reserve(GsEdges *edges, uint64_t more)
{
    return gs_run_reserve(edges->caller->run, &edges->records, &edges->capacity,
                          edges->count + more, edges->stride);
}

static int sign_of(GsScore score)
{
    return (score > 0) - (score < 0);
}

/* The bounds that `status` gives. */
static GsBounds judge(GsCaller *caller, const uint64_t *position)
{
    switch (gs_call_status(caller, position)) {
    case GS_WIN:
        return (GsBounds){1, 1};
    case GS_TIE:
        return (GsBounds){0, 0};
    case GS_LOSS:
        return (GsBounds){-1, -1};
    default:
        return open_bounds;
    }
}

static bool keep_going(const GsEdges *edges, uint64_t done)
{
    GsRun *run = edges->caller->run;
    return (done + 1) % EDGES_PER_TICK == 0 ? gs_run_tick(run, 0) : gs_run_ok(run);
}

GsBounds gs_edges_push_all(GsEdges *edges, const uint64_t *position, int target)
{
    GsCaller *caller = edges->caller;
    memcpy(edges->parent, position, caller->words * sizeof *position);
    GsBounds bounds = judge(caller, edges->parent);
    if (bounds.lower == bounds.upper) {
        return bounds;
    }
    uint32_t count = gs_call_moves(caller, edges->parent);
    if (count == 0 || !gs_edges_reserve(edges, count)) {
        return (GsBounds){-1, -1};
    }
    for (uint32_t i = 0; i < count && keep_going(edges, i); i++) {
        GsEdge *edge = gs_edge_at(edges, edges->count++);
        *edge = (GsEdge){.child.move = caller->moves[i], .proof = 1, .disproof = 1};
        edge->child.turn = gs_call_play(caller, edges->parent, edge->child.move, edge->position);
        gs_call_key(caller, edge->position, gs_edge_key(edges, edge));
        GsBounds end = judge(caller, edge->position);
        if (end.lower == end.upper) {
            int worth = edge->child.turn == GS_TURN_AGAIN ? end.lower : -end.lower;
            gs_edge_settle(edge, worth >= target);
        }
    }
    return bounds;
}

/* Drops edges from `first` on that repeat an earlier one's child, as symmetric moves do: they would
 * make the node look harder to disprove than it is. A few may be missed. */
static void drop_repeats(GsEdges *edges, uint64_t first)
{
    uint32_t words = edges->caller->rules->key_words;
    uint32_t seen[SEEN_SLOTS]; /* an edge's place after `first`, plus one */
    uint64_t slots = edges->count - first < SEEN_SLOTS / 8 ? SEEN_SLOTS / 4 : SEEN_SLOTS;
    memset(seen, 0, slots * sizeof *seen);
    uint64_t kept = first;
    for (uint64_t i = first; i < edges->count; i++) {
        GsEdge *edge = gs_edge_at(edges, i);
        uint32_t *slot = &seen[gs_hash_words(gs_edge_key(edges, edge), words) & (slots - 1)];
        GsEdge *twin = *slot ? gs_edge_at(edges, first + *slot - 1) : NULL;
        if (twin && twin->child.turn == edge->child.turn &&
            memcmp(gs_edge_key(edges, twin), gs_edge_key(edges, edge), words * sizeof(uint64_t)) ==
                0) {
            continue;
        }
        memmove(gs_edge_at(edges, kept++), edge, edges->stride);
        *slot = (uint32_t)(kept - first);
    }
    edges->count = kept;
}

/* Calls the hook until its children fit. */
static bool ask_hook(GsEdges *edges, int target, GsNode *node)
{
    GsCaller *caller = edges->caller;
    for (uint64_t room = FIRST_ROOM; gs_edges_reserve(edges, room); room = node->count) {
        *node = (GsNode){
            .struct_size = sizeof *node,
            .position = edges->parent,
            .target = target,
            .lower = -GS_SCORE_MAX,
            .upper = GS_SCORE_MAX,
            .others = -GS_SCORE_MAX,
            .capacity = edges->capacity - edges->count,
            .children = gs_edge_at(edges, edges->count),
            .stride = edges->stride,
            .position_offset = sizeof(GsEdge),
            .key_offset = sizeof(GsEdge) + caller->words * sizeof(uint64_t),
        };
        caller->game->search_expand(&caller->context, node);
        if (!gs_run_ok(caller->run)) {
            return false;
        }
        if (node->lower > node->upper || (!gs_node_settled(node) && node->others >= target)) {
            return gs_caller_blame(caller, edges->parent,
                                   "search_expand gave bounds that contradict each other");
        }
        if (node->count <= node->capacity) {
            return true;
        }
        if (node->count > GS_MAX_MOVES) {
            return gs_run_fail(caller->run, GS_ERROR_LIMIT,
                               "a position has %" PRIu64 " moves, too many to search", node->count);
        }
    }
    return false;
}

GsBounds gs_edges_push_chosen(GsEdges *edges, const uint64_t *position, int target)
{
    GsCaller *caller = edges->caller;
    memcpy(edges->parent, position, caller->words * sizeof *position);
    GsNode node;
    if (!ask_hook(edges, target, &node)) {
        return open_bounds;
    }
    for (uint64_t i = 0; i < node.count && !gs_node_settled(&node) && keep_going(edges, i); i++) {
        GsEdge *edge = gs_edge_at(edges, edges->count + i);
        if (edge->child.turn != GS_TURN_PASSES && edge->child.turn != GS_TURN_AGAIN) {
            gs_caller_blame(caller, edges->parent, "search_expand gave a child with no turn");
        }
        uint32_t effort = edge->child.effort;
        edge->proof = effort == 0 ? 1 : effort < MOST_EFFORT ? effort : MOST_EFFORT;
        edge->disproof = 1;
        if (!(node.flags & GS_NODE_KEYS) || !caller->game->key) {
            gs_call_key(caller, edge->position, gs_edge_key(edges, edge));
        }
    }
    edges->count += node.count;
    if (!gs_node_settled(&node) && gs_run_ok(caller->run)) {
        drop_repeats(edges, edges->count - node.count);
    }
    return (GsBounds){sign_of(node.lower), sign_of(node.upper)};
}
