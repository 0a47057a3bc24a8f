/* Scattering words to their owners: four at a time with AVX2, and otherwise one by one. */
#include "solvers/retro/remote/scatter.h"

#include <gamesolve/codes.h>

#include <glib.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))

ALWAYS_INLINE bool make_room(GsRun *run, GsRequest *request, uint64_t count, bool tagged)
{
    return gs_words_reserve(run, &request->question, count) &&
           (!tagged || gs_words_reserve(run, &request->tags, count));
}

ALWAYS_INLINE bool put(GsRun *run, GsRequest *request, uint64_t word, const uint64_t *tag)
{
    uint64_t place = request->question.count;
    if (!make_room(run, request, place + 1, tag)) {
        return false;
    }
    request->question.count = place + 1;
    request->question.items[place] = word;
    if (tag) {
        request->tags.items[place] = *tag;
    }
    return true;
}

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2,popcnt")))

/* Adding this to a whole number below 2^52 leaves that number in the low bits of the double. */
#define WHOLE 0x1p52

/* With few ranks, one pass over a block for each rank is faster than placing the words one by
 * one. */
enum { BLOCK = 256, FEW_RANKS = 4 };

/* A block of words whose indices have been replaced by slots, and their owners, four to a
 * vector. */
typedef struct Block {
    __m256i words[BLOCK / 4];
    __m256d owners[BLOCK / 4];
    uint64_t fours;
} Block;

/* AVX2 cannot divide numbers this wide, but doubles can, exactly: the middle of an index is half a
 * unit from any stripe's edge, and rounding moves it by less than 2^47 / 2^51. */
AVX2 ALWAYS_INLINE void find_owners(Block *block, GsShare share, const uint64_t *words)
{
    const double size = share.size, a_stripe = 1.0 / GS_STRIPE, a_row = 1 / (GS_STRIPE * size);
    const __m256i whole = _mm256_castpd_si256(_mm256_set1_pd(WHOLE));
    for (uint64_t i = 0, fours = block->fours; i < fours; i++) {
        __m256i four = _mm256_loadu_si256((const void *)(words + 4 * i));
        __m256i index = four & (int64_t)(GS_MAX_TIER_SIZE - 1);
        __m256d middle = _mm256_castsi256_pd(index | whole) - (WHOLE - 0.5);
        __m256d stripe = _mm256_floor_pd(middle * a_stripe), row = _mm256_floor_pd(middle * a_row);
        __m256d skipped = (stripe - row) * (double)GS_STRIPE;
        block->words[i] = four - (_mm256_castpd_si256(skipped + WHOLE) ^ whole);
        block->owners[i] = stripe - row * size;
    }
}

/* For each mask of four words, the permutation of 32-bit halves that moves those words to the
 * front. */
static const int32_t halves[16][8] = {
    {0},
    {0, 1},
    {2, 3},
    {0, 1, 2, 3},
    {4, 5},
    {0, 1, 4, 5},
    {2, 3, 4, 5},
    {0, 1, 2, 3, 4, 5},
    {6, 7},
    {0, 1, 6, 7},
    {2, 3, 6, 7},
    {0, 1, 2, 3, 6, 7},
    {4, 5, 6, 7},
    {0, 1, 4, 5, 6, 7},
    {2, 3, 4, 5, 6, 7},
    {0, 1, 2, 3, 4, 5, 6, 7},
};

/* Appends the words that `rank` owns. The request must have room for the whole block. */
AVX2 ALWAYS_INLINE void append_owned(const Block *block, const uint64_t *tags, uint32_t rank,
                                     GsRequest *request)
{
    uint64_t *words_to = request->question.items, *tags_to = request->tags.items;
    uint64_t place = request->question.count;
    for (uint64_t i = 0, fours = block->fours; i < fours; i++) {
        uint32_t mask =
            _mm256_movemask_pd(_mm256_cmp_pd(block->owners[i], _mm256_set1_pd(rank), _CMP_EQ_OQ));
        __m256i order = _mm256_loadu_si256((const void *)halves[mask]);
        _mm256_storeu_si256((void *)(words_to + place),
                            _mm256_permutevar8x32_epi32(block->words[i], order));
        if (tags) {
            __m256i four = _mm256_loadu_si256((const void *)(tags + 4 * i));
            _mm256_storeu_si256((void *)(tags_to + place),
                                _mm256_permutevar8x32_epi32(four, order));
        }
        place += __builtin_popcountll(mask);
    }
    request->question.count = place;
}

AVX2 ALWAYS_INLINE bool scatter_block(GsRun *run, const Block *block, const uint64_t *tags,
                                      uint32_t ranks, GsRequest *requests)
{
    const uint64_t count = 4 * block->fours;
    for (uint32_t rank = 0; ranks <= FEW_RANKS && rank < ranks; rank++) {
        if (!make_room(run, &requests[rank], requests[rank].question.count + count, tags)) {
            return false;
        }
        append_owned(block, tags, rank, &requests[rank]);
    }
    for (uint64_t i = 0; ranks > FEW_RANKS && i < count; i++) {
        GsRequest *request = &requests[(int32_t)block->owners[i / 4][i % 4]];
        if (!put(run, request, block->words[i / 4][i % 4], tags ? tags + i : NULL)) {
            return false;
        }
    }
    return true;
}

/* `count` is a multiple of four. */
AVX2 static bool scatter_fours(GsRun *run, GsShare share, const uint64_t *words,
                               const uint64_t *tags, uint64_t count, GsRequest *requests)
{
    Block block;
    bool ok = true;
    for (uint64_t first = 0; ok && first < count; first += BLOCK) {
        block.fours = MIN(count - first, BLOCK) / 4;
        find_owners(&block, share, words + first);
        ok = tags ? scatter_block(run, &block, tags + first, share.size, requests)
                  : scatter_block(run, &block, NULL, share.size, requests);
    }
    return ok;
}
#endif

bool gs_scatter(GsRun *run, GsShare share, const uint64_t *words, const uint64_t *tags,
                uint64_t count, GsRequest *requests)
{
    uint64_t i = 0;
    bool ok = true;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt")) {
        i = count / 4 * 4;
        ok = scatter_fours(run, share, words, tags, i, requests);
    }
#endif
    for (; ok && i < count; i++) {
        uint64_t skipped = 0;
        uint32_t owner = gs_share_owner(share, gs_code_index(words[i]), &skipped);
        ok = put(run, &requests[owner], words[i] - skipped, tags ? tags + i : NULL);
    }
    return ok;
}
