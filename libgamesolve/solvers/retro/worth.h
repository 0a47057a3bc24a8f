/* A move's worth to the player who makes it, as one number: the best move has the greatest.
 *
 * The top bits hold a class: loss, unsolved, draw, tie or win, in rising order. Below them is the
 * entry that the move would give to its position, inverted where a shorter distance is better.
 * Computing a worth takes no branch. */
#ifndef GS_RETRO_WORTH_H
#define GS_RETRO_WORTH_H

#include "store/entry.h"

#include <gamesolve/game.h>

#define GS_WORTH_CLASS(number) ((uint64_t)(number) << 41)
#define GS_WORTH_INVERTED (GS_WORTH_CLASS(1) - 1)

/* The worth of a move to an unsolved position: better than a sure loss, and worse than all else. */
#define GS_WORTH_OPEN GS_WORTH_CLASS(1)

/* What turns a child's entry into the move's worth. The index is the low two bits of the entry,
 * plus 4 if the same player moves again. */
typedef struct GsWorthScale {
    uint64_t add[8], flip[8];
} GsWorthScale;

static inline GsWorthScale gs_worth_scale(bool weak)
{
    uint64_t ply = weak ? 0 : gs_entry(0, 1);
    uint64_t loss = 0, draw = GS_WORTH_CLASS(2);
    uint64_t tie = GS_WORTH_CLASS(3) | GS_WORTH_INVERTED,
             win = GS_WORTH_CLASS(4) | GS_WORTH_INVERTED;
    return (GsWorthScale){.add = {0, ply + 1, ply - 1, ply, 0, ply, ply, ply},
                          .flip = {draw, loss, win, tie, draw, win, loss, tie}};
}

static inline uint64_t gs_worth(const GsWorthScale *scale, GsEntry child, bool again)
{
    uint64_t kind = (child & 3) + 4 * again;
    return (child + scale->add[kind]) ^ scale->flip[kind];
}

/* The entry of a position whose best move has this worth. */
static inline GsEntry gs_worth_entry(uint64_t worth)
{
    return (worth ^ (0 - (worth >> 40 & 1))) & (GS_WORTH_INVERTED >> 1);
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
