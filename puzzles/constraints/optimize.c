/* The most or the fewest true cells. Both are worked as a *cost* to be made least: the true cells,
 * or the false ones. Each step asks whether some cost can be had, and so moves one of the bounds.
 * The parts of a puzzle are optimised side by side, and their costs add up. */
#include "constraints/job.h"
#include "constraints/search/census.h"
#include "constraints/search/hunt.h"

#include <glib.h>

enum { FIRST_GLANCE = 1000, LONGEST_GLANCE = 100000, MOST_GLANCED_SYMMETRIES = 16 };
enum { NO_COST = GS_PUZZLE_MAX_CELLS + 2 };

typedef struct Venture Venture;

/* The work on a puzzle, or on one of its parts. */
typedef struct {
    const Venture *venture;
    GsJob *job;
    GsPuzzle *puzzle;
    const GsGroup *group;
    GsPuzzleGoal goal;
    uint32_t floor; /* no solution costs less */
    uint32_t best;  /* the cost of `solution`; more than any cost until there is one */
    uint8_t *solution, *spare;
    GsProof *proof;
} Quest;

/* It ends early when the costs are known to add up to less than `from`, or to more than `to`. */
struct Venture {
    uint32_t from, to;
    uint32_t count;
    Quest quests[GS_MOST_PARTS];
};

/* Sums of the quests' bounds. Each is NO_COST if a part has, or so far has, no solution. */
typedef struct {
    uint32_t floor, best;
} Costs;

static Costs add_up(const Venture *venture)
{
    Costs sum = {0};
    for (const Quest *quest = venture->quests; quest < venture->quests + venture->count; quest++) {
        uint32_t cells = quest->puzzle->cells;
        sum.floor = MIN(sum.floor + (quest->floor > cells ? NO_COST : quest->floor), NO_COST);
        sum.best = MIN(sum.best + (quest->best > cells ? NO_COST : quest->best), NO_COST);
    }
    return sum;
}

static bool offer(const uint8_t *solution, void *data)
{
    Quest *quest = data;
    uint32_t cost = 0;
    for (uint32_t cell = 0; cell < quest->puzzle->cells; cell++) {
        cost += solution[cell] == (quest->goal == GS_PUZZLE_FEWEST);
    }
    if (cost < quest->best) {
        quest->best = cost;
        memcpy(quest->solution, solution, quest->puzzle->cells);
    }
    return false;
}

static bool is_open(const Quest *quest)
{
    Costs sum = add_up(quest->venture);
    return quest->floor < quest->best && sum.best >= quest->venture->from &&
           sum.floor <= quest->venture->to && gs_run_ok(&quest->job->run);
}

/* Asks the job's method for any solution of the puzzle that is better than the best. */
static void ask(Quest *quest, GsPuzzle *puzzle)
{
    GsTally tally = {.limit = 1, .solutions = quest->spare};
    bool done = gs_job_find(quest->job, puzzle, &tally);
    if (tally.count) {
        offer(quest->spare, quest);
    } else if (done) {
        quest->floor = quest->best;
    }
}

/* Between costs and numbers of true cells, either way. */
static uint32_t convert(GsPuzzleGoal goal, uint32_t cells, uint32_t number)
{
    return goal == GS_PUZZLE_FEWEST ? number : cells - number;
}

static void descend_directly(Quest *quest)
{
    GsRun *run = &quest->job->run;
    uint32_t cheapest = convert(quest->goal, quest->puzzle->cells, 0);
    while (is_open(quest)) {
        GsPuzzle *better = gs_puzzle_copy(quest->puzzle, run);
        uint32_t dearest = convert(quest->goal, quest->puzzle->cells, quest->best - 1);
        if (better &&
            gs_puzzle_add_total(better, MIN(cheapest, dearest), MAX(cheapest, dearest), run)) {
            ask(quest, better);
        }
        gs_puzzle_free(better);
    }
}

static bool pose(const Quest *quest, GsProblem *problem, uint32_t cost, const uint32_t *symmetry)
{
    uint32_t cells = quest->puzzle->cells;
    bool fewest = quest->goal == GS_PUZZLE_FEWEST;
    const GsDemand demand = {
        fewest ? 0 : cells - cost, fewest ? cost : cells, {quest->proof}, symmetry};
    bool posed = gs_problem_init_total(problem, quest->puzzle, &quest->job->run, &demand);
    problem->thrifty = fewest;
    return posed;
}

/* Looks briefly for a solution of up to this cost, which `symmetry` leaves alone unless it is NULL.
 * Returns whether that moved a bound. */
static bool glance(Quest *quest, uint32_t cost, const uint32_t *symmetry, uint64_t nodes)
{
    GsRun *run = &quest->job->run;
    GsProblem problem;
    bool moved = false;
    if (pose(quest, &problem, cost, symmetry)) {
        GsHunt hunt;
        moved = gs_hunt_init(&hunt, &problem, run, run->options.seed) &&
                gs_hunt_go(&hunt, nodes + quest->puzzle->cells, offer, quest) &&
                (hunt.found || !symmetry);
        if (moved && !hunt.found) {
            quest->floor = cost + 1;
        }
        gs_hunt_clear(&hunt);
    }
    gs_problem_clear(&problem);
    return moved;
}

/* Closes in from both sides. Symmetric solutions are few, so the best of them is soon found, and it
 * is often the best of all. */
static void glance_around(Quest *quest, uint64_t share)
{
    /* The smaller the puzzle, the sooner an exhaustive search is the quicker way. */
    uint64_t cells = quest->puzzle->cells;
    uint64_t nodes = MIN(cells * cells / 4, LONGEST_GLANCE) / share;
    const GsGroup *group = quest->group;
    uint32_t members = CLAMP(group->order, 1, MOST_GLANCED_SYMMETRIES);
    for (int from_above = 0; from_above < 2; from_above++) {
        for (uint32_t member = 0; member < members; member++) {
            const uint32_t *symmetry = member ? gs_group_member(group, member) : NULL;
            while (is_open(quest) && !(from_above && quest->best - 1 == quest->floor) &&
                   glance(quest, from_above ? quest->best - 1 : quest->floor, symmetry, nodes)) {
            }
        }
    }
}

static void relax(Quest *quest)
{
    quest->proof = gs_relax_prove(quest->puzzle, quest->goal, &quest->job->run);
    if (quest->proof) {
        int64_t offset = quest->goal == GS_PUZZLE_FEWEST ? 0 : quest->puzzle->cells;
        int64_t least = (quest->proof->bound + (offset + 1) * GS_PROOF_UNIT - 1) / GS_PROOF_UNIT;
        quest->floor = (uint32_t)CLAMP(least, quest->floor, quest->best);
    }
}

/* The cost of a proof grows so fast with the cost allowed that the last is nearly all the work. */
static void raise_floor(Quest *quest)
{
    while (is_open(quest)) {
        GsProblem problem;
        uint64_t found = 0;
        if (pose(quest, &problem, quest->floor, NULL) &&
            gs_census(&problem, quest->group, &quest->job->run, quest->spare, &found) && !found) {
            quest->floor++;
        }
        if (found) {
            offer(quest->spare, quest);
        }
        gs_problem_clear(&problem);
    }
}

static void find_any(Quest *quest)
{
    if (is_open(quest) && !glance(quest, quest->puzzle->cells, NULL, FIRST_GLANCE) &&
        is_open(quest)) {
        ask(quest, quest->puzzle);
        quest->job->result.method = GS_PUZZLE_SEARCH;
    }
}

/* Cheap steps go first, so that a limit finds good bounds. */
static void pursue(Venture *venture)
{
    Quest *end = venture->quests + venture->count;
    for (Quest *quest = venture->quests; quest < end; quest++) {
        find_any(quest);
    }
    for (Quest *quest = venture->quests; quest < end; quest++) {
        if (is_open(quest)) {
            relax(quest);
        }
    }
    for (uint64_t share = 100; share > 0; share /= 10) {
        for (Quest *quest = venture->quests; quest < end; quest++) {
            glance_around(quest, share);
        }
    }
    for (Quest *quest = venture->quests; quest < end; quest++) {
        raise_floor(quest);
    }
}

/* Call end_quests() also after a failure. */
static void begin_quests(Venture *venture, GsJob *job, GsPuzzleGoal goal, const GsSubpuzzle *parts,
                         uint32_t count)
{
    venture->count = count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t cells = parts[i].puzzle->cells;
        venture->quests[i] = (Quest){.venture = venture,
                                     .job = job,
                                     .puzzle = parts[i].puzzle,
                                     .group = &parts[i].group,
                                     .goal = goal,
                                     .best = cells + 1,
                                     .solution = gs_run_alloc(&job->run, cells, 1),
                                     .spare = gs_run_alloc(&job->run, cells, 1)};
    }
}

static void end_quests(Venture *venture)
{
    for (uint32_t i = 0; i < venture->count; i++) {
        gs_block_free(venture->quests[i].proof);
        gs_block_free(venture->quests[i].solution);
        gs_block_free(venture->quests[i].spare);
    }
}

GsStanding gs_job_compare(GsJob *job, const GsSubpuzzles *parts, GsPuzzleGoal goal, uint32_t trues,
                          uint32_t *optima)
{
    uint32_t cells = 0;
    for (uint32_t i = 0; i < parts->count; i++) {
        cells += parts->items[i].puzzle->cells;
    }
    uint32_t cost = convert(goal, cells, trues);
    Venture venture = {.from = cost, .to = cost};
    begin_quests(&venture, job, goal, parts->items, parts->count);
    pursue(&venture);
    for (uint32_t i = 0; i < parts->count; i++) {
        optima[i] = convert(goal, parts->items[i].puzzle->cells, venture.quests[i].best);
    }
    Costs sum = add_up(&venture);
    end_quests(&venture);
    return sum.floor > cost  ? GS_STANDING_WORSE
           : sum.best < cost ? GS_STANDING_BETTER
                             : GS_STANDING_LEVEL;
}

static bool has_total(const GsPuzzle *puzzle)
{
    for (uint32_t i = 0; i < puzzle->constraint_count; i++) {
        const GsConstraint *constraint = &puzzle->constraints[i];
        if (gs_constraint_binds(constraint) && gs_constraint_is_total(puzzle, constraint)) {
            return true;
        }
    }
    return false;
}

static void report(GsPuzzleResult *result, GsPuzzleGoal goal, uint32_t cells, Costs sum)
{
    uint32_t proved = convert(goal, cells, MIN(sum.floor, cells));
    uint32_t found = convert(goal, cells, MIN(sum.best, cells));
    result->count = sum.best <= cells;
    result->lower = sum.floor > cells ? 0 : MIN(proved, found);
    result->upper = sum.floor > cells ? 0 : MAX(proved, found);
}

bool gs_job_optimize(GsJob *job, GsPuzzle *puzzle, GsPuzzleGoal goal, uint8_t *solution)
{
    GsRun *run = &job->run;
    bool searches = job->method <= GS_PUZZLE_SEARCH;
    GsSubpuzzle whole = {.puzzle = puzzle};
    GsSubpuzzles parts = {0};
    gs_run_phase(run, "optimising", 0);
    bool splits = gs_group_init(&whole.group, puzzle, run) && searches && !has_total(puzzle) &&
                  gs_subpuzzles_init(&parts, puzzle, &whole.group, run) && parts.count;
    Venture venture = {.to = puzzle->cells};
    begin_quests(&venture, job, goal, splits ? parts.items : &whole, splits ? parts.count : 1);
    if (searches) {
        pursue(&venture);
    } else {
        descend_directly(venture.quests);
    }
    report(&job->result, goal, puzzle->cells, add_up(&venture));
    for (uint32_t cell = 0; solution && job->result.count && cell < puzzle->cells; cell++) {
        solution[cell] = splits ? venture.quests[parts.part_of[cell]].solution[parts.cell_of[cell]]
                                : venture.quests->solution[cell];
    }
    end_quests(&venture);
    gs_subpuzzles_clear(&parts);
    gs_group_clear(&whole.group);
    return gs_run_ok(run);
}
