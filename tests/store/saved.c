/* Saved tables: their answers, their bytes, spilling and resuming. */
#include "files.h"

#include "support/reference.h"

#include <pthread.h>
#include <signal.h>
#include <sys/resource.h>

static bool answers_as(GsTable *table, const void *position, const GsResult *expected)
{
    GsResult found = {.struct_size = sizeof found};
    bool weak = gs_table_flags(table) & GS_OPTION_WEAK;
    uint32_t has = expected->has & (weak ? 0 : GS_HAS_DISTANCE);
    return gs_table_lookup(table, position, &found, NULL) == GS_OK && found.has == has &&
           found.value == expected->value &&
           (!(has & GS_HAS_DISTANCE) || found.distance == expected->distance);
}

START_TEST(test_an_opened_table_agrees_with_the_reference)
{
    static const uint32_t kinds[] = {LOOPY, GRAPH_CYCLES, GRAPH_TIES,
                                     GRAPH_TIES | GRAPH_EXTRA_TURNS};
    g_autoptr(GsRules) rules = graph_rules(_i, 1500, kinds[_i % 4] | (_i & 4 ? GRAPH_CODES : 0));
    g_autoptr(GsTable) solved = table_of(rules, (GsOptions){.flags = _i & 8 ? GS_OPTION_WEAK : 0});
    assert_ok(gs_table_save(solved, path, NULL, &error));
    g_autoptr(GsTable) table = open_table(path, rules, 0);
    ck_assert_uint_eq(gs_table_flags(table), gs_table_flags(solved));

    Reference *reference = reference_new(rules, NULL);
    ck_assert_uint_eq(stats_of(table).positions, reference_count(reference));
    for (size_t i = 0; i < reference_count(reference); i++) {
        GsResult expected = reference_result(reference, i);
        if (!answers_as(table, reference_position(reference, i), &expected)) {
            ck_abort_msg("position %zu of %s", i, gs_rules_params(rules));
        }
    }
    size_t stored = 0;
    for (uint32_t node = 0; node < 1510; node++) {
        GsResult result = {.struct_size = sizeof result};
        stored += gs_table_lookup(table, &node, &result, NULL) != GS_ERROR_NOT_STORED;
    }
    ck_assert_uint_eq(stored, reference_count(reference));
    assert_ok(gs_table_verify(table, NULL, &error));
    reference_free(reference);
}
END_TEST

typedef struct Asker {
    GsTable *solved, *opened;
    uint64_t asked, wrong;
} Asker;

static void *ask_everything(void *data)
{
    Asker *asker = data;
    uint64_t cursor = 0, count, positions[512];
    uint8_t values[512];
    int64_t distances[512];
    while (gs_table_read(asker->opened, &cursor, 512, positions, values, distances, &count, NULL) ==
               GS_OK &&
           count > 0) {
        GsResult result = {.struct_size = sizeof result};
        asker->asked += count;
        asker->wrong += gs_table_lookup(asker->solved, positions, &result, NULL) != GS_OK ||
                        result.value != values[0] || (int64_t)result.distance != distances[0] ||
                        !answers_as(asker->opened, positions, &result);
    }
    return NULL;
}

START_TEST(test_threads_share_a_table_whose_cache_is_small)
{
    g_autoptr(GsRules) rules = test_rules("connect4", "cols=4 rows=4");
    uint32_t flags = GS_OPTION_NO_SYMMETRY | (_i ? GS_OPTION_EXPLORE : 0);
    g_autoptr(GsTable) solved = table_of(rules, (GsOptions){.flags = flags});
    assert_ok(gs_table_save(solved, path, NULL, &error));
    g_autoptr(GsTable) opened = open_table(path, NULL, 600 << 10);
    Asker askers[3];
    pthread_t threads[3];
    for (int i = 0; i < 3; i++) {
        askers[i] = (Asker){.solved = solved, .opened = opened};
        ck_assert_int_eq(pthread_create(&threads[i], NULL, ask_everything, &askers[i]), 0);
    }
    for (int i = 0; i < 3; i++) {
        pthread_join(threads[i], NULL);
        ck_assert_uint_eq(askers[i].asked, 161029);
        ck_assert_uint_eq(askers[i].wrong, 0);
    }
}
END_TEST

START_TEST(test_the_bytes_depend_on_neither_threads_nor_the_way_of_saving)
{
    uint32_t flags = _i ? GS_OPTION_EXPLORE : 0;
    const char *params = _i ? "cols=4 rows=4" : "cols=5 rows=4";
    save("connect4", params, (GsOptions){.threads = 1, .flags = flags}, path);
    save("connect4", params, (GsOptions){.threads = 3, .flags = flags}, other);
    assert_same_files();
    g_autoptr(GsTable) opened = open_table(other, NULL, 0);
    assert_ok(gs_table_save(opened, other, NULL, &error));
    assert_same_files();
    ck_assert_int_eq(files_in_folder(), 2);
}
END_TEST

START_TEST(test_tiers_beyond_the_budget_go_to_disk)
{
    g_autoptr(GsRules) rules = test_rules("connect4", "cols=5 rows=4");
    GsOptions options = {.flags = GS_OPTION_NO_SYMMETRY, .threads = 1};
    g_autoptr(GsSolver) roomy = test_solver(rules, options);
    g_autoptr(GsTable) whole = NULL;
    assert_ok(gs_solver_table(roomy, NULL, &whole, &error));
    GsStats stats = {.struct_size = sizeof stats};
    gs_solver_stats(roomy, &stats);
    options.max_bytes = stats.peak_bytes / 3 * 2;
    g_autoptr(GsTable) spilled = table_of(rules, options);
    ck_assert_uint_eq(stats_of(spilled).wins, 1390516);
    assert_ok(gs_table_save(whole, path, NULL, &error));
    assert_ok(gs_table_save(spilled, other, NULL, &error));
    assert_same_files();
}
END_TEST

/* Solves and saves with room for only so many bytes in any file, as on a full disk. */
static void save_on_a_small_disk(GsRules *rules, GsOptions options, rlim_t bytes)
{
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    g_autoptr(GsSolver) solver = test_solver(rules, options);
    GsTable *table;
    GsError failure;
    (void)signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){bytes, before.rlim_max});
    GsStatus status = gs_solver_table(solver, NULL, &table, &failure);
    setrlimit(RLIMIT_FSIZE, &before);
    ck_assert_int_eq(status, GS_ERROR_IO);
    ck_assert_ptr_nonnull(strstr(failure.message, "game.gst"));
}

static uint64_t nodes_to_save(GsRules *rules, const char *name)
{
    g_autoptr(GsSolver) solver = test_solver(rules, (GsOptions){.save_path = name});
    test_solve(solver, NULL);
    GsStats stats = {.struct_size = sizeof stats};
    gs_solver_stats(solver, &stats);
    return stats.nodes;
}

static void spoil_the_unfinished_file(size_t offset)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    const char *name = g_dir_read_name(listing);
    while (!g_str_has_suffix(name, ".part")) {
        name = g_dir_read_name(listing);
    }
    g_autofree char *part = g_build_filename(folder, name, NULL);
    size_t length;
    g_autofree char *bytes = g_bytes_unref_to_data(contents(part), &length);
    bytes[offset] ^= 1;
    put_contents(part, bytes, length);
}

START_TEST(test_a_failed_save_keeps_the_old_file_and_resumes)
{
    g_autoptr(GsRules) rules = test_rules("connect4", "cols=4 rows=4");
    uint64_t all_nodes = nodes_to_save(rules, other);
    g_autoptr(GBytes) whole = contents(other);
    save("connect4", "cols=4 rows=4", (GsOptions){.flags = GS_OPTION_WEAK}, path);
    g_autoptr(GBytes) old = contents(path);
    save_on_a_small_disk(rules, (GsOptions){.save_path = path}, g_bytes_get_size(whole) * 9 / 10);
    g_autoptr(GBytes) kept = contents(path);
    ck_assert(g_bytes_equal(kept, old));
    if (_i) {
        spoil_the_unfinished_file(g_bytes_get_size(whole) * 7 / 10);
    }
    ck_assert_uint_lt(nodes_to_save(rules, path), all_nodes);
    assert_same_files();
    ck_assert_int_eq(files_in_folder(), 2);
}
END_TEST

START_TEST(test_other_work_does_not_resume_from_an_unfinished_file)
{
    g_autoptr(GsRules) rules = test_rules("connect4", "cols=4 rows=4");
    save_on_a_small_disk(rules, (GsOptions){.save_path = path, .flags = GS_OPTION_WEAK}, 10000);
    nodes_to_save(rules, path);
    nodes_to_save(rules, other);
    assert_same_files();
    ck_assert_int_eq(files_in_folder(), 3);
}
END_TEST

START_TEST(test_verifying_a_file_keeps_to_its_limits)
{
    save("connect4", "cols=4 rows=4", (GsOptions){.flags = _i ? GS_OPTION_WEAK : 0}, path);
    g_autoptr(GsTable) table = open_table(path, NULL, 0);
    GsOptions options = {.struct_size = sizeof options, .threads = 2, .max_bytes = 40000};
    assert_ok(gs_table_verify(table, &options, &error));
    options.max_nodes = 1000;
    assert_fails(gs_table_verify(table, &options, &error), GS_ERROR_LIMIT, "nodes");
    options.max_bytes = 100;
    assert_fails(gs_table_verify(table, &options, &error), GS_ERROR_MEMORY, "memory");
}
END_TEST

static GsStatus save_open_and_verify(GsTable *solved, uint64_t max_bytes)
{
    GsOptions options = {.struct_size = sizeof options, .threads = 1, .max_bytes = max_bytes};
    GsStatus saved = gs_table_save(solved, other, &options, NULL);
    g_autoptr(GsTable) table = NULL;
    GsStatus opened = gs_table_open(path, gs_table_rules(solved), &options, &table, NULL);
    GsStatus verified = gs_table_verify(table ? table : solved, &options, NULL);
    GsStatus statuses[] = {saved, opened, verified};
    for (size_t i = 0; i < G_N_ELEMENTS(statuses); i++) {
        ck_assert(statuses[i] == GS_OK || statuses[i] == GS_ERROR_MEMORY);
    }
    return saved | opened | verified;
}

START_TEST(test_any_budget_gives_success_or_a_clean_failure)
{
    g_autoptr(GsRules) rules = graph_rules(2, 200, LOOPY | (_i ? GRAPH_CODES : 0));
    g_autoptr(GsTable) solved =
        table_of(rules, (GsOptions){.flags = GS_OPTION_WEAK, .save_path = path});
    uint64_t max_bytes = 1;
    while (save_open_and_verify(solved, max_bytes) != GS_OK) {
        max_bytes += 64;
    }
    ck_assert_uint_gt(max_bytes, 1);
    assert_same_files();
    ck_assert_int_eq(files_in_folder(), 2);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("saved");
    TCase *tests = test_case(suite, "saved");
    tcase_add_checked_fixture(tests, make_folder, remove_folder);
    tcase_add_loop_test(tests, test_an_opened_table_agrees_with_the_reference, 0, 16);
    tcase_add_loop_test(tests, test_threads_share_a_table_whose_cache_is_small, 0, 2);
    tcase_add_loop_test(tests, test_the_bytes_depend_on_neither_threads_nor_the_way_of_saving, 0,
                        2);
    tcase_add_test(tests, test_tiers_beyond_the_budget_go_to_disk);
    tcase_add_loop_test(tests, test_a_failed_save_keeps_the_old_file_and_resumes, 0, 2);
    tcase_add_test(tests, test_other_work_does_not_resume_from_an_unfinished_file);
    tcase_add_loop_test(tests, test_verifying_a_file_keeps_to_its_limits, 0, 2);
    tcase_add_loop_test(tests, test_any_budget_gives_success_or_a_clean_failure, 0, 2);
    return suite;
}
