/* Heap sequences, against the plain definition and published tables. */
#include "grundy_tests.h"

#include "solvers/grundy/heaps.h"

enum { MOST_TAKES = 6 };

/* Mostly an octal code, but some digits ask for unequal heaps, or are ranges. */
static GsHeapRule random_rule(uint32_t seed, GsHeapTake *takes)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    uint32_t count = 2 + g_rand_int(random) % (MOST_TAKES - 1);
    bool unequal = seed % 4 == 3;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t digit = (uint64_t)g_rand_int_range(random, 0, 8);
        digit &= i > 0 ? 7 : seed % 5 == 0 ? GS_LEAVES_TWO : 0;
        digit &= seed % 7 == 6 ? 3 : 7;
        takes[i] = (GsHeapTake){i, 0, unequal && digit >= 4 ? digit + 4 : digit};
    }
    if (takes[count - 1].leaves < GS_LEAVES_TWO && seed % 3 == 0) {
        takes[count - 1].most = count + seed % 11;
    }
    return (GsHeapRule){sizeof(GsHeapRule), count, takes};
}

/* A period that is proved early gives the later values, so those test the proof too. */
START_TEST(test_random_rules_agree_with_the_definition)
{
    enum { COUNT = 1200 };
    for (uint32_t seed = 50 * _i; seed < 50U * (_i + 1); seed++) {
        GsHeapTake takes[MOST_TAKES] = {{0}};
        GsHeapRule rule = random_rule(seed, takes);
        g_autofree uint64_t *expected = plain_values(&rule, COUNT);
        GsSequence *sequence = NULL;
        assert_ok(gs_sequence_new(&rule, NULL, &sequence, &error));
        for (uint64_t heap = 0; heap < 150; heap++) {
            value_of(sequence, heap);
        }
        assert_values(sequence, expected, COUNT);
        gs_sequence_free(sequence);
    }
}
END_TEST

static void assert_method_agrees(const GsHeapRule *rule, const uint64_t *expected, uint64_t count,
                                 uint32_t threads, bool portable)
{
    GsRun run;
    GsOptions options = {.struct_size = sizeof options, .threads = threads};
    assert_ok(gs_run_init(&run, &options, &error));
    gs_run_begin(&run);
    GsHeaps *heaps = gs_heaps_new(rule, &run);
    for (uint32_t i = 0; portable && i < G_N_ELEMENTS(heaps->sparse.scans); i++) {
        heaps->sparse.scans[i] = gs_scan_portable(1 << i);
    }
    ck_assert(gs_heaps_reach(heaps, count - 1));
    uint64_t heap = 0;
    while (heap < count && gs_heaps_value(heaps, heap) == expected[heap]) {
        heap++;
    }
    ck_assert_uint_eq(heap, count);
    gs_heaps_free(heaps);
    gs_run_clear(&run);
}

static void assert_methods_agree(const GsHeapRule *rule, uint64_t count)
{
    g_autofree uint64_t *expected = plain_values(rule, count);
    assert_method_agrees(rule, expected, count, 1, false);
    assert_method_agrees(rule, expected, count, 2, true);
    assert_method_agrees(rule, expected, count, 3, false);
}

/* Between them these have late rare heaps, classes by size, wide values and no classes at all. */
static const char *const hard_games[][2] = {
    {"octal", "code=0.6"},   {"octal", "code=0.007"}, {"octal", "code=0.127"},
    {"octal", "code=0.376"}, {"grundys-game", ""},    {"octal", "code=0.004"},
};

START_TEST(test_threads_and_scans_agree_with_the_definition)
{
    GsRules *rules = test_rules(hard_games[_i][0], hard_games[_i][1]);
    assert_methods_agree(gs_rules_game(rules)->heap_rule, 14000);
    gs_rules_free(rules);
}
END_TEST

/* Here a rare heap comes after a long quiet spell, when threads take guesses on trust. */
START_TEST(test_threads_undo_a_wrong_guess)
{
    enum { COUNT = 90000 };
    static const char *const games[][2] = {{"grundys-game", ""}, {"octal", "code=0.376"}};
    GsSequence *alone = open_sequence(games[_i][0], games[_i][1], (GsOptions){.threads = 1});
    GsSequence *shared = open_sequence(games[_i][0], games[_i][1], (GsOptions){.threads = 2});
    uint64_t *expected = g_new(uint64_t, COUNT);
    assert_ok(gs_sequence_values(alone, 0, COUNT, expected, &error));
    assert_values(shared, expected, COUNT);
    g_free(expected);
    gs_sequence_free(alone);
    gs_sequence_free(shared);
}
END_TEST

START_TEST(test_long_random_rules_agree_with_the_definition)
{
    GsHeapTake takes[MOST_TAKES] = {{0}};
    GsHeapRule rule = random_rule(1000 + _i, takes);
    assert_methods_agree(&rule, 20000);
}
END_TEST

START_TEST(test_scans_find_the_first_pair)
{
    enum { COUNT = 300 };
    uint32_t width = 1U << _i;
    uint32_t value = 0x81818181U >> (32 - 8 * width);
    uint32_t left[COUNT + 1] = {0};
    uint32_t right[COUNT + 1] = {0};
    for (uint64_t i = 0; i <= COUNT; i++) {
        gs_value_store(right, width, i, value ^ 1U << (i % (8 * width)));
    }
    for (uint64_t at = COUNT + 1; at-- > 0;) {
        gs_value_store(left, width, at, gs_value_load(right, width, at) ^ value);
        for (uint64_t count = at % 7; count <= COUNT; count += 7) {
            ck_assert_uint_eq(gs_scan_fastest(width)(left, right, count, value), MIN(at, count));
            ck_assert_uint_eq(gs_scan_portable(width)(left, right, count, value), MIN(at, count));
        }
    }
}
END_TEST

typedef struct Published {
    const char *game, *params;
    uint64_t period, preperiod, largest, largest_at;
} Published;

static const Published periodic[] = {
    {"subtraction", "set=1,2,3", 4, 0, 3, 3},
    {"subtraction", "set=1,3,4", 7, 0, 3, 5},
    {"subtraction", "set=7,2,5,2", 22, 0, 3, 7},
    {"subtraction", "set=2,4,7", 3, 8, 3, 7},
    {"octal", "code=Kayles", 12, 71, 8, 27},
    {"octal", "code=\"Dawson's Kayles\"", 34, 53, 9, 86},
    {"octal", "code=.137", 34, 52, 9, 85},
    {"octal", "code=0.156", 349, 3479, 23, 1032},
    {"octal", "code=0.165", 1550, 5181, 25, 620},
    {"octal", "code=0.127", 4, 46578, 56, 24734},
    {"octal", "code=0.16", 149459, 105351, 23, 229790},
    {"octal", "code=0.56", 144, 326640, 64, 22778},
    {"octal", "code=0.376", 4, 2268248, 176, 341612},
    {"octal", "code=0.354", 1180, 10061916, 113, 1152},
};
enum { QUICK_PERIODS = G_N_ELEMENTS(periodic) - 2 };

static void assert_largest(GsSequence *sequence, uint64_t last, uint64_t value, uint64_t heap)
{
    uint64_t found[2] = {0};
    assert_ok(gs_sequence_largest(sequence, last, &found[0], &found[1], &error));
    ck_assert_uint_eq(found[0], value);
    ck_assert_uint_eq(found[1], heap);
}

START_TEST(test_published_periods_are_proved)
{
    const Published *game = &periodic[_i];
    GsSequence *sequence = open_sequence(game->game, game->params, (GsOptions){0});
    assert_largest(sequence, UINT64_MAX, game->largest, game->largest_at);
    ck_assert_uint_eq(info_of(sequence).period, game->period);
    ck_assert_uint_eq(info_of(sequence).preperiod, game->preperiod);
    gs_sequence_free(sequence);
}
END_TEST

/* Kayles repeats from heap 71, but the theorem needs 2 * 71 + 2 * 12 + 2 = 168 values. */
START_TEST(test_a_period_is_reported_only_once_proved)
{
    GsSequence *sequence = open_sequence("octal", "code=0.77", (GsOptions){0});
    value_of(sequence, 166);
    ck_assert_uint_eq(info_of(sequence).period, 0);
    value_of(sequence, 167);
    ck_assert_uint_eq(info_of(sequence).period, 12);
    gs_sequence_free(sequence);
}
END_TEST

START_TEST(test_grundys_game_has_its_published_zeros)
{
    static const uint64_t zeros[] = {0,   1,   2,   4,   7,   10,  20,  23,  26,  50,  53,
                                     270, 273, 276, 282, 285, 288, 316, 334, 337, 340, 346,
                                     359, 362, 365, 386, 389, 392, 566, 630, 633, 636, 639,
                                     673, 676, 682, 685, 923, 926, 929, 932, 1222};
    GsSequence *sequence = open_sequence("grundys-game", "", (GsOptions){0});
    ck_assert_uint_eq(value_of(sequence, 10000), 39);
    assert_largest(sequence, 10000, 101, 8337);
    size_t found = 0;
    for (uint64_t heap = 0; heap <= 10000; heap++) {
        if (value_of(sequence, heap) == 0) {
            ck_assert(found < G_N_ELEMENTS(zeros) && zeros[found++] == heap);
        }
    }
    ck_assert_uint_eq(found, G_N_ELEMENTS(zeros));
    gs_sequence_free(sequence);
}
END_TEST

START_TEST(test_long_runs_have_their_published_values)
{
    GsSequence *officers = open_sequence("octal", "code=officers", (GsOptions){0});
    assert_largest(officers, 100000, 285, 89634);
    assert_largest(officers, 1000000, 302, 671288);
    ck_assert_uint_eq(value_of(officers, 100000), 38);
    ck_assert_uint_eq(value_of(officers, 1000000), 180);
    ck_assert_uint_eq(info_of(officers).period, 0);
    gs_sequence_free(officers);
    GsSequence *treblecross = open_sequence("octal", "code=treblecross", (GsOptions){0});
    assert_largest(treblecross, 100000, 805, 98422);
    ck_assert_uint_eq(value_of(treblecross, 100000), 565);
    gs_sequence_free(treblecross);
}
END_TEST

/* In Lasker's Nim, G(n) = n, but for 4k + 3 and 4k + 4, which change places. */
START_TEST(test_values_widen_as_they_grow)
{
    static const uint64_t counts[] = {2000, 66000};
    uint64_t count = counts[_i];
    uint64_t *expected = g_new(uint64_t, count);
    for (uint64_t heap = 0; heap < count; heap++) {
        expected[heap] = heap + (heap % 4 == 3) - (heap % 4 == 0 && heap > 0);
    }
    GsSequence *sequence = open_sequence("take-and-break", "", (GsOptions){0});
    assert_values(sequence, expected, count);
    ck_assert_uint_eq(info_of(sequence).value_bytes, 2 << _i);
    g_free(expected);
    gs_sequence_free(sequence);
}
END_TEST

START_TEST(test_a_limit_keeps_exact_values_to_go_on_from)
{
    GsOptions options = {.max_nodes = 7000, .threads = 2};
    GsSequence *sequence = open_sequence("octal", "code=0.6", options);
    uint64_t value = 0;
    assert_fails(gs_sequence_values(sequence, 100000, 1, &value, &error), GS_ERROR_LIMIT, "nodes");
    for (int i = 0; i < 20 && gs_sequence_values(sequence, 100000, 1, &value, NULL); i++) {
    }
    ck_assert_uint_eq(value, 38);
    gs_sequence_free(sequence);

    sequence = open_sequence("octal", "code=0.6", (GsOptions){.max_bytes = 1 << 17});
    assert_fails(gs_sequence_values(sequence, 1 << 20, 1, &value, &error), GS_ERROR_MEMORY,
                 "budget");
    ck_assert_uint_eq(value_of(sequence, 11), 4);
    gs_sequence_free(sequence);
}
END_TEST

START_TEST(test_a_bad_rule_is_refused)
{
    static const struct {
        GsHeapTake takes[2];
        const char *words;
    } bad[] = {
        {{{0, 0, GS_LEAVES_ONE}, {1, 1, 3}}, "take nothing"},
        {{{1, 3, 3}, {3, 3, 3}}, "overlap"},
        {{{1, 1, 3}, {2, 5, 7}}, "range"},
        {{{1, 1, 3}, {2, 2, 16}}, "GS_LEAVES_"},
    };
    GsSequence *sequence = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++) {
        GsHeapRule rule = {sizeof rule, 2, bad[i].takes};
        assert_fails(gs_sequence_new(&rule, NULL, &sequence, &error), GS_ERROR_INPUT, bad[i].words);
    }
    assert_fails(gs_sequence_new(NULL, NULL, &sequence, &error), GS_ERROR_INPUT, "missing");
}
END_TEST

void add_sequence_tests(Suite *suite)
{
    TCase *quick = test_case(suite, "sequence");
    tcase_add_loop_test(quick, test_random_rules_agree_with_the_definition, 0, 6);
    tcase_add_loop_test(quick, test_threads_and_scans_agree_with_the_definition, 0,
                        G_N_ELEMENTS(hard_games));
    tcase_add_loop_test(quick, test_threads_undo_a_wrong_guess, 0, 2);
    tcase_add_loop_test(quick, test_scans_find_the_first_pair, 0, 3);
    tcase_add_loop_test(quick, test_published_periods_are_proved, 0, QUICK_PERIODS);
    tcase_add_test(quick, test_a_period_is_reported_only_once_proved);
    tcase_add_test(quick, test_grundys_game_has_its_published_zeros);
    tcase_add_loop_test(quick, test_values_widen_as_they_grow, 0, 1);
    tcase_add_test(quick, test_a_limit_keeps_exact_values_to_go_on_from);
    tcase_add_test(quick, test_a_bad_rule_is_refused);

    TCase *slow = test_case(suite, "long");
    tcase_add_loop_test(slow, test_long_random_rules_agree_with_the_definition, 0, 40);
    tcase_add_loop_test(slow, test_published_periods_are_proved, QUICK_PERIODS,
                        G_N_ELEMENTS(periodic));
    tcase_add_test(slow, test_long_runs_have_their_published_values);
    tcase_add_loop_test(slow, test_values_widen_as_they_grow, 1, 2);
}
