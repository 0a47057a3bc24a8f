/* Judging a batch of positions by their children's entries, while a space is being settled.
 *
 * Besides the entries of store/entry.h, a space then has open ones: multiples of 4 above a draw.
 * An open position is not known to be won or tied, and is not lost while one child, its witness,
 * is unsolved. Its entry is a hash of that child's code. */
#ifndef GS_RETRO_JUDGE_H
#define GS_RETRO_JUDGE_H

#include "solvers/retro/dense/space.h"
#include "solvers/retro/worth.h"

typedef struct GsJudge {
    GsSpace *space;
    GsScale scale;
    /* By an entry's low two bits: the greatest that is final in the space itself. All are 0 while
     * none is, and its entries are then not read. */
    GsEntry horizon[4];
} GsJudge;

/* Gets a batch in which each of `ends` has been replaced by the entry that its position deserves so
 * far: GS_ENTRY_NONE if it is no position. In the first pass, `inner` of the batch's moves stay in
 * the space. */
typedef void (*GsVerdictFunc)(void *data, GsWorker *worker, uint64_t inner);

/* Judges the marked positions, or those that `select`, if given, leaves in each batch. This is the
 * one place that reads other positions' entries. */
bool gs_judge(const GsJudge *judge, GsMarks *marks, GsVisitFunc select, GsVerdictFunc verdict,
              void *data);

static inline bool gs_entry_is_open(GsEntry entry)
{
    return entry != GS_ENTRY_NONE && entry % 4 == 0;
}

/* Of the unsolved children, the one with the greatest lot is the witness. The order of the codes
 * would not do: in many games it is the order in which they get solved. */
static inline uint32_t gs_witness_lot(GsCode code)
{
    return (uint32_t)code * 0x9e3779b9U;
}

/* The open entry that names the witness with this lot, in entries of so many bits. */
static inline GsEntry gs_witness_entry(uint32_t lot, uint32_t bits)
{
    uint64_t hash = (uint32_t)(lot * 0x85ebca6bU);
    uint64_t kinds = bits <= 8 ? (1 << 6) - 2 : (1 << 14) - 2;
    return (2 + (hash * kinds >> 32)) * 4;
}

/* gs_tier_get() and gs_tier_set() while other threads do the same. With 2 bits, none may write. */
static inline GsEntry gs_shared_get(const GsTier *tier, uint64_t index)
{
    if (tier->bits == 8) {
        return atomic_load_explicit((_Atomic uint8_t *)tier->data + index, memory_order_relaxed);
    }
    if (tier->bits == 16) {
        return atomic_load_explicit((_Atomic uint16_t *)tier->data + index, memory_order_relaxed);
    }
    if (tier->bits == 32) {
        return atomic_load_explicit((_Atomic uint32_t *)tier->data + index, memory_order_relaxed);
    }
    return gs_tier_get(tier, index);
}

static inline void gs_shared_set(GsTier *tier, uint64_t index, GsEntry entry)
{
    if (tier->bits == 8) {
        atomic_store_explicit((_Atomic uint8_t *)tier->data + index, entry, memory_order_relaxed);
    } else if (tier->bits == 16) {
        atomic_store_explicit((_Atomic uint16_t *)tier->data + index, entry, memory_order_relaxed);
    } else {
        atomic_store_explicit((_Atomic uint32_t *)tier->data + index, entry, memory_order_relaxed);
    }
}

static inline void gs_tier_prefetch(const GsTier *tier, uint64_t index)
{
    __builtin_prefetch((const char *)tier->data + index * tier->bits / 8);
}

#endif
