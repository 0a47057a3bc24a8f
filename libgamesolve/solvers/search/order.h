/* The learned order of moves: a linear model that rates a child, and is trained on pairs of
 * siblings of which one proved better. It only orders moves, and never decides a value.
 *
 * A rating adds up weights for a few *facts* (an extra turn, the points, the number of replies, the
 * game's hint), for the move's number, and for *patterns* in the child's bytes:
 * each byte, and each half byte together with the one below it and with the one in the same place
 * of the position's other half. On a bitboard those are a row, a patch of cells, and a few cells in
 * both colours; in an array they are a cell and a pair of cells. Each player has its own weights.
 */
#ifndef GS_SEARCH_ORDER_H
#define GS_SEARCH_ORDER_H

#include "base/budget.h"
#include "solvers/search/record.h"

enum {
    GS_ORDER_MOVE_BITS = 10,
    GS_ORDER_REPLIES = 64, /* so many logarithms are kept ready */
    GS_ORDER_WORDS = 32,   /* a longer position is folded into so many */
    GS_ORDER_VIEWS = 4,    /* words of patterns that each word of a position gives */
};

typedef enum GsFact {
    GS_FACT_AGAIN,
    GS_FACT_POINTS,
    GS_FACT_REPLIES,
    GS_FACT_HINT,
    GS_FACT_COUNT,
} GsFact;

/* A weight, and the sum of its squared gradients, which slows its learning (AdaGrad). */
typedef struct GsWeight {
    float value, squares;
} GsWeight;

typedef struct GsPlayerWeights {
    GsWeight facts[GS_FACT_COUNT];
    GsWeight moves[1 << GS_ORDER_MOVE_BITS];
} GsPlayerWeights;

typedef struct GsOrder {
    GsPlayerWeights players[2];
    float logs[GS_ORDER_REPLIES];
    /* Points and hints come on any scale, so each is divided by how far siblings usually differ. */
    float spreads[GS_FACT_COUNT], inverse_spreads[GS_FACT_COUNT];
    uint32_t spread_counts[GS_FACT_COUNT];
    uint32_t words, views;
    uint64_t lessons;
    float *patterns; /* NULL until they are needed; order.c has the layout */
    uint32_t live_count;
    uint8_t live[GS_ORDER_WORDS * GS_ORDER_VIEWS]; /* the views in which siblings have differed */
    uint8_t live_bytes[GS_ORDER_WORDS * GS_ORDER_VIEWS]; /* of each, up to the last that has */
} GsOrder;

/* `words` is the length of a position, or 0 if its bytes mean nothing. */
void gs_order_init(GsOrder *order, uint32_t words);
void gs_order_clear(GsOrder *order);

/* Gives an order what another has learned. */
void gs_order_copy(GsOrder *order, const GsOrder *from, GsBudget *budget);

/* Moves an order's weights by this share of the way to another's. */
void gs_order_blend(GsOrder *order, const GsOrder *other, float share);

static inline uint32_t gs_order_move_slot(GsMove move, bool again)
{
    return (uint32_t)((2 * move + again) * 0x9e3779b97f4a7c15U >> (64 - GS_ORDER_MOVE_BITS));
}

/* Writes the ratings of `count` siblings that lie `stride` words apart; a higher one is tried
 * sooner. Patterns cost the most, and may be left out. */
void gs_order_rate(const GsOrder *order, uint32_t side, const GsRecord *first, uint64_t stride,
                   uint64_t count, bool patterns, float *ratings);

/* Of two siblings, one was the better to try first. */
typedef struct GsPreference {
    const GsRecord *better, *worse;
    float importance; /* about how many times the work doubles by the wrong choice */
    /* It was seen only because the order was wrong. Such pairs alone would wear down the weights of
     * the facts, which are right far more often than not, so they count for little there. */
    bool mistake;
} GsPreference;

/* If the budget has no room for the patterns, it learns without them. */
void gs_order_learn(GsOrder *order, GsBudget *budget, uint32_t side,
                    const GsPreference *preference);

#endif
