/* The budget, runs, threads and sets that every solver stands on. */
#include "base/set.h"
#include "support/support.h"

#include <sys/wait.h>
#include <unistd.h>

static void open_run(GsRun *run, GsOptions options)
{
    options.struct_size = sizeof options;
    assert_ok(gs_run_init(run, &options, &error));
}

START_TEST(test_a_budget_refuses_what_does_not_fit_and_counts_returns)
{
    GsBudget *budget = gs_budget_new(1 << 20);
    void *block = gs_budget_alloc(budget, 600, 1024);
    ck_assert_uint_eq((uintptr_t)block % 64, 0);
    ck_assert_ptr_null(gs_budget_alloc(budget, 600, 1024));
    ck_assert_ptr_null(gs_budget_resize(budget, block, 2, 1 << 20));
    ck_assert_ptr_null(gs_budget_alloc(budget, UINT64_C(1) << 40, UINT64_C(1) << 40));
    gs_block_free(block);
    ck_assert_uint_eq(gs_budget_used(budget), 0);
    ck_assert_uint_ge(gs_budget_peak(budget), 614400);
    block = gs_budget_alloc(budget, 600, 1024);
    ck_assert_ptr_nonnull(block);
    gs_budget_free(budget);
    gs_block_free(block);
}

START_TEST(test_resizing_keeps_old_bytes_and_zeroes_new_ones)
{
    GsBudget *budget = gs_budget_new(0);
    const size_t sizes[] = {10, 5000, 400000, 300001, 5000000, 100, 700000};
    unsigned char *block = NULL;
    for (size_t i = 0, before = 0; i < G_N_ELEMENTS(sizes); before = sizes[i++]) {
        block = gs_budget_resize(budget, block, sizes[i], 1);
        size_t wrong = 0;
        for (size_t at = 0; at < sizes[i]; at++) {
            wrong += block[at] != (at < before ? 0xee : 0);
        }
        ck_assert_uint_eq(wrong, 0);
        memset(block, 0xee, sizes[i]);
    }
    gs_block_free(block);
    ck_assert_uint_eq(gs_budget_used(budget), 0);
    gs_budget_free(budget);
}

START_TEST(test_a_run_keeps_its_first_failure)
{
    GsRun run;
    open_run(&run, (GsOptions){.max_nodes = 10});
    ck_assert(gs_run_tick(&run, 10));
    ck_assert(!gs_run_tick(&run, 1));
    gs_run_fail(&run, GS_ERROR_GAME, "later");
    assert_fails(gs_run_end(&run, &error), GS_ERROR_LIMIT, "10 nodes");
    gs_run_begin(&run);
    ck_assert(gs_run_tick(&run, 10));
    gs_run_clear(&run);
}

START_TEST(test_a_refusal_by_the_system_is_not_blamed_on_the_budget)
{
    GsRun run;
    open_run(&run, (GsOptions){.max_bytes = UINT64_MAX});
    ck_assert_ptr_null(gs_run_alloc(&run, UINT64_C(1) << 60, 1));
    assert_fails(gs_run_end(&run, &error), GS_ERROR_MEMORY, "the system");
    gs_run_clear(&run);
}

START_TEST(test_bad_options_are_refused)
{
    GsOptions options[] = {
        {.threads = 1000}, {.max_seconds = -1}, {.level = 11}, {.flags = 1 << 30}};
    const char *causes[] = {"threads", "time limit", "level", "flags"};
    GsRun run;
    options[_i].struct_size = sizeof(GsOptions);
    assert_fails(gs_run_init(&run, &options[_i], &error), GS_ERROR_INPUT, causes[_i]);
}

START_TEST(test_a_newer_option_is_refused_only_if_it_is_set)
{
    struct {
        GsOptions known;
        uint64_t newer;
    } options = {.known = {.struct_size = sizeof options, .threads = 3}};
    GsRun run;
    assert_ok(gs_run_init(&run, &options.known, &error));
    ck_assert_uint_eq(run.options.threads, 3);
    gs_run_clear(&run);
    options.newer = UINT64_C(1) << 63;
    assert_fails(gs_run_init(&run, &options.known, &error), GS_ERROR_INPUT, "newer");
}

static void count_round(void *counts, uint32_t worker)
{
    ((int *)counts)[worker]++;
}

START_TEST(test_each_worker_runs_once_a_round)
{
    GsRun run;
    open_run(&run, (GsOptions){.threads = 4});
    int counts[4] = {0};
    for (uint32_t round = 0; round < 200; round++) {
        gs_run_parallel(&run, 1 + round % 4, count_round, counts);
    }
    ck_assert_mem_eq(counts, ((int[]){200, 150, 100, 50}), sizeof counts);
    gs_run_clear(&run);
}

static bool refuse_on_own_thread(const GsProgress *progress, void *thread)
{
    ck_assert(thread == g_thread_self());
    return false;
}

static void outstay_the_caller(void *run, uint32_t worker)
{
    while (worker > 0 && gs_run_tick(run, 1)) {
        g_usleep(1000);
    }
}

static void count_worker(void *count, uint32_t worker)
{
    ++*(_Atomic int *)count;
}

START_TEST(test_a_forked_child_has_threads_of_its_own)
{
    GsRun run;
    open_run(&run, (GsOptions){.threads = 3});
    _Atomic int count = 0;
    ck_assert(gs_run_parallel(&run, 3, count_worker, &count));
    for (int rounds = 0; rounds <= 2; rounds++) {
        pid_t child = fork();
        if (child == 0) {
            alarm(60);
            for (int round = 0; round < rounds; round++) {
                gs_run_parallel(&run, 3, count_worker, &count);
            }
            gs_run_clear(&run);
            _exit(count);
        }
        int status = 0;
        ck_assert_int_eq(waitpid(child, &status, 0), child);
        ck_assert(WIFEXITED(status) && WEXITSTATUS(status) == 3 + 3 * rounds);
    }
    gs_run_clear(&run);
}

START_TEST(test_an_idle_caller_still_reports_progress)
{
    GsRun run;
    open_run(&run, (GsOptions){.threads = 2,
                               .progress = refuse_on_own_thread,
                               .progress_data = g_thread_self()});
    ck_assert(!gs_run_parallel(&run, 2, outstay_the_caller, &run));
    assert_fails(gs_run_end(&run, &error), GS_ERROR_CANCELLED, "cancelled");
    gs_run_clear(&run);
}

START_TEST(test_a_set_numbers_its_keys_until_memory_ends)
{
    GsRun run;
    open_run(&run, (GsOptions){.max_bytes = 1 << 20});
    GsSet set = {.words = 2};
    uint32_t count = 0;
    while (gs_set_add(&set, &run, (uint64_t[]){count % 7, count / 7}) == count) {
        count++;
    }
    assert_fails(gs_run_end(&run, &error), GS_ERROR_MEMORY, "1 MiB");
    ck_assert_uint_gt(count, 10000);
    uint32_t found = 0;
    while (gs_set_find(&set, (uint64_t[]){found % 7, found / 7}) == found) {
        found++;
    }
    ck_assert_uint_eq(found, count);
    gs_set_clear(&set);
    gs_run_clear(&run);
}

START_TEST(test_a_large_set_does_not_try_to_grow_once_its_run_has_stopped)
{
    GsRun run;
    open_run(&run, (GsOptions){0});
    GsSet set = {.words = 1};
    uint64_t key = 0;
    while (key < 1 << 18) {
        gs_set_add(&set, &run, &key);
        key++;
    }
    gs_run_fail(&run, GS_ERROR_LIMIT, "stopped");
    uint64_t peak = gs_budget_peak(run.budget);
    ck_assert_uint_eq(gs_set_add(&set, &run, &key), GS_SET_NONE);
    ck_assert_uint_eq(gs_budget_peak(run.budget), peak);
    gs_set_clear(&set);
    gs_run_clear(&run);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("base");
    TCase *tests = test_case(suite, "base");
    tcase_add_test(tests, test_a_budget_refuses_what_does_not_fit_and_counts_returns);
    tcase_add_test(tests, test_resizing_keeps_old_bytes_and_zeroes_new_ones);
    tcase_add_test(tests, test_a_run_keeps_its_first_failure);
    tcase_add_test(tests, test_a_refusal_by_the_system_is_not_blamed_on_the_budget);
    tcase_add_loop_test(tests, test_bad_options_are_refused, 0, 4);
    tcase_add_test(tests, test_a_newer_option_is_refused_only_if_it_is_set);
    tcase_add_test(tests, test_each_worker_runs_once_a_round);
    tcase_add_test(tests, test_an_idle_caller_still_reports_progress);
    tcase_add_test(tests, test_a_set_numbers_its_keys_until_memory_ends);
    tcase_add_test(tests, test_a_large_set_does_not_try_to_grow_once_its_run_has_stopped);
    /* QEMU 7.2 crashes when a forked child of a threaded program starts a thread. */
    if (!g_getenv("MESON_EXE_WRAPPER")) {
        tcase_add_test(tests, test_a_forked_child_has_threads_of_its_own);
    }
    return suite;
}
