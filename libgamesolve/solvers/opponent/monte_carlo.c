/* Monte Carlo tree search, for games with no `evaluate`: UCT with random playouts, where a move
 * also learns from playouts that made it later (RAVE; Gelly and Silver 2007), and where finished
 * games are backed up as proofs (Winands, Bjornsson and Saito 2008).
 *
 * Invariant: a node's `proof` rests on finished games alone, never on a playout's luck. Cost: a
 * playout for each step; when the tree's memory is spent it stops growing, and play goes on. */
#include "solvers/opponent/timed.h"

#include "game/cycle.h"

#include <glib.h>
#include <math.h>

enum {
    VISITS_TO_EXPAND = 4,
    CYCLIC_PLAYOUT = 200, /* plies after which a playout counts as level */
    LONGEST_PLAYOUT = 10000,
    CYCLE_MOVES = 1 << 16, /* listed in looking for a cycle, if a playout is that long */
    SEEN_SIZE = 2048,
    TREE_BYTES = 256 << 20,
};

static const double EXPLORATION = 0.4;
static const double RAVE_VISITS = 300; /* at which a move's own record counts for half */
static const double HASTE = 0.0005;    /* what a ply takes off a result, so that wins get won */

/* A move and the position after it. Rewards and proofs are for the player who made the move. */
typedef struct Node {
    GsMove move;
    double reward, rave_reward;
    uint32_t visits, rave_visits;
    uint32_t first; /* of its children */
    uint16_t count;
    uint8_t plies; /* of its proof */
    int8_t proof;  /* 1 won, -1 lost, 0 open */
    bool passes, chance, partial;
} Node;

/* That a side made a move in the simulation numbered `stamp`. */
typedef struct Seen {
    GsMove move;
    uint32_t stamp;
} Seen;

typedef struct Tree {
    GsTimedSearch *timed;
    GsCaller *caller;
    Node *nodes; /* the root is the first */
    uint64_t count, capacity, most;
    uint64_t *position, *child;
    double typical_margin;
    bool sought_cycle;
    Seen seen[2][SEEN_SIZE];

    /* The simulation in hand. Side 0 moves at the root. */
    uint32_t stamp;
    uint32_t side;
    uint32_t plies;
    int64_t margin; /* side 0's */
    uint32_t path[GS_TIMED_PLIES + 1];
    uint8_t sides[GS_TIMED_PLIES + 1]; /* who moves at each node of the path */
} Tree;

static int sign_of(uint32_t side)
{
    return side ? -1 : 1;
}

static int outcome_sign(GsOutcome outcome)
{
    return (outcome == GS_WIN) - (outcome == GS_LOSS);
}

static bool is_scored(const Tree *tree)
{
    return tree->caller->game->flags & GS_GAME_SCORED;
}

static Seen *seen_of(Tree *tree, uint32_t side, GsMove move)
{
    return &tree->seen[side][(move < SEEN_SIZE ? move : gs_mix(move)) % SEEN_SIZE];
}

static void play(Tree *tree, GsMove move)
{
    GsStep step = gs_call_step(tree->caller, tree->position, move, tree->position);
    tree->margin += sign_of(tree->side) * step.points;
    tree->side ^= step.turn == GS_TURN_PASSES;
    tree->plies++;
}

/* The index of the move that luck picks among `timed->moves`. */
static uint32_t roll(Tree *tree, uint32_t count)
{
    GsTimedSearch *timed = tree->timed;
    uint32_t picked = 0;
    double weights = 0;
    for (uint32_t i = 0; i < count; i++) {
        double weight = (double)gs_call_weight(tree->caller, tree->position, timed->moves[i]);
        weights += weight;
        if ((double)(gs_random(&timed->random) >> 11) * 0x1p-53 * weights < weight) {
            picked = i;
        }
    }
    return picked;
}

/* Side 0's reward, from -1 to 1, for a game that ends with this outcome for the mover. */
static double reward_of(Tree *tree, GsOutcome outcome)
{
    if (!is_scored(tree)) {
        return sign_of(tree->side) * outcome_sign(outcome) / (1 + HASTE * tree->plies);
    }
    double margin = (double)(tree->margin + sign_of(tree->side) * tree->caller->context.points);
    tree->typical_margin += (fabs(margin) - tree->typical_margin) / tree->stamp;
    return margin / (fabs(margin) + tree->typical_margin + 1);
}

static double play_out(Tree *tree)
{
    GsTimedSearch *timed = tree->timed;
    uint32_t most = tree->caller->game->flags & GS_GAME_ACYCLIC ? LONGEST_PLAYOUT : CYCLIC_PLAYOUT;
    for (uint32_t ply = 0; gs_timed_visit(timed); ply++) {
        GsOutcome outcome = gs_call_status(tree->caller, tree->position);
        if (gs_outcome_is_over(outcome) || ply == most) {
            double reward = reward_of(tree, outcome);
            if (ply == LONGEST_PLAYOUT && !tree->sought_cycle) {
                tree->sought_cycle = true;
                gs_cycle_seek(tree->caller, tree->position, CYCLE_MOVES);
            }
            return reward;
        }
        bool partial;
        uint32_t count = gs_timed_list(timed, tree->position, &partial);
        if (count == 0) {
            return reward_of(tree, GS_LOSS);
        }
        if (outcome == GS_CHANCE) {
            play(tree, timed->moves[roll(tree, count)]);
        } else {
            GsMove move = timed->moves[gs_random(&timed->random) % count];
            *seen_of(tree, tree->side, move) = (Seen){move, tree->stamp};
            play(tree, move);
        }
    }
    return 0;
}

/* Whether a player would rather make move `a` than `b`. */
static bool is_preferred(const Node *a, const Node *b)
{
    if (a->proof != b->proof) {
        return a->proof > b->proof;
    }
    if (a->proof) {
        return a->proof > 0 ? a->plies < b->plies : a->plies > b->plies;
    }
    return a->visits > b->visits || (a->visits == b->visits && a->reward > b->reward);
}

static const Node *preferred_child(const Tree *tree, const Node *node)
{
    const Node *children = tree->nodes + node->first;
    const Node *best = children;
    for (uint32_t i = 1; i < node->count; i++) {
        best = is_preferred(&children[i], best) ? &children[i] : best;
    }
    return best;
}

/* Proves a node from its children if they allow it. Luck is never counted on. */
static bool prove(Tree *tree, Node *node)
{
    const Node *best = preferred_child(tree, node);
    if (!node->chance && (best->proof > 0 || (best->proof < 0 && !node->partial))) {
        node->proof = (int8_t)(node->passes ? -best->proof : best->proof);
        node->plies = best->plies + 1;
    }
    return node->proof != 0;
}

/* Gives the node at `tree->position` its children, unless it has none or the tree is full. */
static void expand(Tree *tree, uint32_t index)
{
    GsTimedSearch *timed = tree->timed;
    GsOutcome outcome = gs_call_status(tree->caller, tree->position);
    bool partial = false;
    uint32_t count =
        gs_outcome_is_over(outcome) ? 0 : gs_timed_list(timed, tree->position, &partial);
    if (count == 0 || tree->count + count > tree->most ||
        !gs_run_reserve(timed->run, &tree->nodes, &tree->capacity, tree->count + count,
                        sizeof(Node))) {
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        GsMove move = timed->moves[i];
        bool passes =
            gs_call_play(tree->caller, tree->position, move, tree->child) == GS_TURN_PASSES;
        int ending = is_scored(tree) ? 0 : outcome_sign(gs_call_outcome(tree->caller, tree->child));
        if (!gs_run_ok(timed->run)) {
            return;
        }
        tree->nodes[tree->count + i] =
            (Node){.move = move, .passes = passes, .proof = (int8_t)(passes ? -ending : ending)};
    }
    Node *node = &tree->nodes[index];
    node->first = (uint32_t)tree->count;
    node->count = (uint16_t)count;
    node->chance = outcome == GS_CHANCE;
    node->partial = partial;
    tree->count += count;
    prove(tree, node);
    gs_run_tick(timed->run, count);
}

static double urgency(const Node *child, double exploration)
{
    if (child->proof) {
        return child->proof * HUGE_VAL;
    }
    /* One imagined win keeps a move that has hardly been seen worth a try. */
    double rave = (child->rave_reward + 1) / (child->rave_visits + 1.0);
    double own = child->visits ? child->reward / child->visits : rave;
    double trust = sqrt(RAVE_VISITS / (3.0 * child->visits + RAVE_VISITS));
    return trust * rave + (1 - trust) * own + exploration / sqrt(child->visits + 1.0);
}

static uint32_t select_child(Tree *tree, const Node *node)
{
    const Node *children = tree->nodes + node->first;
    if (node->chance) {
        for (uint32_t i = 0; i < node->count; i++) {
            tree->timed->moves[i] = children[i].move;
        }
        return node->first + roll(tree, node->count);
    }
    double exploration = EXPLORATION * sqrt(log(node->visits + 1.0));
    uint32_t best = 0;
    double most = -HUGE_VAL;
    for (uint32_t i = 0; i < node->count; i++) {
        double own = urgency(&children[i], exploration);
        if (own > most) {
            best = i;
            most = own;
        }
    }
    return node->first + best;
}

/* Walks from the root to a leaf or a proved node, and returns how deep that is. */
static uint32_t descend(Tree *tree)
{
    memcpy(tree->position, tree->timed->root, tree->caller->words * sizeof(uint64_t));
    tree->side = tree->plies = 0;
    tree->margin = 0;
    for (uint32_t depth = 0, index = 0;; depth++) {
        tree->path[depth] = index;
        tree->sides[depth] = (uint8_t)tree->side;
        const Node *node = &tree->nodes[index];
        bool ripe = depth == 0 || node->visits >= VISITS_TO_EXPAND;
        if (!node->count && !node->proof && ripe && depth < tree->timed->plies) {
            expand(tree, index);
            node = &tree->nodes[index];
        }
        if (!node->count || node->proof || !gs_timed_visit(tree->timed)) {
            return depth;
        }
        index = select_child(tree, node);
        play(tree, tree->nodes[index].move);
    }
}

static void share_reward(Tree *tree, const Node *node, uint32_t side, double reward)
{
    for (uint32_t i = 0; i < node->count; i++) {
        Node *child = &tree->nodes[node->first + i];
        const Seen *seen = seen_of(tree, side, child->move);
        if (seen->stamp == tree->stamp && seen->move == child->move) {
            child->rave_visits++;
            child->rave_reward += reward;
        }
    }
}

static void back_up(Tree *tree, uint32_t depth, double reward)
{
    bool proving = tree->nodes[tree->path[depth]].proof != 0;
    for (; depth > 0; depth--) {
        Node *node = &tree->nodes[tree->path[depth]];
        Node *parent = &tree->nodes[tree->path[depth - 1]];
        uint32_t side = tree->sides[depth - 1];
        node->visits++;
        node->reward += sign_of(side) * reward;
        if (!parent->chance) {
            *seen_of(tree, side, node->move) = (Seen){node->move, tree->stamp};
            share_reward(tree, parent, side, sign_of(side) * reward);
        }
        proving = proving && prove(tree, parent);
    }
    tree->nodes[0].visits++;
}

static void simulate(Tree *tree)
{
    tree->stamp++;
    uint32_t depth = descend(tree);
    const Node *leaf = &tree->nodes[tree->path[depth]];
    bool mover_wins = (leaf->proof > 0) != leaf->passes;
    double reward = leaf->proof ? reward_of(tree, mover_wins ? GS_WIN : GS_LOSS) : play_out(tree);
    if (gs_run_ok(tree->timed->run)) {
        back_up(tree, depth, reward);
    }
}

static void report(const Tree *tree)
{
    GsTimedSearch *timed = tree->timed;
    const Node *node = tree->nodes;
    if (node->proof) {
        timed->proved = node->proof > 0 ? GS_VALUE_WIN : GS_VALUE_LOSS;
    }
    for (uint32_t ply = 0; node->count && !node->chance; ply++) {
        node = preferred_child(tree, node);
        timed->line[ply] = node->move;
        timed->length = ply + 1;
    }
}

void gs_timed_monte_carlo(GsTimedSearch *timed)
{
    GsRun *run = timed->run;
    Tree *tree = gs_run_alloc(run, 1, sizeof *tree);
    if (!tree) {
        return;
    }
    uint32_t words = timed->caller->words;
    tree->timed = timed;
    tree->caller = timed->caller;
    tree->position = gs_run_alloc(run, 2, words * sizeof(uint64_t));
    tree->most = MIN(TREE_BYTES, gs_budget_left(run->budget) / 2) / sizeof(Node);
    if (tree->position && gs_run_reserve(run, &tree->nodes, &tree->capacity, 1, sizeof(Node))) {
        tree->child = tree->position + words;
        tree->count = 1;
        do {
            simulate(tree);
        } while (gs_run_ok(run) && tree->nodes[0].count && !tree->nodes[0].proof &&
                 tree->stamp < UINT32_MAX);
        report(tree);
    }
    gs_block_free(tree->nodes);
    gs_block_free(tree->position);
    gs_block_free(tree);
}
