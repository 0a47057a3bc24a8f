/* Counting with a cache. Two states have the same count if they leave the same problem: the same
 * open cells and unmet needs, and the same room in each rule that can still bind. When cells are
 * taken in order, that makes it the transfer-matrix method. */
#include "constraints/search/counter.h"

#include <glib.h>

/* A state is looked up if the like of it usually has so many nodes below it. */
enum { WORTH_SWEEPING = 4, WORTH_BRANCHING = 32, SIZE_MEMORY = 8, LARGEST_SIZE = 1 << 12 };

typedef struct {
    uint64_t count, nodes_before;
    double effort_before;
    GsLiteral choice;
    uint32_t open;
    bool second, keyed;
    uint64_t words[]; /* the state, and then its key */
} Frame;

static Frame *frame_at(const GsCounter *counter, uint64_t depth)
{
    return (Frame *)(counter->frames + depth * counter->frame_words);
}

static bool reserve_frames(GsCounter *counter, uint64_t count)
{
    return gs_run_reserve(counter->walker.run, &counter->frames, &counter->frame_room, count,
                          counter->frame_words * sizeof *counter->frames);
}

static uint32_t bits_for(const GsRule *rule)
{
    return 32 - __builtin_clz(rule->hi + 1);
}

static void make_key(const GsCounter *counter, uint64_t *key)
{
    const GsWalker *walker = &counter->walker;
    const GsNet *net = walker->net;
    uint32_t shared = net->words + net->need_words;
    memcpy(key, walker->open, shared * sizeof *key);
    if (counter->twins) {
        gs_twins_merge(counter->twins, gs_bitset_first(key, net->words), key + net->words);
    }
    key += shared;
    bool has_total = walker->problem->lo > 0 || walker->problem->hi < net->cells;
    uint64_t word = has_total ? *walker->trues : 0;
    uint32_t used = 16;
    for (const GsRule *rule = net->rules; rule < net->rules + net->rule_count; rule++) {
        uint32_t open = 0;
        uint32_t held = gs_walker_held(walker, rule->terms, rule->end, &open);
        bool binds = held < rule->lo || held + open > rule->hi;
        uint32_t bits = bits_for(rule);
        if (used + bits > 64) {
            *key++ = word;
            word = used = 0;
        }
        word |= (uint64_t)(binds ? held + 1 : 0) << used;
        used += bits;
    }
    *key = word;
}

static uint32_t key_words(const GsNet *net)
{
    uint32_t words = net->words + net->need_words + 1;
    for (uint32_t i = 0, used = 16; i < net->rule_count; i++) {
        uint32_t bits = bits_for(&net->rules[i]);
        words += used + bits > 64;
        used = used + bits > 64 ? bits : used + bits;
    }
    return words;
}

bool gs_counter_init(GsCounter *counter, const GsProblem *problem, GsRun *run, uint32_t sharers)
{
    const GsNet *net = problem->net;
    *counter = (GsCounter){.memo = gs_memo_empty(run, key_words(net), sharers)};
    if (!gs_walker_init(&counter->walker, problem, run)) {
        return false;
    }
    counter->frame_words = sizeof(Frame) / sizeof(uint64_t) + counter->walker.state_words +
                           counter->memo.table.key_words;
    counter->sizes = gs_run_alloc(run, net->cells + 1, sizeof *counter->sizes);
    for (uint32_t open = 0; counter->sizes && open <= net->cells; open++) {
        counter->sizes[open] = WORTH_BRANCHING * SIZE_MEMORY;
    }
    return counter->sizes && reserve_frames(counter, 2);
}

void gs_counter_clear(GsCounter *counter)
{
    gs_walker_clear(&counter->walker);
    gs_memo_clear(&counter->memo);
    gs_block_free(counter->lanes);
    gs_block_free(counter->twins);
    gs_block_free(counter->sizes);
    gs_block_free(counter->frames);
}

bool gs_count_add(GsRun *run, uint64_t *sum, uint64_t count, uint64_t weight)
{
    return !(__builtin_mul_overflow(count, weight, &count) ||
             __builtin_add_overflow(*sum, count, sum)) ||
           gs_run_fail(run, GS_ERROR_LIMIT,
                       "there are too many solutions to count; the most is 2^64 - 1");
}

void gs_counter_begin(GsCounter *counter, const uint64_t *state)
{
    uint64_t *root = frame_at(counter, 0)->words;
    memcpy(root, state, counter->walker.state_words * sizeof *state);
    counter->depth = 0;
    counter->alive = gs_walker_resume(&counter->walker, root);
}

/* Whether every open cell completes a solution by itself. The filter by gains has seen to that. */
static bool is_last_cell(const GsWalker *walker)
{
    return gs_walker_filters_gains(walker) && walker->net->rule_count == 0 &&
           walker->tightest != GS_NONE && *walker->trues + 1 == walker->problem->hi;
}

/* Counts the state in hand if it can without branching. If not, it prepares the frame for that. */
static bool evaluate(GsCounter *counter, Frame *frame, uint64_t *count)
{
    GsWalker *walker = &counter->walker;
    frame->open = gs_walker_open_count(walker);
    if (frame->open == 0 || (!counter->first_only && is_last_cell(walker))) {
        *count = MAX(frame->open, 1);
        return true;
    }
    if (counter->lanes && gs_lanes_count(counter->lanes, walker, count)) {
        return true;
    }
    uint32_t worth = counter->sweeps ? WORTH_SWEEPING : WORTH_BRANCHING;
    frame->keyed = counter->sizes[frame->open] >= worth * SIZE_MEMORY;
    if (frame->keyed) {
        uint64_t *key = frame->words + walker->state_words;
        make_key(counter, key);
        const GsMemoEntry *entry = gs_memo_find(&counter->memo, key);
        if (entry) {
            *count = entry->count;
            counter->effort += entry->effort;
            return true;
        }
    }
    frame->count = 0;
    frame->second = false;
    frame->nodes_before = walker->nodes;
    frame->effort_before = counter->effort;
    if (counter->sweeps) {
        frame->choice = (GsLiteral)gs_bitset_first(walker->open, walker->net->words);
    } else {
        gs_walker_choose(walker, &frame->choice);
    }
    return false;
}

static void finish(GsCounter *counter, const Frame *frame)
{
    uint32_t *size = &counter->sizes[frame->open];
    *size += MIN(counter->walker.nodes - frame->nodes_before, LARGEST_SIZE) - *size / SIZE_MEMORY;
    if (frame->keyed) {
        gs_memo_store(&counter->memo, frame->words + counter->walker.state_words, frame->count,
                      MAX(counter->effort - frame->effort_before, 1));
    }
}

static bool descend(GsCounter *counter)
{
    GsWalker *walker = &counter->walker;
    if (!gs_walker_tick(walker) || !reserve_frames(counter, counter->depth + 2)) {
        return false;
    }
    const Frame *parent = frame_at(counter, counter->depth);
    uint64_t *child = frame_at(counter, ++counter->depth)->words;
    memcpy(child, parent->words, walker->state_words * sizeof *child);
    counter->effort++;
    counter->alive = gs_walker_decide(walker, child, gs_literal_cell(parent->choice),
                                      (parent->choice >= 0) != parent->second);
    return true;
}

bool gs_counter_go(GsCounter *counter, uint64_t nodes)
{
    GsRun *run = counter->walker.run;
    for (; nodes; nodes--) {
        uint64_t count = 0;
        bool known =
            !counter->alive || evaluate(counter, frame_at(counter, counter->depth), &count);
        counter->solutions += (double)count;
        while (known) {
            if (counter->depth == 0 || (count && counter->first_only)) {
                counter->count = count;
                return true;
            }
            Frame *parent = frame_at(counter, --counter->depth);
            if (!gs_count_add(run, &parent->count, count, 1)) {
                return false;
            }
            known = parent->second;
            parent->second = true;
            if (known) {
                finish(counter, parent);
                count = parent->count;
            }
        }
        if (!gs_run_ok(run) || !descend(counter)) {
            return false;
        }
    }
    return false;
}
