/* Search against the reference solver, on every position of random graphs and small games. */
#include "helpers.h"

enum { SEEDS = 12, NODES = 300 };

static const uint32_t trait_sets[] = {
    0,
    GRAPH_TIES,
    GRAPH_TIES | GRAPH_EXTRA_TURNS,
    GRAPH_IMPARTIAL,
    GRAPH_CYCLES,
    GRAPH_CYCLES | GRAPH_TIES,
    GRAPH_CYCLES | GRAPH_TIES | GRAPH_EXTRA_TURNS,
    GRAPH_SCORED,
    GRAPH_SCORED | GRAPH_EXTRA_TURNS,
};

START_TEST(test_random_graphs_agree_with_the_reference)
{
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        GsRules *rules = graph_rules(seed, NODES, trait_sets[_i]);
        expect_agreement(rules, (GsOptions){0}, 1);
        expect_agreement(rules, (GsOptions){.flags = GS_OPTION_WEAK}, 1);
        gs_rules_free(rules);
    }
}
END_TEST

START_TEST(test_a_tiny_cache_changes_no_answer)
{
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        GsRules *rules = graph_rules(seed, 80, trait_sets[_i]);
        expect_agreement(rules, (GsOptions){.cache_bytes = 512}, 1);
        gs_rules_free(rules);
    }
}
END_TEST

/* A kept solver soon answers from what it has learned, which would hide a fault in the first solve.
 */
START_TEST(test_each_position_is_solved_from_nothing)
{
    GsRules *rules = graph_rules(99, NODES, trait_sets[_i]);
    Reference *reference = reference_new(rules, NULL);
    for (size_t i = 0; i < reference_count(reference); i++) {
        GsSolver *solver = search_new(rules, (GsOptions){0});
        expect_result(test_solve(solver, reference_position(reference, i)),
                      reference_result(reference, i));
        gs_solver_free(solver);
    }
    reference_free(reference);
    gs_rules_free(rules);
}
END_TEST

static GsResult reference_of(const Reference *reference, const uint32_t *node)
{
    size_t index = 0;
    while (memcmp(reference_position(reference, index), node, sizeof *node) != 0) {
        index++;
    }
    return reference_result(reference, index);
}

static int sign_of(GsResult result)
{
    return (result.value == GS_VALUE_WIN) - (result.value == GS_VALUE_LOSS);
}

static bool keeps(GsRules *rules, const Reference *reference, size_t index, GsMove move, bool weak)
{
    uint32_t node = *(const uint32_t *)reference_position(reference, index);
    GsTurn turn = 0;
    int64_t points = 0;
    assert_ok(gs_position_play(rules, &node, move, &turn, &points, &error));
    GsResult own = reference_result(reference, index);
    GsResult child = reference_of(reference, &node);
    int flip = turn == GS_TURN_AGAIN ? 1 : -1;
    if (own.has & GS_HAS_SCORE) {
        int64_t worth = points + flip * child.score;
        return weak ? (worth > 0) - (worth < 0) == sign_of(own) : worth == own.score;
    }
    if (sign_of(own) == 0) {
        return child.value == own.value &&
               (own.value != GS_VALUE_TIE || gs_rules_game(rules)->flags & GS_GAME_ACYCLIC ||
                child.distance + 1 == own.distance);
    }
    /* Where play can go round, even a weak solve must bring a win nearer. */
    bool any_pace = weak && (sign_of(own) < 0 || gs_rules_game(rules)->flags & GS_GAME_ACYCLIC);
    return flip * sign_of(child) == sign_of(own) &&
           (any_pace || child.distance + 1 == own.distance);
}

static void expect_best_moves(GsRules *rules, bool weak)
{
    Reference *reference = reference_new(rules, NULL);
    GsSolver *solver = search_new(rules, (GsOptions){.flags = weak ? GS_OPTION_WEAK : 0});
    for (size_t i = 0; i < reference_count(reference); i++) {
        const void *position = reference_position(reference, i);
        GsAnalysis *analysis = NULL;
        assert_ok(gs_solver_analyze(solver, position, GS_ANALYZE_BEST, &analysis, &error));
        uint64_t count = 0, total = 0, found = 0;
        const GsMove *best = gs_analysis_best(analysis, &count);
        assert_ok(gs_position_moves(rules, position, 0, NULL, 0, &total, &error));
        for (GsMove move = 0; move < total; move++) {
            if (keeps(rules, reference, i, move, weak)) {
                ck_assert_msg(found < count && best[found++] == move, "%s: position %zu",
                              gs_rules_params(rules), i);
            }
        }
        ck_assert_uint_eq(found, count);
        gs_analysis_free(analysis);
    }
    gs_solver_free(solver);
    reference_free(reference);
}

START_TEST(test_best_moves_are_those_that_keep_the_result)
{
    for (uint32_t seed = 0; seed < 4; seed++) {
        GsRules *rules = graph_rules(seed, 120, trait_sets[_i]);
        expect_best_moves(rules, false);
        expect_best_moves(rules, true);
        gs_rules_free(rules);
    }
}
END_TEST

START_TEST(test_a_weak_winning_line_comes_to_its_end)
{
    GsRules *rules = graph_rules(_i, NODES, GRAPH_CYCLES | GRAPH_EXTRA_TURNS);
    Reference *reference = reference_new(rules, NULL);
    GsSolver *solver = search_new(rules, (GsOptions){.flags = GS_OPTION_WEAK});
    for (size_t i = 0; i < reference_count(reference); i++) {
        GsResult wanted = reference_result(reference, i);
        if (wanted.value == GS_VALUE_WIN && wanted.distance > 0) {
            GsAnalysis *analysis = NULL;
            assert_ok(gs_solver_analyze(solver, reference_position(reference, i), GS_ANALYZE_LINE,
                                        &analysis, &error));
            uint64_t length = 0;
            ck_assert(keeps(rules, reference, i, *gs_analysis_line(analysis, &length), false));
            gs_analysis_free(analysis);
        }
    }
    gs_solver_free(solver);
    reference_free(reference);
    gs_rules_free(rules);
}
END_TEST

static const struct {
    const char *name, *params;
} small_games[] = {
    {"tictactoe", ""},
    {"pebbles", ""},
    {"puss", ""},
    {"slide", "size=3 counters=3 diagonal=0 centre=0"},
    {"slide", "size=3 counters=3 diagonal=1 centre=1"},
    {"mnk", "rows=3 cols=3 k=3"},
    {"hex", "size=3"},
};

START_TEST(test_small_games_agree_with_the_reference)
{
    GsRules *rules = test_rules(small_games[_i].name, small_games[_i].params);
    expect_agreement(rules, (GsOptions){0}, 1);
    expect_agreement(rules, (GsOptions){.flags = GS_OPTION_WEAK | GS_OPTION_NO_SYMMETRY}, 1);
    gs_rules_free(rules);
}
END_TEST

void add_agreement_tests(Suite *suite)
{
    TCase *tests = test_case(suite, "agreement");
    int kinds = G_N_ELEMENTS(trait_sets);
    tcase_add_loop_test(tests, test_random_graphs_agree_with_the_reference, 0, kinds);
    tcase_add_loop_test(tests, test_a_tiny_cache_changes_no_answer, 0, kinds);
    tcase_add_loop_test(tests, test_each_position_is_solved_from_nothing, 0, kinds);
    tcase_add_loop_test(tests, test_best_moves_are_those_that_keep_the_result, 0, kinds);
    tcase_add_loop_test(tests, test_a_weak_winning_line_comes_to_its_end, 0, 4);
    tcase_add_loop_test(tests, test_small_games_agree_with_the_reference, 0,
                        G_N_ELEMENTS(small_games));
}
