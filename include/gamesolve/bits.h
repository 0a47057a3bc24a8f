/**
 * @file bits.h
 * @brief For games: sets of cells as bits, using the processor's instructions where it has them.
 *
 * Nothing here needs a compiler flag. Ask gs_cpu_features() once, in `setup`, and pass its answer
 * on; 0 in its place chooses the portable code, which gives the same results.
 */
#ifndef GAMESOLVE_BITS_H
#define GAMESOLVE_BITS_H

#include <gamesolve/base.h>

/** @cond */
#if defined(__GNUC__) && defined(__x86_64__)
#define GS_X86_64 1
#endif
/** @endcond */

GS_BEGIN_DECLS

/** @brief Bits of what gs_cpu_features() returns. */
enum GsCpuFeature {
    GS_CPU_BMI2 = 1 << 0, /**< POPCNT, and a PEXT and PDEP that are fast. */
    GS_CPU_AVX2 = 1 << 1, /**< AVX2. */
};

/**
 * @brief What this processor can do.
 * @return #GsCpuFeature bits.
 */
static inline uint32_t gs_cpu_features(void)
{
    uint32_t features = 0;
#ifdef GS_X86_64
    __builtin_cpu_init();
    /* These two families run PEXT and PDEP in microcode, slower than a loop. */
    bool slow = __builtin_cpu_is("amdfam15h") || __builtin_cpu_is("amdfam17h");
    if (__builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt") && !slow) {
        features |= GS_CPU_BMI2;
    }
    if (__builtin_cpu_supports("avx2")) {
        features |= GS_CPU_AVX2;
    }
#endif
    return features;
}

/**
 * @brief The lowest cell of a set.
 * @param set Not empty.
 * @return The number of its lowest bit.
 */
static inline uint32_t gs_bits_first(uint64_t set)
{
#ifdef __GNUC__
    return (uint32_t)__builtin_ctzll(set);
#else
    uint32_t cell = 0;
    for (; !(set & 1); set >>= 1) {
        cell++;
    }
    return cell;
#endif
}

/**
 * @brief The highest cell of a set.
 * @param set Not empty.
 * @return The number of its highest bit.
 * @since 0.2
 */
static inline uint32_t gs_bits_last(uint64_t set)
{
#ifdef __GNUC__
    return 63 - (uint32_t)__builtin_clzll(set);
#else
    uint32_t cell = 0;
    while (set >>= 1) {
        cell++;
    }
    return cell;
#endif
}

/**
 * @brief How many cells a set has.
 * @param features From gs_cpu_features(), or 0.
 * @param set      The set.
 * @return The number of its bits that are 1.
 */
static inline uint32_t gs_bits_count(uint32_t features, uint64_t set)
{
#ifdef GS_X86_64
    if (features & GS_CPU_BMI2) {
        /* Volatile, or the compiler may run it ahead of the test. */
        __asm__ volatile("popcnt %0, %0" : "+r"(set) : : "cc");
        return (uint32_t)set;
    }
#endif
    (void)features;
    set -= set >> 1 & 0x5555555555555555U;
    set = (set & 0x3333333333333333U) + (set >> 2 & 0x3333333333333333U);
    return (uint32_t)(((set + (set >> 4)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U >> 56);
}

/**
 * @brief Renumber the cells of a mask from 0, closing its gaps.
 * @param features From gs_cpu_features(), or 0.
 * @param set      Its cells outside @p mask are dropped.
 * @param mask     The cells to keep.
 * @return A set with bit n if @p set has the nth cell of @p mask.
 */
static inline uint64_t gs_bits_extract(uint32_t features, uint64_t set, uint64_t mask)
{
    uint64_t packed = 0;
#ifdef GS_X86_64
    if (features & GS_CPU_BMI2) {
        __asm__ volatile("pext %2, %1, %0" : "=r"(packed) : "r"(set), "r"(mask));
        return packed;
    }
#endif
    (void)features;
    for (set &= mask; set; set &= set - 1) {
        packed |= (uint64_t)1 << gs_bits_count(0, mask & (set - 1) & ~set);
    }
    return packed;
}

/**
 * @brief Undo gs_bits_extract().
 * @param features From gs_cpu_features(), or 0.
 * @param packed   Bit n asks for the nth cell of @p mask.
 * @param mask     The cells to spread over.
 * @return Those cells of @p mask.
 */
static inline uint64_t gs_bits_deposit(uint32_t features, uint64_t packed, uint64_t mask)
{
    uint64_t set = 0;
#ifdef GS_X86_64
    if (features & GS_CPU_BMI2) {
        __asm__ volatile("pdep %2, %1, %0" : "=r"(set) : "r"(packed), "r"(mask));
        return set;
    }
#endif
    (void)features;
    for (; packed && mask; packed >>= 1, mask &= mask - 1) {
        set |= mask & (0 - mask) & (0 - (packed & 1));
    }
    return set;
}

GS_END_DECLS

#endif
