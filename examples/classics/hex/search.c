/* The speed hooks of Hex. The circuit only orders moves, and the fills only guess; all else here is
 * proved. */
#include "circuit.h"
#include "connections.h"
#include "fills.h"

#include <gamesolve/node.h>

#include <stdlib.h>

#define CENTRE_WORTH 0.15

enum {
    GUESS_SCALE = 1000000,
    FLOW_SCALE = 10000,
    UNREACHABLE = GS_MARKS_MOST_CELLS,
    OPENING_MARKS = 7
};

typedef struct Scratch {
    union {
        Circuit circuit;
        Fills fills;
    };
    Connections *connections; /* made on first use, as only a search needs it */
} Scratch;

/* One call of `search_expand`. */
typedef struct Study {
    GsContext *ctx;
    const Hex *hex;
    Scratch *scratch;
    GsNode *node;
    int mover;
    SpotMap map;
    double flows[GS_MARKS_MOST_CELLS];
} Study;

/* For each cell, the fewest empty cells on a chain of the player's from it to one edge, itself
 * included. Returns the fewest from edge to edge. */
static int measure_paths(const Hex *hex, const uint64_t *position, int player, int level,
                         int *costs)
{
    Cell queue[4 *
               GS_MARKS_MOST_CELLS]; /* own marks join at the front, and empty cells at the back */
    int front = 2 * GS_MARKS_MOST_CELLS;
    int back = front;
    int least = UNREACHABLE;
    for (int cell = 0; cell < hex->marks.cells; cell++) {
        int owner = gs_marks_owner(position, cell);
        costs[cell] = UNREACHABLE;
        if (hex->level[player][cell] == level && owner != !player) {
            costs[cell] = owner == GS_NOBODY;
            queue[owner == GS_NOBODY ? back++ : --front] = cell;
        }
    }
    while (front < back) {
        int cell = queue[front++];
        if (hex->level[player][cell] == hex->last[player] - level && costs[cell] < least) {
            least = costs[cell];
        }
        for (int i = 0; i < hex->neighbour_count[cell]; i++) {
            int next = hex->neighbours[cell][i];
            int owner = gs_marks_owner(position, next);
            if (owner != !player && costs[next] == UNREACHABLE) {
                costs[next] = costs[cell] + (owner == GS_NOBODY);
                queue[owner == GS_NOBODY ? back++ : --front] = next;
            }
        }
    }
    return least;
}

/* How many marks a player needs, and how many if one of them goes on a given empty cell. */
typedef struct Paths {
    int need;
    int through[GS_MARKS_MOST_CELLS];
} Paths;

static void find_paths(const Study *study, int player, Paths *paths)
{
    const Hex *hex = study->hex;
    int back[GS_MARKS_MOST_CELLS];
    paths->need = measure_paths(hex, study->node->position, player, 0, paths->through);
    measure_paths(hex, study->node->position, player, hex->last[player], back);
    for (int cell = 0; cell < hex->marks.cells; cell++) {
        paths->through[cell] += back[cell] - 1;
    }
}

static GsChild *add_child(Study *study, int cell)
{
    GsNode *node = study->node;
    size_t size = study->hex->marks.words * sizeof(uint64_t);
    GsChild *child = gs_node_add(node, cell, node->position, size, GS_TURN_PASSES);
    if (child) {
        gs_marks_toggle(gs_child_position(node, child), cell, study->mover);
        child->priority = (int32_t)(study->flows[cell] * FLOW_SCALE);
        child->effort = 1;
    }
    return child;
}

static void measure_flows(Study *study, const uint64_t *position)
{
    for (int player = PLAYER_X; player <= PLAYER_O; player++) {
        circuit_solve(&study->scratch->circuit, study->hex, position, player, study->flows);
    }
    study->node->flags |= GS_NODE_ORDERED;
}

static void mark_spots(const Study *study, const Spots filled[2], uint64_t *position)
{
    for (int player = PLAYER_X; player <= PLAYER_O; player++) {
        for (Spots rest = filled[player]; rest; rest &= rest - 1) {
            gs_marks_toggle(position, study->map.cells[first_spot(rest)], player);
        }
    }
}

static Spots must_play(Study *study, const uint64_t *position)
{
    Scratch *scratch = study->scratch;
    if (!scratch->connections) {
        scratch->connections = gs_alloc(study->ctx, sizeof(Connections));
    }
    if (!scratch->connections) {
        return 0; /* the failure is reported, and the answer is ignored */
    }
    Chains chains;
    chains_find(study->hex, &study->map, position, !study->mover, &chains);
    Spots empty = 0;
    for (int spot = 0; spot < study->map.count; spot++) {
        empty |= gs_marks_owner(position, study->map.cells[spot]) == GS_NOBODY ? spot_bit(spot) : 0;
    }
    return connections_must_play(scratch->connections, &study->map, empty, &chains);
}

static int busiest_spot(const Study *study, Spots spots)
{
    int best = first_spot(spots);
    for (; spots; spots &= spots - 1) {
        int spot = first_spot(spots);
        best = study->flows[study->map.cells[spot]] > study->flows[study->map.cells[best]] ? spot
                                                                                           : best;
    }
    return best;
}

/* Adds the moves on `spots`, each child with its dead and captured cells filled. A move that fills
 * another's cell with the mover's mark is at least as good as that other. */
static void add_filled_children(Study *study, const Graph *graph, const Spots filled[2],
                                Spots spots)
{
    for (int rank = 0; spots; rank++) {
        int spot = busiest_spot(study, spots);
        Graph after = *graph;
        Spots more[2];
        graph_play(&after, spot, study->mover);
        graph_fill(&after, more);
        spots &= ~(spot_bit(spot) | more[study->mover]);
        GsChild *child =
            after.of[!study->mover].joined ? NULL : add_child(study, study->map.cells[spot]);
        if (child) {
            mark_spots(study, filled, gs_child_position(study->node, child));
            mark_spots(study, more, gs_child_position(study->node, child));
            child->effort = 1 + rank / 2;
        }
    }
}

/* Answers who wins, with no care for how soon. */
static void study_value(Study *study)
{
    GsNode *node = study->node;
    Graph graph;
    Spots filled[2];
    uint64_t position[GS_MARKS_MOST_WORDS];
    memcpy(position, node->position, study->hex->marks.words * sizeof *position);
    graph_build(study->hex, &study->map, position, &graph);
    graph_fill(&graph, filled);
    mark_spots(study, filled, position);

    if (graph.of[study->mover].joined) {
        node->lower = GS_SCORE_WINS;
        return;
    }
    Spots spots =
        graph.of[!study->mover].joined ? 0 : graph.empty & ~graph_vulnerable(&graph, study->mover);
    spots &= spots ? must_play(study, position) : 0;
    if (!spots) {
        node->upper = GS_SCORE_LOSES;
        return;
    }
    measure_flows(study, position);
    node->flags |= GS_NODE_VALUE_ONLY;
    node->others = GS_SCORE_LOSES;
    add_filled_children(study, &graph, filled, spots);
}

/* Adds every move that may meet the target, judging only by the lengths of paths. */
static void add_plain_children(Study *study, const Paths *own, const Paths *enemy)
{
    GsNode *node = study->node;
    const uint64_t *position = node->position;
    /* With no mark to spare, each must lie on a shortest path. */
    bool hurried = node->target > gs_win_in(2 * own->need + 1);
    measure_flows(study, position);
    for (int cell = 0; cell < study->hex->marks.cells; cell++) {
        if (gs_marks_owner(position, cell) != GS_NOBODY) {
            continue;
        }
        if (hurried && own->through[cell] > own->need) {
            node->others = gs_win_in(2 * own->need + 1);
        } else if (enemy->need == 1 && enemy->through[cell] > 1) {
            node->others = node->others > gs_loss_in(2) ? node->others : gs_loss_in(2);
        } else {
            add_child(study, cell);
        }
    }
}

/* Until a swap is past, a mark may yet change hands, so that nothing else here holds. */
static bool add_moves_before_swap(Study *study)
{
    const Hex *hex = study->hex;
    GsNode *node = study->node;
    int marks = hex->marks.cells;
    for (int word = 0; word < hex->marks.words; word++) {
        marks -= __builtin_popcountll(gs_marks_empty(&hex->marks, node->position, word));
    }
    bool may_swap = marks == 1 && hex_swappable(study->ctx, node->position) >= 0;
    if (marks > 0 && !may_swap) {
        return false;
    }
    measure_flows(study, node->position);
    for (int cell = 0; cell < hex->marks.cells; cell++) {
        if (gs_marks_owner(node->position, cell) == GS_NOBODY) {
            add_child(study, cell);
        }
    }
    size_t size = hex->marks.words * sizeof(uint64_t);
    GsChild *swap =
        may_swap ? gs_node_add(node, SWAP_MOVE, node->position, size, GS_TURN_PASSES) : NULL;
    if (swap) {
        hex_swap(study->ctx, gs_child_position(node, swap));
        swap->priority = 2 * FLOW_SCALE;
        swap->effort = 1;
    }
    return true;
}

static void search_expand(GsContext *ctx, GsNode *node)
{
    const Hex *hex = ctx->rules;
    Study study = {
        ctx, hex, ctx->scratch, node, gs_marks_mover(&hex->marks, node->position), .flows = {0}};
    Paths own;
    Paths enemy;
    find_paths(&study, !study.mover, &enemy);
    find_paths(&study, study.mover, &own);
    if (enemy.need == 0) {
        gs_node_exact(node, gs_loss_in(0));
        return;
    }
    if (ctx->params[SWAP] && add_moves_before_swap(&study)) {
        return;
    }
    if (own.need == 1) {
        int cell = 0;
        while (own.through[cell] != 1 || gs_marks_owner(node->position, cell) != GS_NOBODY) {
            cell++;
        }
        gs_node_exact(node, gs_win_in(1));
        add_child(&study, cell);
        return;
    }
    node->upper = gs_win_in(2 * own.need - 1);
    node->lower = gs_loss_in(2 * enemy.need);
    if (gs_node_settled(node)) {
        return;
    }
    if (!gs_node_wants_distance(node) && spots_map(hex, node->position, &study.map)) {
        study_value(&study);
    } else {
        add_plain_children(&study, &own, &enemy);
    }
}

/* Coins rate a first mark near an obtuse corner as highly as one in the middle, whose many ways on
 * only a real player would use. So X's lead in the opening also counts the distance from the rim.
 */
static double opening_lead(const Hex *hex, const uint64_t *position)
{
    int lead = 0;
    int marks = 0;
    for (int cell = 0; cell < hex->marks.cells && marks < OPENING_MARKS; cell++) {
        int owner = gs_marks_owner(position, cell);
        if (owner != GS_NOBODY) {
            int row = abs(2 * hex->level[PLAYER_X][cell] - hex->last[PLAYER_X]);
            int column = abs(2 * hex->level[PLAYER_O][cell] - hex->last[PLAYER_O]);
            int depth = hex->rows - row < hex->cols - column ? hex->rows - row : hex->cols - column;
            lead += owner == PLAYER_X ? depth : -depth;
            marks++;
        }
    }
    return marks < OPENING_MARKS ? CENTRE_WORTH * lead / hex->cols : 0;
}

static int32_t evaluate(GsContext *ctx, const void *position)
{
    const Hex *hex = ctx->rules;
    Scratch *scratch = ctx->scratch;
    double lead = 2.0 * fills_won(&scratch->fills, hex, position) / FILLS - 1;
    lead += (1 - lead * lead) * opening_lead(hex, position); /* which keeps it within 1 */
    return (int32_t)(GUESS_SCALE *
                     (gs_marks_mover(&hex->marks, position) == PLAYER_X ? lead : -lead));
}

void hex_add_search(GsGame *game)
{
    game->scratch_size = sizeof(Scratch);
    game->search_expand = search_expand;
    game->evaluate = evaluate;
}
