/* Grounding entries that have no distance, one at a time or all together. */
#include "check/table/ground.h"

#include "base/set.h"

enum { TICK_STEP = 1 << 10 };

static bool is_grounded(const GsGround *ground, const GsView *view, GsCode slot)
{
    uint32_t tier = gs_code_tier(slot);
    return tier == ground->tier ? gs_ground_has(ground, gs_code_index(slot))
                                : view->tiers[tier].proved;
}

static void mark(GsGround *ground, uint64_t index)
{
    atomic_fetch_or_explicit(&ground->marks[index / 64], (uint64_t)1 << index % 64,
                             memory_order_relaxed);
}

/* How many more of its children must be grounded before the entry that was examined last is. */
static uint32_t shortfall(const GsGround *ground, const GsExaminer *examiner, GsEntry entry)
{
    bool every = entry == GS_ENTRY_LOSS;
    if (examiner->link_count == 0 || entry == GS_ENTRY_DRAW) {
        return 0;
    }
    uint32_t doubtful = 0;
    for (uint32_t i = 0; i < examiner->link_count; i++) {
        const GsLink *link = &examiner->links[i];
        if (!is_grounded(ground, examiner->view, link->slot)) {
            doubtful++;
        } else if (!every && link->worth == entry) {
            return 0;
        }
    }
    return every ? doubtful : 1;
}

bool gs_ground_try(GsGround *ground, const GsExaminer *examiner, GsCode slot, GsEntry entry)
{
    if (shortfall(ground, examiner, entry) > 0) {
        return false;
    }
    mark(ground, gs_code_index(slot));
    return true;
}

/* Lists are chained by number plus one, and end with 0. */
typedef struct Doubt {
    uint64_t first_waiter;
    uint32_t shortfall;
    uint32_t next_ready;
} Doubt;

typedef struct Waiter {
    uint64_t next;
    uint32_t doubt;
} Waiter;

/* The slots in doubt, and who waits for each. */
typedef struct Web {
    GsRun *run;
    GsSet slots;
    Doubt *doubts;
    Waiter *waiters;
    uint64_t doubt_capacity, waiter_count, waiter_capacity;
    uint32_t first_ready;
} Web;

static uint32_t doubt_of(Web *web, GsCode slot)
{
    uint32_t number = gs_set_add(&web->slots, web->run, &slot);
    bool made =
        number != GS_SET_NONE && gs_run_reserve(web->run, &web->doubts, &web->doubt_capacity,
                                                number + 1ULL, sizeof *web->doubts);
    return made ? number : GS_SET_NONE;
}

static void make_ready(Web *web, uint32_t doubt)
{
    web->doubts[doubt].next_ready = web->first_ready;
    web->first_ready = doubt + 1;
}

static bool add_doubt(Web *web, const GsGround *ground, const GsExaminer *examiner, GsCode slot,
                      GsEntry entry)
{
    uint32_t parent = doubt_of(web, slot);
    if (parent == GS_SET_NONE) {
        return false;
    }
    web->doubts[parent].shortfall = shortfall(ground, examiner, entry);
    if (web->doubts[parent].shortfall == 0) {
        make_ready(web, parent);
        return true;
    }
    for (uint32_t i = 0; i < examiner->link_count; i++) {
        const GsLink *link = &examiner->links[i];
        if (is_grounded(ground, examiner->view, link->slot) || link->worth != entry) {
            continue;
        }
        uint32_t child = doubt_of(web, link->slot);
        if (child == GS_SET_NONE || !gs_run_reserve(web->run, &web->waiters, &web->waiter_capacity,
                                                    web->waiter_count + 1, sizeof *web->waiters)) {
            return false;
        }
        web->waiters[web->waiter_count] = (Waiter){web->doubts[child].first_waiter, parent};
        web->doubts[child].first_waiter = ++web->waiter_count;
    }
    return true;
}

static bool weave(Web *web, const GsGround *ground, GsExaminer *examiner)
{
    const GsView *view = examiner->view;
    for (uint64_t index = 0; index < view->tiers[ground->tier].tier.size; index++) {
        GsCode slot = gs_code(ground->tier, index);
        GsEntry entry = gs_ground_has(ground, index) ? GS_ENTRY_NONE : gs_view_entry(view, slot);
        if ((entry && !(gs_examine(examiner, slot, entry) &&
                        add_doubt(web, ground, examiner, slot, entry))) ||
            (index % TICK_STEP == 0 && !gs_run_advance(web->run, 0))) {
            return false;
        }
    }
    return gs_run_ok(web->run);
}

static void unravel(Web *web, GsGround *ground)
{
    for (uint64_t step = 1; web->first_ready; step++) {
        uint32_t ready = web->first_ready - 1;
        web->first_ready = web->doubts[ready].next_ready;
        mark(ground, gs_code_index(*gs_set_key(&web->slots, ready)));
        for (uint64_t at = web->doubts[ready].first_waiter; at; at = web->waiters[at - 1].next) {
            uint32_t parent = web->waiters[at - 1].doubt;
            if (web->doubts[parent].shortfall > 0 && --web->doubts[parent].shortfall == 0) {
                make_ready(web, parent);
            }
        }
        if (step % TICK_STEP == 0 && !gs_run_advance(web->run, 0)) {
            return;
        }
    }
}

bool gs_ground_finish(GsGround *ground, GsExaminer *examiner)
{
    Web web = {.run = examiner->view->run, .slots = {.words = 1}};
    if (weave(&web, ground, examiner)) {
        unravel(&web, ground);
    }
    gs_set_clear(&web.slots);
    gs_block_free(web.doubts);
    gs_block_free(web.waiters);
    return gs_run_ok(web.run);
}
