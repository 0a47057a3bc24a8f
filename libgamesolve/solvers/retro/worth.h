/* Ranks: what a move is worth to its player, as one number, so that the best move is the greatest.
 *
 * A rank is a class in the top bits and the entry that the move would give its position below
 * them, inverted where a shorter distance is better. Ranking takes no branch. */
#ifndef GS_RETRO_RANK_H
#define GS_RETRO_RANK_H

#include "store/entry.h"

#include <gamesolve/game.h>

#define GS_RANK_CLASS(number) ((uint64_t)(number) << 41)
#define GS_RANK_INVERTED (GS_RANK_CLASS(1) - 1)

/* A move to a position that is not solved yet: better than a sure loss, and no more. */
#define GS_RANK_OPEN GS_RANK_CLASS(1)

/* By the low two bits of the child's entry, plus 4 if the same player moves again. */
typedef struct GsScale {
    uint64_t add[8], flip[8];
} GsScale;

static inline GsScale gs_scale(bool weak)
{
    uint64_t ply = weak ? 0 : gs_entry(0, 1);
    uint64_t loss = 0, draw = GS_RANK_CLASS(2);
    uint64_t tie = GS_RANK_CLASS(3) | GS_RANK_INVERTED, win = GS_RANK_CLASS(4) | GS_RANK_INVERTED;
    return (GsScale){.add = {0, ply + 1, ply - 1, ply, 0, ply, ply, ply},
                     .flip = {draw, loss, win, tie, draw, win, loss, tie}};
}

static inline uint64_t gs_rank(const GsScale *scale, GsEntry child, bool again)
{
    uint64_t kind = (child & 3) + 4 * again;
    return (child + scale->add[kind]) ^ scale->flip[kind];
}

/* The entry of a position whose best move has this rank. */
static inline GsEntry gs_rank_entry(uint64_t rank)
{
    return (rank ^ (0 - (rank >> 40 & 1))) & (GS_RANK_INVERTED >> 1);
}

/* The entry of a position that is over, and GS_ENTRY_NONE for one that is not. */
static inline GsEntry gs_outcome_entry(GsOutcome outcome)
{
    _Static_assert(GS_WIN - GS_PLAYING == GS_ENTRY_WIN && GS_LOSS - GS_PLAYING == GS_ENTRY_LOSS &&
                       GS_TIE - GS_PLAYING == GS_ENTRY_TIE,
                   "outcomes and entries are in the same order");
    return (GsEntry)(outcome - GS_PLAYING);
}

/* The fewest bits, 8 at least, that hold every entry up to this distance. */
static inline uint32_t gs_bits_for(uint64_t distance)
{
    if (distance < 1 << 6) {
        return 8;
    }
    return distance < 1 << 14 ? 16 : 32;
}

#endif
