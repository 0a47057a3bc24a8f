/* Rating children, and learning from pairs of them by logistic regression. */
#include "solvers/search/order.h"

#include "solvers/search/score.h"

#include <math.h>
#include <string.h>

/* A view has a weight for each value of each of its bytes. `patterns` holds these for each player
 * and view; then their sums of squares; and then one such sum for each value of each view. */
enum {
    VIEW_WEIGHTS = 8 * 256,
    PATTERN_LESSONS = 16, /* a search that needs fewer does not pay for the patterns' memory */
    SPREAD_MEMORY = 256,  /* pairs that a spread is averaged over */
};

/* Learning rates, as measured on games of four kinds. */
#define FACT_RATE 0.2F
#define MOVE_RATE 0.3F
#define PATTERN_RATE 0.08F
#define SHARED_RATE 0.03F   /* for the same pattern in every byte of its view */
#define MISTAKE_SHARE 0.05F /* what a mistake counts for in the facts */
#define LEAST_GRADIENT 0.01F

#define LOW_HALVES UINT64_C(0x0f0f0f0f0f0f0f0f)

void gs_order_init(GsOrder *order, uint32_t words)
{
    /* Before anything is learned: keep the turn, score, and leave the opponent few replies. */
    static const float first_weights[GS_FACT_COUNT] = {
        [GS_FACT_AGAIN] = 2, [GS_FACT_POINTS] = 0.5F, [GS_FACT_REPLIES] = 2.5F, [GS_FACT_HINT] = 4};
    order->words = words;
    order->views = GS_ORDER_VIEWS * (words < GS_ORDER_WORDS ? words : GS_ORDER_WORDS);
    for (int fact = 0; fact < GS_FACT_COUNT; fact++) {
        order->players[0].facts[fact].value = first_weights[fact];
        order->players[1].facts[fact].value = first_weights[fact];
        order->spreads[fact] = order->inverse_spreads[fact] = 1;
    }
    for (int replies = 1; replies < GS_ORDER_REPLIES; replies++) {
        order->logs[replies] = log2f((float)replies);
    }
}

void gs_order_clear(GsOrder *order)
{
    gs_block_free(order->patterns);
    order->patterns = NULL;
}

/* Of one player's weights. */
static size_t pattern_count(const GsOrder *order)
{
    return (size_t)order->views * VIEW_WEIGHTS;
}

static size_t pattern_floats(const GsOrder *order)
{
    return 4 * pattern_count(order) + 2 * pattern_count(order) / 8;
}

void gs_order_copy(GsOrder *order, const GsOrder *from, GsBudget *budget)
{
    float *patterns = order->patterns;
    if (from->patterns && !patterns) {
        patterns = gs_budget_alloc(budget, pattern_floats(from), sizeof *patterns);
    }
    if (from->patterns && patterns) {
        memcpy(patterns, from->patterns, pattern_floats(from) * sizeof *patterns);
    }
    *order = *from;
    order->patterns = patterns;
}

static void blend_weights(GsWeight *weights, const GsWeight *others, size_t count, float share)
{
    for (size_t i = 0; i < count; i++) {
        weights[i].value += share * (others[i].value - weights[i].value);
    }
}

void gs_order_blend(GsOrder *order, const GsOrder *other, float share)
{
    for (int side = 0; side < 2; side++) {
        GsPlayerWeights *own = &order->players[side];
        blend_weights(own->facts, other->players[side].facts, GS_FACT_COUNT, share);
        blend_weights(own->moves, other->players[side].moves, 1 << GS_ORDER_MOVE_BITS, share);
    }
    size_t count = order->patterns && other->patterns ? 2 * pattern_count(order) : 0;
    for (size_t i = 0; i < count; i++) {
        order->patterns[i] += share * (other->patterns[i] - order->patterns[i]);
    }
}

/* The four views of a word, given the next word and the one in the position's other half. */
static inline void view_word(uint64_t word, uint64_t next, uint64_t other, bool first_half,
                             uint64_t *views)
{
    uint64_t below = word >> 8 | next << 56;
    views[0] = word;
    views[1] = first_half ? (word & LOW_HALVES) | (other & LOW_HALVES) << 4
                          : (other >> 4 & LOW_HALVES) | (word & ~LOW_HALVES);
    views[2] = (word & LOW_HALVES) | (below & LOW_HALVES) << 4;
    views[3] = (word >> 4 & LOW_HALVES) | (below & ~LOW_HALVES);
}

/* Writes words whose bytes are a position's patterns. */
static inline void view(const GsOrder *order, const uint64_t *position, uint64_t *views)
{
    uint32_t words = order->words;
    if (words == 2) {
        view_word(position[0], position[1], position[1], true, views);
        view_word(position[1], 0, position[0], false, views + GS_ORDER_VIEWS);
        return;
    }
    uint64_t folded[GS_ORDER_WORDS];
    if (words > GS_ORDER_WORDS) {
        memcpy(folded, position, sizeof folded);
        for (uint32_t i = GS_ORDER_WORDS; i < words; i++) {
            folded[i % GS_ORDER_WORDS] ^= position[i];
        }
        position = folded;
        words = GS_ORDER_WORDS;
    }
    uint32_t half = words / 2;
    for (uint32_t i = 0; i < words; i++) {
        /* One word is taken to be two halves of 32 bits. */
        uint64_t other = words == 1 ? position[0] >> 32 | position[0] << 32
                                    : position[i < half ? i + half : i - half];
        view_word(position[i], i + 1 < words ? position[i + 1] : 0, other, i < half,
                  views + GS_ORDER_VIEWS * i);
    }
}

/* The weights of a view's first `count` bytes. A small board leaves the others unused. */
static inline float add_patterns(const float *weights, uint64_t bytes, uint8_t count)
{
    float sums[2] = {0};
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
        if (i >= 4 && i % 2 == 0 && i >= count) {
            break;
        }
        float weight = weights[256 * i + (uint8_t)(bytes >> 8 * i)];
        sums[i & 1] = i < 2 ? weight : sums[i & 1] + weight;
    }
    return sums[0] + sums[1];
}

static inline void facts_of(const GsOrder *order, const GsRecord *record, float *facts)
{
    bool again = record->child.turn == GS_TURN_AGAIN;
    uint32_t replies = again ? 0 : record->replies;
    facts[GS_FACT_AGAIN] = again;
    facts[GS_FACT_POINTS] = (float)record->child.points;
    facts[GS_FACT_REPLIES] =
        -(replies < GS_ORDER_REPLIES ? order->logs[replies] : log2f((float)replies));
    facts[GS_FACT_HINT] = (float)record->hint;
}

static inline uint32_t move_slot(const GsRecord *record)
{
    return gs_order_move_slot(record->child.move, record->child.turn == GS_TURN_AGAIN);
}

static inline const GsRecord *next_sibling(const GsRecord *record, uint64_t stride)
{
    return (const GsRecord *)((const uint64_t *)record + stride);
}

/* After an extra turn the bytes are seen by the other player, so such a child has no patterns. */
static inline bool has_patterns(const GsRecord *record)
{
    return record->child.turn != GS_TURN_AGAIN;
}

static GS_TEMPLATE void rate_patterns(const GsOrder *order, uint32_t side, const GsRecord *record,
                                      uint64_t stride, uint64_t count, float *ratings, bool is_long)
{
    const float *weights = order->patterns + side * pattern_count(order);
    uint64_t views[GS_ORDER_WORDS * GS_ORDER_VIEWS];
    uint64_t last[GS_ORDER_WORDS * GS_ORDER_VIEWS];
    float sums[GS_ORDER_WORDS * GS_ORDER_VIEWS];
    bool first = true;
    for (uint64_t i = 0; i < count; i++, record = next_sibling(record, stride)) {
        if (!has_patterns(record)) {
            continue;
        }
        view(order, record->words, views);
        float sum = 0;
        for (uint32_t j = 0; j < order->live_count; j++) {
            uint8_t v = order->live[j];
            /* Siblings of a long position differ in few words. */
            if (!is_long || first || views[v] != last[j]) {
                last[j] = views[v];
                sums[j] = add_patterns(weights + v * VIEW_WEIGHTS, views[v], order->live_bytes[v]);
            }
            sum += sums[j];
        }
        first = false;
        ratings[i] += sum;
    }
}

void gs_order_rate(const GsOrder *order, uint32_t side, const GsRecord *first, uint64_t stride,
                   uint64_t count, bool patterns, float *ratings)
{
    const GsPlayerWeights *player = &order->players[side];
    float weights[GS_FACT_COUNT];
    for (int fact = 0; fact < GS_FACT_COUNT; fact++) {
        weights[fact] = player->facts[fact].value * order->inverse_spreads[fact];
    }
    const GsRecord *record = first;
    for (uint64_t i = 0; i < count; i++, record = next_sibling(record, stride)) {
        float facts[GS_FACT_COUNT];
        facts_of(order, record, facts);
        float rating = player->moves[move_slot(record)].value;
        for (int fact = 0; fact < GS_FACT_COUNT; fact++) {
            rating += weights[fact] * facts[fact];
        }
        ratings[i] = rating;
    }
    if (patterns && order->patterns && order->words > 3) {
        rate_patterns(order, side, first, stride, count, ratings, true);
    } else if (patterns && order->patterns) {
        rate_patterns(order, side, first, stride, count, ratings, false);
    }
}

/* Adds a gradient to a weight's sum of squares, and returns how far the weight should move. */
static inline float step(float *squares, float gradient, float rate)
{
    *squares += gradient * gradient;
    return rate * gradient / sqrtf(*squares + 1);
}

static void adjust(GsWeight *weight, float gradient, float rate)
{
    weight->value += step(&weight->squares, gradient, rate);
}

static void learn_facts(GsOrder *order, GsPlayerWeights *player, const GsPreference *preference,
                        float gradient)
{
    float better[GS_FACT_COUNT], worse[GS_FACT_COUNT];
    facts_of(order, preference->better, better);
    facts_of(order, preference->worse, worse);
    for (int fact = 0; fact < GS_FACT_COUNT; fact++) {
        float gap = better[fact] - worse[fact];
        if (gap != 0 && (fact == GS_FACT_POINTS || fact == GS_FACT_HINT)) {
            uint32_t *count = &order->spread_counts[fact];
            *count += *count < SPREAD_MEMORY;
            order->spreads[fact] += (fabsf(gap) - order->spreads[fact]) / (float)*count;
            order->inverse_spreads[fact] = 1 / order->spreads[fact];
        }
        adjust(&player->facts[fact], gradient * gap * order->inverse_spreads[fact], FACT_RATE);
    }
}

/* Adjusts the pattern that is one byte of a view. A little goes to the same value of the view's
 * other bytes, so that what is learned of one part of a board carries over to the rest. */
static void adjust_pattern(GsOrder *order, uint32_t side, uint32_t view, int byte, uint8_t value,
                           float gradient)
{
    size_t table = (size_t)side * order->views + view;
    float *weights = order->patterns + table * VIEW_WEIGHTS + value;
    float *squares = weights + 2 * pattern_count(order);
    float *shared_squares = order->patterns + 4 * pattern_count(order) + table * 256 + value;
    weights[256 * byte] += step(&squares[256 * byte], gradient, PATTERN_RATE);
    float shared = step(shared_squares, gradient, SHARED_RATE);
    for (int i = 0; i < 8; i++) {
        weights[256 * i] += shared;
    }
}

static void learn_patterns(GsOrder *order, uint32_t side, const GsPreference *preference,
                           float gradient)
{
    const GsRecord *pair[2] = {preference->better, preference->worse};
    uint64_t views[2][GS_ORDER_WORDS * GS_ORDER_VIEWS] = {0};
    view(order, pair[0]->words, views[0]);
    view(order, pair[1]->words, views[1]);
    bool both = has_patterns(pair[0]) && has_patterns(pair[1]);
    for (uint32_t v = 0; v < order->views; v++) {
        uint8_t *live = &order->live_bytes[v];
        uint64_t differ = views[0][v] ^ views[1][v];
        if (!both) {
            differ = *live ? UINT64_MAX >> (64 - 8 * *live) : 0;
        } else if (differ) {
            uint8_t reach = (uint8_t)(8 - __builtin_clzll(differ) / 8);
            if (*live == 0) {
                order->live[order->live_count++] = (uint8_t)v;
            }
            *live = reach > *live ? reach : *live;
        }
        while (differ) {
            int byte = __builtin_ctzll(differ) / 8;
            differ &= ~(UINT64_C(0xff) << 8 * byte);
            for (int i = 0; i < 2; i++) {
                if (has_patterns(pair[i])) {
                    adjust_pattern(order, side, v, byte, (uint8_t)(views[i][v] >> 8 * byte),
                                   i ? -gradient : gradient);
                }
            }
        }
    }
}

void gs_order_learn(GsOrder *order, GsBudget *budget, uint32_t side, const GsPreference *preference)
{
    if (++order->lessons == PATTERN_LESSONS && !order->patterns && order->words) {
        order->patterns = gs_budget_alloc(budget, pattern_floats(order), sizeof(float));
    }
    float better = 0, worse = 0;
    gs_order_rate(order, side, preference->better, 0, 1, true, &better);
    gs_order_rate(order, side, preference->worse, 0, 1, true, &worse);
    float gradient = preference->importance / (1 + expf(better - worse < 30 ? better - worse : 30));
    if (gradient < LEAST_GRADIENT) {
        return;
    }
    GsPlayerWeights *player = &order->players[side];
    adjust(&player->moves[move_slot(preference->better)], gradient, MOVE_RATE);
    adjust(&player->moves[move_slot(preference->worse)], -gradient, MOVE_RATE);
    learn_facts(order, player, preference,
                preference->mistake ? MISTAKE_SHARE * gradient : gradient);
    if (order->patterns) {
        learn_patterns(order, side, preference, gradient);
    }
}
