/* The inner loop of heap games, with AVX2 and in portable 64-bit words. */
#include "solvers/grundy/scan.h"

#include "solvers/grundy/values.h"

#include <string.h>

/* Each use has a constant width, and must become a loop of its own. */
#define SPECIALISED static inline __attribute__((always_inline))

SPECIALISED uint64_t scan_singly(const void *left, const void *right, uint64_t at, uint64_t count,
                                 uint32_t value, uint32_t width)
{
    while (at < count &&
           (gs_value_load(left, width, at) ^ gs_value_load(right, width, at)) != value) {
        at++;
    }
    return at;
}

SPECIALISED uint64_t scan_words(const char *left, const char *right, uint64_t count, uint32_t value,
                                uint32_t width)
{
    uint64_t ones = UINT64_MAX / (UINT64_MAX >> (64 - 8 * width));
    uint64_t lanes = sizeof(uint64_t) / width;
    uint64_t at = 0;
    for (; at + lanes <= count; at += lanes) {
        uint64_t a = 0;
        uint64_t b = 0;
        memcpy(&a, left + at * width, sizeof a);
        memcpy(&b, right + at * width, sizeof b);
        uint64_t differ = a ^ b ^ value * ones;
        /* Only a lane that is zero can start a borrow into its own top bit. */
        if ((differ - ones) & ~differ & ones << (8 * width - 1)) {
            break;
        }
    }
    return scan_singly(left, right, at, count, value, width);
}

static uint64_t portable_8(const void *left, const void *right, uint64_t count, uint32_t value)
{
    return scan_words(left, right, count, value, 1);
}

static uint64_t portable_16(const void *left, const void *right, uint64_t count, uint32_t value)
{
    return scan_words(left, right, count, value, 2);
}

static uint64_t portable_32(const void *left, const void *right, uint64_t count, uint32_t value)
{
    return scan_words(left, right, count, value, 4);
}

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))

enum { VECTOR = 32, STRIDE = 4 * VECTOR };

AVX2 SPECIALISED __m256i matches(const char *left, const char *right, __m256i wanted,
                                 uint32_t width)
{
    __m256i sums = _mm256_xor_si256(_mm256_loadu_si256((const __m256i *)left),
                                    _mm256_loadu_si256((const __m256i *)right));
    return width == 1 ? _mm256_cmpeq_epi8(sums, wanted) : _mm256_cmpeq_epi16(sums, wanted);
}

AVX2 SPECIALISED uint64_t mask_of(__m256i low, __m256i high)
{
    return (uint32_t)_mm256_movemask_epi8(low) | (uint64_t)_mm256_movemask_epi8(high) << VECTOR;
}

AVX2 SPECIALISED uint64_t scan_vectors(const char *left, const char *right, uint64_t count,
                                       uint32_t value, uint32_t width)
{
    uint64_t bytes = count * width;
    if (bytes < STRIDE) {
        return scan_words(left, right, count, value, width);
    }
    __m256i wanted = width == 1 ? _mm256_set1_epi8((char)value) : _mm256_set1_epi16((short)value);
    for (uint64_t next = 0; next < bytes; next += STRIDE) {
        uint64_t at = next < bytes - STRIDE ? next : bytes - STRIDE; /* the last step overlaps */
        __m256i a = matches(left + at, right + at, wanted, width);
        __m256i b = matches(left + at + VECTOR, right + at + VECTOR, wanted, width);
        __m256i c = matches(left + at + 2 * VECTOR, right + at + 2 * VECTOR, wanted, width);
        __m256i d = matches(left + at + 3 * VECTOR, right + at + 3 * VECTOR, wanted, width);
        if (_mm256_movemask_epi8(_mm256_or_si256(_mm256_or_si256(a, b), _mm256_or_si256(c, d)))) {
            uint64_t early = mask_of(a, b);
            uint64_t found = early ? early : mask_of(c, d);
            return (at + (early ? 0 : 2 * VECTOR) + __builtin_ctzll(found)) / width;
        }
    }
    return count;
}

AVX2 static uint64_t avx2_8(const void *left, const void *right, uint64_t count, uint32_t value)
{
    return scan_vectors(left, right, count, value, 1);
}

AVX2 static uint64_t avx2_16(const void *left, const void *right, uint64_t count, uint32_t value)
{
    return scan_vectors(left, right, count, value, 2);
}
#endif

GsScanFunc gs_scan_portable(uint32_t width)
{
    return width == 1 ? portable_8 : width == 2 ? portable_16 : portable_32;
}

GsScanFunc gs_scan_fastest(uint32_t width)
{
#ifdef __x86_64__
    if (width <= 2 && __builtin_cpu_supports("avx2")) {
        return width == 1 ? avx2_8 : avx2_16;
    }
#endif
    return gs_scan_portable(width);
}
