/* The suite of the search, and what its tests share. */
#include "helpers.h"

GsSolver *search_new(GsRules *rules, GsOptions options)
{
    options.method = GS_METHOD_SEARCH;
    return test_solver(rules, options);
}

GsResult search_once(GsRules *rules, GsOptions options, uint64_t *nodes)
{
    GsSolver *solver = search_new(rules, options);
    GsResult result = test_solve(solver, NULL);
    GsStats stats = {.struct_size = sizeof stats};
    gs_solver_stats(solver, &stats);
    if (nodes) {
        *nodes = stats.nodes;
    }
    gs_solver_free(solver);
    return result;
}

void expect_agreement(GsRules *rules, GsOptions options, size_t step)
{
    Reference *reference = reference_new(rules, NULL);
    GsSolver *solver = search_new(rules, options);
    reference_compare(reference, solver, step, options.flags & GS_OPTION_WEAK);
    gs_solver_free(solver);
    reference_free(reference);
}

void expect_result(GsResult got, GsResult wanted)
{
    ck_assert_int_eq(got.value, wanted.value);
    ck_assert_int_eq(got.score, wanted.score);
    if (wanted.value == GS_VALUE_WIN || wanted.value == GS_VALUE_LOSS) {
        ck_assert_uint_eq(got.distance, wanted.distance);
    }
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("search");
    add_agreement_tests(suite);
    add_engine_tests(suite);
    add_shortcut_tests(suite);
    add_limit_tests(suite);
    add_connect4_tests(suite);
    add_dots_tests(suite);
    return suite;
}
