/* Words go to the ranks that plain division names, whichever way they are scattered. */
#include "cluster/suite.h"

#include "solvers/retro/remote/scatter.h"

#include <gamesolve/codes.h>

enum { WORDS = 1003, SEED = 10 };

/* Indices of every magnitude, most of them at the edge of a stripe or of a row of stripes. */
static uint64_t draw_index(GRand *random, uint32_t ranks)
{
    uint64_t bits = (uint64_t)g_rand_int(random) << 32 | g_rand_int(random);
    uint64_t index = bits % GS_MAX_TIER_SIZE >> (g_rand_boolean(random) ? bits >> 59 : 0);
    const uint64_t units[] = {1, GS_STRIPE, (uint64_t)GS_STRIPE * ranks};
    index -= index % units[g_rand_int_range(random, 0, 3)];
    return (index - g_rand_boolean(random)) % GS_MAX_TIER_SIZE;
}

START_TEST(test_words_reach_their_owners_in_order)
{
    static const uint32_t sizes[] = {2, 3, 4, 5, 49, GS_MAX_RANKS - 1, GS_MAX_RANKS};
    const uint32_t ranks = sizes[_i / 2];
    const bool tagged = _i % 2;
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED + _i);
    uint64_t words[WORDS];
    uint64_t tags[WORDS];
    for (uint64_t i = 0; i < WORDS; i++) {
        words[i] = (uint64_t)g_rand_int(random) << GS_INDEX_BITS | draw_index(random, ranks);
        tags[i] = i;
    }
    GsRun run;
    ck_assert_int_eq(gs_run_init(&run, NULL, NULL), GS_OK);
    GsRequest *requests = gs_run_alloc(&run, ranks, sizeof *requests);
    for (uint64_t first = 0, count = 0; first < WORDS; first += count) {
        count = MIN(2 * count + 1, WORDS - first);
        ck_assert(gs_scatter(&run, gs_share(0, ranks), words + first, tagged ? tags + first : NULL,
                             count, requests));
    }

    uint64_t taken[GS_MAX_RANKS] = {0};
    for (uint64_t i = 0; i < WORDS; i++) {
        uint64_t index = gs_code_index(words[i]), stripe = index / GS_STRIPE;
        uint64_t slot = stripe / ranks * GS_STRIPE + index % GS_STRIPE;
        const GsRequest *request = &requests[stripe % ranks];
        uint64_t place = taken[stripe % ranks]++;
        ck_assert_uint_lt(place, request->question.count);
        ck_assert_uint_eq(request->question.items[place], words[i] - index + slot);
        ck_assert(!tagged || request->tags.items[place] == i);
    }
    for (uint32_t rank = 0; rank < ranks; rank++) {
        ck_assert_uint_eq(requests[rank].question.count, taken[rank]);
    }
    gs_requests_free(requests, ranks);
    gs_run_clear(&run);
}
END_TEST

void add_scatter_tests(Suite *suite)
{
    tcase_add_loop_test(test_case(suite, "scatter"), test_words_reach_their_owners_in_order, 0, 14);
}
