/* The transposition table by itself: it may forget, but never says what it was not told. */
#include "support/support.h"

#include "base/hash.h"
#include "solvers/search/cache.h"

static GsRun run;
static GsCache cache;

static void open_cache(uint32_t key_words, bool scored, uint64_t bytes)
{
    GsOptions options = {.struct_size = sizeof options, .threads = 4};
    assert_ok(gs_run_init(&run, &options, &error));
    gs_run_begin(&run);
    ck_assert(gs_cache_init(&cache, &run, key_words, scored, bytes));
}

static void close_cache(void)
{
    gs_cache_clear(&cache);
    gs_run_clear(&run);
}

START_TEST(test_keys_with_one_hash_are_told_apart)
{
    open_cache(3, false, 1 << 16);
    uint64_t one[3] = {1, 2, 3}, other[3] = {1, 5, 0};
    other[2] = gs_hash_words(one, 2) + one[2] - gs_hash_words(other, 2);
    uint64_t hash = gs_hash_words(one, 3);
    ck_assert_uint_eq(gs_hash_words(other, 3), hash);
    GsBounds bounds;
    gs_cache_store(&cache, hash, one, gs_bounds_exact(gs_win_in(3)), 1);
    ck_assert(!gs_cache_probe(&cache, hash, other, &bounds));
    gs_cache_store(&cache, hash, other, gs_bounds_exact(0), 1);
    ck_assert(gs_cache_probe(&cache, hash, other, &bounds));
    ck_assert(bounds.lower == 0 && bounds.upper == 0);
    close_cache();
}
END_TEST

START_TEST(test_a_distance_too_long_to_keep_is_only_weakened)
{
    open_cache(1, false, 1 << 16);
    for (uint64_t key = 0; key < 4 * (uint64_t)GS_CACHE_PLIES; key++) {
        GsScore score = key % 2 ? gs_win_in(key / 2) : gs_loss_in(key / 2);
        GsBounds bounds;
        gs_cache_store(&cache, gs_mix(key), &key, gs_bounds_exact(score), 1);
        ck_assert(gs_cache_probe(&cache, gs_mix(key), &key, &bounds));
        ck_assert(bounds.lower <= score && score <= bounds.upper);
        ck_assert(bounds.lower > 0 || bounds.upper < 0);
        ck_assert_int_eq(bounds.lower == bounds.upper, key / 2 < GS_CACHE_PLIES);
    }
    close_cache();
}
END_TEST

START_TEST(test_growing_keeps_every_entry)
{
    enum { ENTRIES = 20 };
    open_cache(2, true, 3 << 20);
    for (uint64_t i = 0; i < ENTRIES; i++) {
        uint64_t key[2] = {i, ~i};
        gs_cache_store(&cache, gs_hash_words(key, 2), key, gs_bounds_exact((GsScore)i), 1);
    }
    cache.shared = _i; /* then four threads move them */
    for (int steps = 0; steps < 3; steps++) {
        gs_cache_grow(&cache, &run);
    }
    for (uint64_t i = 0; i < ENTRIES; i++) {
        uint64_t key[2] = {i, ~i};
        GsBounds bounds;
        ck_assert(gs_cache_probe(&cache, gs_hash_words(key, 2), key, &bounds));
        ck_assert(bounds.lower == (GsScore)i && bounds.upper == (GsScore)i);
    }
    close_cache();
}
END_TEST

static void contend(void *data, uint32_t worker)
{
    _Atomic uint64_t *counts = data;
    uint64_t state = worker;
    for (int i = 0; i < 200000; i++) {
        uint64_t number = gs_random(&state) % 12;
        uint64_t key[2] = {number, 0};
        GsBounds bounds;
        if (gs_cache_probe(&cache, gs_hash_words(key, 2), key, &bounds)) {
            counts[bounds.lower != (GsScore)number || bounds.upper != (GsScore)number]++;
        } else {
            gs_cache_store(&cache, gs_hash_words(key, 2), key, gs_bounds_exact((GsScore)number), 1);
        }
    }
}

START_TEST(test_threads_in_one_bucket_never_see_half_an_entry)
{
    open_cache(2, true, 1);
    cache.shared = true;
    _Atomic uint64_t right_and_wrong[2] = {0};
    ck_assert(gs_run_parallel(&run, 4, contend, right_and_wrong));
    ck_assert(right_and_wrong[0] > 0 && right_and_wrong[1] == 0);
    close_cache();
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("search-cache");
    TCase *tests = test_case(suite, "cache");
    tcase_add_test(tests, test_keys_with_one_hash_are_told_apart);
    tcase_add_test(tests, test_a_distance_too_long_to_keep_is_only_weakened);
    tcase_add_loop_test(tests, test_growing_keeps_every_entry, 0, 2);
    tcase_add_test(tests, test_threads_in_one_bucket_never_see_half_an_entry);
    return suite;
}
