/* True scores and nim-values by brute force.
 *
 * A first pass finds whether the new positions are few enough. Those from which play must end are
 * then solved children first. The rest start level and are recomputed from their children until
 * nothing changes: after k rounds, every win or loss within k plies is exact. */
#include "check/truth.h"

#include <glib.h>

typedef struct Link {
    uint32_t child;
    GsTurn turn;
    int64_t points;
} Link;

/* The positions that are being added. Number `first + i` has the links `ends[i]..ends[i + 1]`. */
typedef struct Graph {
    uint32_t first, count;
    Link *links;
    uint64_t link_capacity;
    uint64_t *ends;
} Graph;

bool gs_truth_init(GsTruth *truth, GsCaller *caller)
{
    *truth = (GsTruth){.caller = caller, .positions.words = caller->words};
    truth->family = gs_family_new(caller);
    return gs_run_ok(caller->run);
}

void gs_truth_clear(GsTruth *truth)
{
    gs_family_free(truth->family);
    gs_set_clear(&truth->positions);
    gs_block_free(truth->facts);
}

GsScore gs_truth_worth(const GsGame *game, GsScore child, GsTurn turn, int64_t points)
{
    GsScore worth = turn == GS_TURN_PASSES ? -child : child;
    return game->flags & GS_GAME_SCORED ? worth + points : worth - (worth > 0) + (worth < 0);
}

static bool fill(GsTruth *truth, const uint64_t *position)
{
    uint64_t unused = 0;
    return gs_run_advance(truth->caller->run, 0) &&
           gs_family_fill(truth->family, truth->caller, position, &unused) &&
           gs_family_is_whole(truth->family);
}

static bool gather(GsTruth *truth, const uint64_t *position, uint64_t most, GsSet *fresh)
{
    GsRun *run = truth->caller->run;
    gs_set_add(fresh, run, position);
    for (uint32_t next = 0; next < fresh->count; next++) {
        if (fresh->count > most || !fill(truth, gs_set_key(fresh, next))) {
            return false;
        }
        for (uint32_t i = 0; i < truth->family->count; i++) {
            const uint64_t *child = gs_family_child(truth->family, i);
            if (gs_set_find(&truth->positions, child) == GS_SET_NONE) {
                gs_set_add(fresh, run, child);
            }
        }
    }
    return gs_run_ok(run);
}

GsScore gs_truth_ending(const GsGame *game, GsOutcome outcome, int64_t points)
{
    if (game->flags & GS_GAME_SCORED) {
        return points;
    }
    return ((outcome == GS_WIN) - (outcome == GS_LOSS)) * GS_SCORE_MAX;
}

static bool link_positions(GsTruth *truth, Graph *graph)
{
    GsRun *run = truth->caller->run;
    const GsFamily *family = truth->family;
    for (uint32_t i = 0; i < graph->count; i++) {
        uint64_t end = graph->ends[i];
        if (!fill(truth, gs_set_key(&truth->positions, graph->first + i)) ||
            !gs_run_reserve(run, &graph->links, &graph->link_capacity, end + family->count,
                            sizeof(Link))) {
            return false;
        }
        for (uint32_t j = 0; j < family->count; j++) {
            uint32_t child = gs_set_find(&truth->positions, gs_family_child(family, j));
            if (child == GS_SET_NONE) {
                return gs_caller_blame(truth->caller, family->position,
                                       "the hooks gave two different lists of children");
            }
            /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): room was reserved above */
            graph->links[end++] = (Link){child, family->turns[j], family->points[j]};
        }
        graph->ends[i + 1] = end;
        truth->facts[graph->first + i] =
            (GsFact){.score = gs_truth_ending(truth->caller->game, gs_family_outcome(family),
                                              family->final_score),
                     .loops = family->count > 0};
    }
    return true;
}

static GsFact from_children(const GsTruth *truth, const Link *links, uint64_t count)
{
    GsFact fact = {.score = -GS_SCORE_MAX};
    bool taken[GS_FAMILY_MOST + 1];
    memset(taken, 0, count + 1);
    for (const Link *link = links; link < links + count; link++) {
        const GsFact *child = &truth->facts[link->child];
        GsScore worth = gs_truth_worth(truth->caller->game, child->score, link->turn, link->points);
        fact.score = MAX(fact.score, worth);
        fact.loops |= child->loops;
        taken[MIN(child->nim_value, count)] |= child->nim_value < count;
    }
    while (taken[fact.nim_value]) {
        fact.nim_value++;
    }
    return fact;
}

/* These update a position from what its children give, and say whether it changed. Until it is
 * solved for good, it counts as one that loops. */
static bool take_if_final(GsFact *fact, GsFact found)
{
    *fact = found.loops ? *fact : found;
    return !found.loops;
}

static bool take_score(GsFact *fact, GsFact found)
{
    bool changed = found.score != fact->score;
    fact->score = found.score;
    return changed;
}

static void relax(GsTruth *truth, const Graph *graph, bool (*update)(GsFact *, GsFact))
{
    for (bool changed = true; changed && gs_run_advance(truth->caller->run, 0);) {
        changed = false;
        for (uint32_t i = graph->count; i-- > 0;) {
            GsFact *fact = &truth->facts[graph->first + i];
            if (fact->loops) {
                changed |= update(fact, from_children(truth, graph->links + graph->ends[i],
                                                      graph->ends[i + 1] - graph->ends[i]));
            }
        }
    }
}

static bool absorb(GsTruth *truth, const GsSet *fresh)
{
    GsRun *run = truth->caller->run;
    Graph graph = {.first = truth->positions.count, .count = fresh->count};
    for (uint32_t i = 0; i < fresh->count; i++) {
        gs_set_add(&truth->positions, run, gs_set_key(fresh, i));
    }
    graph.ends = gs_run_alloc(run, graph.count + 1, sizeof *graph.ends);
    if (gs_run_ok(run) &&
        gs_run_reserve(run, &truth->facts, &truth->fact_capacity, truth->positions.count,
                       sizeof(GsFact)) &&
        link_positions(truth, &graph)) {
        relax(truth, &graph, take_if_final);
        if (!(truth->caller->game->flags & GS_GAME_SCORED)) {
            relax(truth, &graph, take_score);
        }
    }
    gs_block_free(graph.links);
    gs_block_free(graph.ends);
    return gs_run_ok(run);
}

bool gs_truth_find(GsTruth *truth, const uint64_t *position, uint64_t most, GsFact *fact)
{
    uint32_t number = gs_set_find(&truth->positions, position);
    if (number == GS_SET_NONE) {
        GsSet fresh = {.words = truth->positions.words};
        uint32_t first = truth->positions.count;
        number = gather(truth, position, most, &fresh) && absorb(truth, &fresh) ? first : number;
        gs_set_clear(&fresh);
    }
    if (number == GS_SET_NONE || !gs_run_ok(truth->caller->run)) {
        return false;
    }
    *fact = truth->facts[number];
    return true;
}
