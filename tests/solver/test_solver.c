/* The solver handle: the choice of method, limits, cancelling and tables. */
#include "support/heap.h"
#include "support/support.h"

static GsSolver *open_solver(const char *game, const char *params, GsOptions options)
{
    GsRules *rules = test_rules(game, params);
    GsSolver *solver = test_solver(rules, options);
    gs_rules_free(rules);
    return solver;
}

static const struct {
    const char *game, *params, *reason;
    GsMethod method;
    GsValue value;
} choices[] = {
    {"pebbles", "n=15", "small", GS_METHOD_RETRO, GS_VALUE_WIN},
    {"war", NULL, "cycles", GS_METHOD_RETRO, GS_VALUE_WIN},
    {"dice", NULL, "dice", GS_METHOD_CHANCE, GS_VALUE_CHANCE},
    {"dots", "rows=1 cols=2", "scored", GS_METHOD_SEARCH, GS_VALUE_TIE},
    {"nim", "heaps=3,4,5", "small", GS_METHOD_RETRO, GS_VALUE_WIN},
    {"nim", "heaps=1000000,1000000", "impartial", GS_METHOD_GRUNDY, GS_VALUE_LOSS},
    {"connect4", "cols=6 rows=4", "not small", GS_METHOD_SEARCH, GS_VALUE_LOSS},
};

START_TEST(test_auto_says_what_it_chose_and_why)
{
    GsSolver *solver = open_solver(choices[_i].game, choices[_i].params, (GsOptions){0});
    GsResult result = test_solve(solver, NULL);
    GsStats stats = {.struct_size = sizeof stats};
    gs_solver_stats(solver, &stats);
    ck_assert_int_eq(result.value, choices[_i].value);
    ck_assert_int_eq(result.method, choices[_i].method);
    ck_assert_int_eq(stats.method, choices[_i].method);
    ck_assert_msg(strstr(stats.reason, choices[_i].reason), "%s", stats.reason);
    gs_solver_free(solver);
}

START_TEST(test_heaps_that_are_too_large_to_list_get_no_trial)
{
    const char *games[][2] = {{"nim", "heaps=118,341,82"}, {"subtraction", "n=1000000001"}};
    GsSolver *solver = open_solver(games[_i][0], games[_i][1], (GsOptions){0});
    ck_assert_int_eq(test_solve(solver, NULL).value, GS_VALUE_WIN);
    GsStats stats = {.struct_size = sizeof stats};
    gs_solver_stats(solver, &stats);
    ck_assert_uint_lt(stats.peak_bytes, 1 << 20);
    gs_solver_free(solver);
}

START_TEST(test_tictactoe_has_its_published_counts)
{
    GsSolver *solver = open_solver("tictactoe", NULL, (GsOptions){0});
    GsResult result = test_solve(solver, NULL);
    GsStats stats = {.struct_size = sizeof stats};
    gs_solver_stats(solver, &stats);
    ck_assert(result.value == GS_VALUE_TIE && result.distance == 9);
    ck_assert_uint_eq(stats.positions, 5478);
    ck_assert(stats.wins == 2836 && stats.losses == 1574 && stats.ties == 1068 && stats.draws == 0);
    gs_solver_free(solver);
}

START_TEST(test_a_limit_gives_unknown_and_the_solver_goes_on)
{
    GsMethod methods[] = {GS_METHOD_AUTO, GS_METHOD_RETRO, GS_METHOD_SEARCH};
    GsOptions options = {.method = methods[_i], .max_nodes = 100};
    GsSolver *solver = open_solver("connect4", "cols=4 rows=5", options);
    GsResult result = {.struct_size = sizeof result};
    assert_fails(gs_solver_solve(solver, NULL, &result, &error), GS_ERROR_LIMIT, "100 nodes; try");
    ck_assert_int_eq(result.value, GS_VALUE_UNKNOWN);
    gs_solver_set_limits(solver, 0, 0);
    ck_assert_int_eq(test_solve(solver, NULL).value, GS_VALUE_TIE);
    gs_solver_free(solver);
}

static void *cancel_soon(void *cancel)
{
    g_usleep(20000);
    gs_cancel_request(cancel);
    return NULL;
}

START_TEST(test_another_thread_can_cancel_endless_work)
{
    GsCancel *cancel = gs_cancel_new();
    GsOptions options = {.method = _i, .cancel = cancel};
    GsSolver *solver = open_solver("connect4", "cols=8 rows=7", options);
    GThread *thread = g_thread_new(NULL, cancel_soon, cancel);
    GsResult result = {.struct_size = sizeof result};
    assert_fails(gs_solver_solve(solver, NULL, &result, &error), GS_ERROR_CANCELLED, "cancelled");
    g_thread_join(thread);
    gs_cancel_free(cancel);
    ck_assert_int_eq(result.value, GS_VALUE_UNKNOWN);
    gs_solver_free(solver);
}

START_TEST(test_a_game_with_cycles_that_does_not_fit_reports_the_memory)
{
    GsSolver *solver = open_solver("rooks", "rows=26 cols=26", (GsOptions){.max_bytes = 200000});
    GsResult result = {.struct_size = sizeof result};
    assert_fails(gs_solver_solve(solver, NULL, &result, &error), GS_ERROR_MEMORY, "; try");
    ck_assert_int_eq(result.value, GS_VALUE_UNKNOWN);
    gs_solver_free(solver);
}

START_TEST(test_a_table_answers_within_its_scope_only)
{
    static const GsGame game = {HEAP_GAME("heap")};
    GsRules *rules = NULL;
    assert_ok(gs_rules_new(&game, NULL, NULL, &rules, &error));
    GsSolver *solver = test_solver(rules, (GsOptions){0});
    GsTable *table = NULL;
    assert_ok(gs_solver_table(solver, NULL, &table, &error));
    gs_solver_free(solver);

    solver = test_solver(rules, (GsOptions){.table = table});
    GsResult result = test_solve(solver, &(uint32_t){9});
    ck_assert(result.method == GS_METHOD_TABLE && result.value == GS_VALUE_LOSS);
    result = test_solve(solver, &(uint32_t){11});
    ck_assert(result.method != GS_METHOD_TABLE && result.value == GS_VALUE_WIN);
    gs_solver_free(solver);

    solver = test_solver(rules, (GsOptions){.table = table, .method = GS_METHOD_TABLE});
    assert_fails(gs_solver_solve(solver, &(uint32_t){11}, &result, &error), GS_ERROR_NOT_STORED,
                 "table");
    gs_solver_free(solver);
    gs_rules_free(rules);

    rules = test_rules("tictactoe", NULL);
    GsOptions options = {.struct_size = sizeof options, .table = table};
    assert_fails(gs_solver_new(rules, &options, &solver, &error), GS_ERROR_INPUT, "heap");
    gs_table_free(table);
    gs_rules_free(rules);
}

START_TEST(test_options_that_do_not_suit_are_refused)
{
    GsRules *rules = test_rules("tictactoe", NULL);
    GsSolver *solver = NULL;
    GsOptions options = {.struct_size = sizeof options, .method = GS_METHOD_GRUNDY};
    assert_fails(gs_solver_new(rules, &options, &solver, &error), GS_ERROR_UNSUPPORTED,
                 "impartial");
    options.method = 99;
    assert_fails(gs_solver_new(rules, &options, &solver, &error), GS_ERROR_INPUT, "99");
    options.method = GS_METHOD_SEARCH;
    options.save_path = "unused";
    assert_fails(gs_solver_new(rules, &options, &solver, &error), GS_ERROR_INPUT, "only the retro");
    ck_assert_ptr_null(solver);
    gs_rules_free(rules);
}

START_TEST(test_an_older_result_struct_is_not_overrun)
{
    GsSolver *solver = open_solver("pebbles", NULL, (GsOptions){0});
    GsResult result = {.struct_size = offsetof(GsResult, score), .score = 77};
    assert_ok(gs_solver_solve(solver, NULL, &result, &error));
    ck_assert(result.distance == 8 && result.score == 77);
    result.struct_size = 0;
    assert_fails(gs_solver_solve(solver, NULL, &result, &error), GS_ERROR_INPUT, "struct_size");
    gs_solver_free(solver);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("solver");
    TCase *tests = test_case(suite, "solver");
    tcase_add_loop_test(tests, test_auto_says_what_it_chose_and_why, 0, G_N_ELEMENTS(choices));
    tcase_add_loop_test(tests, test_heaps_that_are_too_large_to_list_get_no_trial, 0, 2);
    tcase_add_test(tests, test_tictactoe_has_its_published_counts);
    tcase_add_loop_test(tests, test_a_limit_gives_unknown_and_the_solver_goes_on, 0, 3);
    tcase_add_loop_test(tests, test_another_thread_can_cancel_endless_work, GS_METHOD_AUTO,
                        GS_METHOD_SEARCH + 1);
    tcase_add_test(tests, test_a_game_with_cycles_that_does_not_fit_reports_the_memory);
    tcase_add_test(tests, test_a_table_answers_within_its_scope_only);
    tcase_add_test(tests, test_options_that_do_not_suit_are_refused);
    tcase_add_test(tests, test_an_older_result_struct_is_not_overrun);
    return suite;
}
