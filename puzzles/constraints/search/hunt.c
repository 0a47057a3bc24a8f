/* Depth-first search for solutions. It starts with the cheap filters, which settle most puzzles,
 * and turns thorough after some failures. Until the first solution it restarts now and then, as one
 * bad early choice can cost more than all the rest. */
#include "constraints/search/hunt.h"

#include "base/hash.h"
#include "constraints/search/families.h"

enum { CASUAL_FAILURES = 8, FIRST_RESTART = 200, FIRST_FRAMES = 16 };

static uint64_t *frame_at(const GsHunt *hunt, uint64_t depth)
{
    return hunt->frames + depth * (hunt->walker.state_words + 1);
}

static bool reserve_frames(GsHunt *hunt, uint64_t count)
{
    return gs_run_reserve(hunt->walker.run, &hunt->frames, &hunt->frame_room, count,
                          (hunt->walker.state_words + 1) * sizeof *hunt->frames);
}

bool gs_hunt_init(GsHunt *hunt, const GsProblem *problem, GsRun *run, uint64_t seed)
{
    *hunt = (GsHunt){.restart_at = FIRST_RESTART};
    if (!gs_walker_init(&hunt->walker, problem, run) || !reserve_frames(hunt, FIRST_FRAMES)) {
        return false;
    }
    hunt->walker.learns = true;
    hunt->walker.random = gs_mix(seed);
    hunt->alive = gs_walker_start(&hunt->walker, hunt->frames);
    hunt->solution = gs_run_alloc(run, problem->net->cells, 1);
    return hunt->solution;
}

void gs_hunt_clear(GsHunt *hunt)
{
    gs_walker_clear(&hunt->walker);
    gs_block_free(hunt->frames);
    gs_block_free(hunt->solution);
}

static bool descend(GsHunt *hunt, GsLiteral choice)
{
    GsWalker *walker = &hunt->walker;
    if (!reserve_frames(hunt, hunt->depth + 2)) {
        return false;
    }
    uint64_t *parent = frame_at(hunt, hunt->depth);
    uint64_t *child = frame_at(hunt, ++hunt->depth);
    parent[walker->state_words] = (uint32_t)choice;
    memcpy(child, parent, walker->state_words * sizeof *child);
    hunt->alive = gs_walker_decide(walker, child, gs_literal_cell(choice), choice >= 0);
    return true;
}

/* The second branch takes its parent's frame. So the root keeps what has been refuted. */
static bool backtrack(GsHunt *hunt)
{
    GsWalker *walker = &hunt->walker;
    if (++hunt->failures == CASUAL_FAILURES) {
        if (!gs_families_find(walker->problem->net, walker->run)) {
            return false;
        }
        walker->thorough = true;
    }
    if (!hunt->found && hunt->depth > 1 &&
        (hunt->failures == CASUAL_FAILURES || hunt->failures >= hunt->restart_at)) {
        if (hunt->failures >= hunt->restart_at) {
            hunt->restart_at += hunt->restart_at / 2;
            walker->random += hunt->failures;
        }
        hunt->depth = 0;
        hunt->alive = gs_walker_resume(walker, hunt->frames);
        return true;
    }
    uint64_t *state = frame_at(hunt, --hunt->depth);
    GsLiteral choice = (GsLiteral)state[walker->state_words];
    hunt->alive = gs_walker_decide(walker, state, gs_literal_cell(choice), choice < 0);
    return true;
}

bool gs_hunt_go(GsHunt *hunt, uint64_t nodes, GsSolutionFunc visit, void *data)
{
    GsWalker *walker = &hunt->walker;
    for (;; nodes--) {
        GsLiteral choice = 0;
        if (nodes == 0) {
            return false;
        }
        if (hunt->alive && !gs_walker_choose(walker, &choice)) {
            hunt->alive = false;
            hunt->found = true;
            gs_walker_write(walker, hunt->solution);
            if (!visit(hunt->solution, data)) {
                return true;
            }
        }
        if (!hunt->alive && hunt->depth == 0) {
            return true;
        }
        if (!gs_walker_tick(walker) || !(hunt->alive ? descend(hunt, choice) : backtrack(hunt))) {
            return false;
        }
    }
}
