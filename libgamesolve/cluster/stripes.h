/* Which rank owns which index of a tier.
 *
 * Indices go to the ranks in turn, a stripe at a time, so that every rank gets its part of the
 * crowded ranges and of the empty ones. A rank stores its stripes end to end, and a place there is
 * called a slot. */
#ifndef GS_CLUSTER_STRIPES_H
#define GS_CLUSTER_STRIPES_H

#include <stdint.h>

/* A multiple of 64, so that a word of an index set has one owner; but no power of two, which would
 * follow some bit of the codes. */
enum { GS_STRIPE = 64 * 13 };

typedef struct GsShare {
    uint32_t rank, size;
    uint64_t inverse; /* of the size, times 2^64; unused by a rank that is alone */
} GsShare;

static inline GsShare gs_share(uint32_t rank, uint32_t size)
{
    return (GsShare){rank, size, UINT64_MAX / size + 1};
}

/* Exact for an index below 2^47 and a divisor below 2^16, given the divisor's inverse. */
static inline uint64_t gs_share_divide(uint64_t index, uint64_t divisor, uint64_t inverse)
{
#ifdef __SIZEOF_INT128__
    return (uint64_t)((__extension__(unsigned __int128) index * inverse) >> 64);
#else
    return index / divisor;
#endif
}

/* The owner of an index, among several ranks, and by how much its slot is less than it. */
static inline uint32_t gs_share_owner(GsShare share, uint64_t index, uint64_t *skipped)
{
    uint64_t stripe = gs_share_divide(index, GS_STRIPE, UINT64_MAX / GS_STRIPE + 1);
    uint64_t row = gs_share_divide(stripe, share.size, share.inverse);
    *skipped = (stripe - row) * GS_STRIPE;
    return (uint32_t)(stripe - row * share.size);
}

/* The index in a slot of `share.rank`. */
static inline uint64_t gs_share_index(GsShare share, uint64_t slot)
{
    return slot + (slot / GS_STRIPE * (share.size - 1) + share.rank) * GS_STRIPE;
}

/* How many of the indices below `end` belong to `share.rank`. */
static inline uint64_t gs_share_slots(GsShare share, uint64_t end)
{
    uint64_t row = (uint64_t)GS_STRIPE * share.size, before = (uint64_t)GS_STRIPE * share.rank;
    uint64_t rest = end % row > before ? end % row - before : 0;
    return end / row * GS_STRIPE + (rest < GS_STRIPE ? rest : GS_STRIPE);
}

#endif
