/* Dealing words out: with AVX2 four at a time, and else singly. */
#include "solvers/retro/remote/scatter.h"

#include <gamesolve/codes.h>

#include <glib.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))

ALWAYS_INLINE bool make_room(GsRun *run, GsParcel *parcel, uint64_t count, bool tagged)
{
    return gs_words_reserve(run, &parcel->question, count) &&
           (!tagged || gs_words_reserve(run, &parcel->tags, count));
}

ALWAYS_INLINE bool put(GsRun *run, GsParcel *parcel, uint64_t word, const uint64_t *tag)
{
    uint64_t place = parcel->question.count;
    if (!make_room(run, parcel, place + 1, tag)) {
        return false;
    }
    parcel->question.count = place + 1;
    parcel->question.items[place] = word;
    if (tag) {
        parcel->tags.items[place] = *tag;
    }
    return true;
}

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2,popcnt")))

/* A whole number below 2^52, added to that, is the low bits of the sum. */
#define WHOLE 0x1p52

/* With few ranks, going through a hand once for each is faster than placing its words singly. */
enum { HAND = 256, MOST_PICKING = 4 };

/* Words that have their slots, in fours. */
typedef struct Hand {
    __m256i words[HAND / 4];
    __m256d owners[HAND / 4];
    uint64_t fours;
} Hand;

/* AVX2 cannot divide numbers this wide, but doubles can, exactly: the middle of an index is half a
 * unit from any stripe's edge, and rounding moves it by less than 2^47 / 2^51. */
AVX2 ALWAYS_INLINE void find_owners(Hand *hand, GsShare share, const uint64_t *words)
{
    const double size = share.size, a_stripe = 1.0 / GS_STRIPE, a_row = 1 / (GS_STRIPE * size);
    const __m256i whole = _mm256_castpd_si256(_mm256_set1_pd(WHOLE));
    for (uint64_t i = 0, fours = hand->fours; i < fours; i++) {
        __m256i four = _mm256_loadu_si256((const void *)(words + 4 * i));
        __m256i index = four & (int64_t)(GS_MAX_TIER_SIZE - 1);
        __m256d middle = _mm256_castsi256_pd(index | whole) - (WHOLE - 0.5);
        __m256d stripe = _mm256_floor_pd(middle * a_stripe), row = _mm256_floor_pd(middle * a_row);
        __m256d skipped = (stripe - row) * (double)GS_STRIPE;
        hand->words[i] = four - (_mm256_castpd_si256(skipped + WHOLE) ^ whole);
        hand->owners[i] = stripe - row * size;
    }
}

/* By a mask of four words: the halves of those that it has. */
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

/* The parcel has room for the whole hand. */
AVX2 ALWAYS_INLINE void pick(const Hand *hand, const uint64_t *tags, uint32_t rank,
                             GsParcel *parcel)
{
    uint64_t *words_to = parcel->question.items, *tags_to = parcel->tags.items;
    uint64_t place = parcel->question.count;
    for (uint64_t i = 0, fours = hand->fours; i < fours; i++) {
        uint32_t mask =
            _mm256_movemask_pd(_mm256_cmp_pd(hand->owners[i], _mm256_set1_pd(rank), _CMP_EQ_OQ));
        __m256i order = _mm256_loadu_si256((const void *)halves[mask]);
        _mm256_storeu_si256((void *)(words_to + place),
                            _mm256_permutevar8x32_epi32(hand->words[i], order));
        if (tags) {
            __m256i four = _mm256_loadu_si256((const void *)(tags + 4 * i));
            _mm256_storeu_si256((void *)(tags_to + place),
                                _mm256_permutevar8x32_epi32(four, order));
        }
        place += __builtin_popcountll(mask);
    }
    parcel->question.count = place;
}

AVX2 ALWAYS_INLINE bool play_hand(GsRun *run, const Hand *hand, const uint64_t *tags,
                                  uint32_t ranks, GsParcel *parcels)
{
    const uint64_t count = 4 * hand->fours;
    for (uint32_t rank = 0; ranks <= MOST_PICKING && rank < ranks; rank++) {
        if (!make_room(run, &parcels[rank], parcels[rank].question.count + count, tags)) {
            return false;
        }
        pick(hand, tags, rank, &parcels[rank]);
    }
    for (uint64_t i = 0; ranks > MOST_PICKING && i < count; i++) {
        GsParcel *parcel = &parcels[(int32_t)hand->owners[i / 4][i % 4]];
        if (!put(run, parcel, hand->words[i / 4][i % 4], tags ? tags + i : NULL)) {
            return false;
        }
    }
    return true;
}

/* `count` is a multiple of four. */
AVX2 static bool deal_fours(GsRun *run, GsShare share, const uint64_t *words, const uint64_t *tags,
                            uint64_t count, GsParcel *parcels)
{
    Hand hand;
    bool ok = true;
    for (uint64_t first = 0; ok && first < count; first += HAND) {
        hand.fours = MIN(count - first, HAND) / 4;
        find_owners(&hand, share, words + first);
        ok = tags ? play_hand(run, &hand, tags + first, share.size, parcels)
                  : play_hand(run, &hand, NULL, share.size, parcels);
    }
    return ok;
}
#endif

bool gs_deal(GsRun *run, GsShare share, const uint64_t *words, const uint64_t *tags, uint64_t count,
             GsParcel *parcels)
{
    uint64_t i = 0;
    bool ok = true;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt")) {
        i = count / 4 * 4;
        ok = deal_fours(run, share, words, tags, i, parcels);
    }
#endif
    for (; ok && i < count; i++) {
        uint64_t skipped = 0;
        uint32_t owner = gs_share_owner(share, gs_code_index(words[i]), &skipped);
        ok = put(run, &parcels[owner], words[i] - skipped, tags ? tags + i : NULL);
    }
    return ok;
}
