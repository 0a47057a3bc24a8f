/* Sets of cells or of constraints, as arrays of words. */
#ifndef GS_PUZZLE_BITSET_H
#define GS_PUZZLE_BITSET_H

#include <gamesolve/bits.h>

#include <string.h>

#define GS_NONE UINT32_MAX

static inline uint32_t gs_bitset_words(uint32_t members)
{
    return (members + 63) / 64;
}

static inline uint64_t gs_bitset_bit(uint32_t member)
{
    return (uint64_t)1 << member % 64;
}

static inline bool gs_bitset_has(const uint64_t *set, uint32_t member)
{
    return set[member / 64] >> member % 64 & 1;
}

static inline void gs_bitset_add(uint64_t *set, uint32_t member)
{
    set[member / 64] |= gs_bitset_bit(member);
}

static inline void gs_bitset_remove(uint64_t *set, uint32_t member)
{
    set[member / 64] &= ~gs_bitset_bit(member);
}

/* Makes the set of 0 to `members` - 1. */
static inline void gs_bitset_fill(uint64_t *set, uint32_t members)
{
    memset(set, 0xff, members / 64 * sizeof *set);
    if (members % 64) {
        set[members / 64] = gs_bitset_bit(members) - 1;
    }
}

/* The least member, or GS_NONE. */
static inline uint32_t gs_bitset_first(const uint64_t *set, uint32_t words)
{
    for (uint32_t i = 0; i < words; i++) {
        if (set[i]) {
            return 64 * i + gs_bits_first(set[i]);
        }
    }
    return GS_NONE;
}

/* The size of the two sets' intersection. */
static inline uint32_t gs_bitset_common(uint32_t cpu, const uint64_t *a, const uint64_t *b,
                                        uint32_t words)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < words; i++) {
        count += gs_bits_count(cpu, a[i] & b[i]);
    }
    return count;
}

/* Takes the least member out of `*bits`, which are word number `word` of a set. */
static inline uint32_t gs_bitset_pop(uint64_t *bits, uint32_t word)
{
    uint32_t member = 64 * word + gs_bits_first(*bits);
    *bits &= *bits - 1;
    return member;
}

#endif
