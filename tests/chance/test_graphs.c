/* The chance solver against independent methods, on seeded random games. */
#include "chance/lottery.h"
#include "chance/suite.h"
#include "solvers/chance/chance.h"
#include "support/graph.h"
#include "support/reference.h"

#include <math.h>

static const long double reference_error = 1e-15L;

/* Asks the engine itself, to get the one move that it would always play. */
static Plan solve_lottery(Lottery *lottery, GsResult *results)
{
    GsRules *rules = lottery_rules(lottery);
    GsRun run;
    assert_ok(gs_run_init(&run, NULL, &error));
    gs_run_begin(&run);
    GsEngine *engine = gs_chance_new(rules, &run);
    Plan plan = {0};
    for (uint64_t node = 0; node < (uint64_t)lottery->count; node++) {
        GsMoves moves = {0};
        engine->solve(engine, &node, &results[node]);
        engine->best_moves(engine, &node, &results[node], 1, &moves);
        const Stop *stop = &lottery->stops[node];
        ck_assert_uint_eq(moves.count, stop->outcome == GS_PLAYING && stop->count > 0);
        plan.moves[node] = moves.count ? (int)moves.items[0] : 0;
        gs_block_free(moves.items);
    }
    assert_ok(gs_run_end(&run, &error));
    engine->free(engine);
    gs_run_clear(&run);
    gs_rules_free(rules);
    return plan;
}

static void check_lottery(uint32_t seed)
{
    Lottery lottery = lottery_random(seed);
    GsResult results[LOTTERY_NODES];
    long double values[LOTTERY_NODES];
    long double guaranteed[LOTTERY_NODES];
    Plan plan = solve_lottery(&lottery, results);
    Chances chances = lottery_play(&lottery, &plan, &plan);
    lottery_values(&lottery, values);
    lottery_guarantee(&lottery, &plan, guaranteed);
    for (int node = 0; node < lottery.count; node++) {
        const GsResult *result = &results[node];
        long double error = result->probability_error + reference_error;
        long double margin = (long double)result->win_probability - result->loss_probability;
        if (error > 1e-10L || fabsl(margin - values[node]) > 2 * error ||
            guaranteed[node] < values[node] - 4 * error ||
            fabsl(result->win_probability - chances.wins[node]) > error ||
            fabsl(result->loss_probability - chances.losses[node]) > error) {
            ck_abort_msg("seed %u, node %d: %g and %g within %Lg; the value is %Lg; its moves "
                         "make sure of %Lg, and give %Lg and %Lg",
                         seed, node, result->win_probability, result->loss_probability, error,
                         values[node], guaranteed[node], chances.wins[node], chances.losses[node]);
        }
    }
}

START_TEST(test_random_lotteries_agree_with_trying_every_strategy)
{
    for (uint32_t seed = 0; seed < 1500; seed++) {
        check_lottery(seed);
    }
}
END_TEST

/* A plan in which each move comes from a new solver: its seeded choice, or else any best move. */
static Plan plan_move_by_move(Lottery *lottery, uint64_t seed, bool any_best, GsResult *results)
{
    GsRules *rules = lottery_rules(lottery);
    Plan plan = {0};
    for (uint64_t node = 0; node < (uint64_t)lottery->count; node++) {
        GsSolver *solver =
            test_solver(rules, (GsOptions){.method = GS_METHOD_CHANCE, .seed = seed, .threads = 1});
        results[node] = test_solve(solver, &node);
        bool chooses = lottery->stops[node].outcome == GS_PLAYING && lottery->stops[node].count > 0;
        GsMove move = 0;
        if (chooses && any_best) {
            GsAnalysis *analysis = NULL;
            uint64_t count = 0;
            assert_ok(gs_solver_analyze(solver, &node, GS_ANALYZE_BEST, &analysis, &error));
            const GsMove *best = gs_analysis_best(analysis, &count);
            move = best[(seed + node) % count];
            gs_analysis_free(analysis);
        } else if (chooses) {
            assert_ok(gs_solver_best_move(solver, &node, &move, NULL, &error));
        }
        plan.moves[node] = (int)move;
        gs_solver_free(solver);
    }
    gs_rules_free(rules);
    return plan;
}

START_TEST(test_seeded_moves_and_any_best_moves_get_the_margin)
{
    bool any_best = _i;
    for (uint32_t seed = 0; seed < 1500; seed++) {
        Lottery lottery = lottery_random(seed);
        GsResult results[LOTTERY_NODES];
        long double guaranteed[LOTTERY_NODES];
        Plan plan = plan_move_by_move(&lottery, seed % 4, any_best, results);
        Chances chances = lottery_play(&lottery, &plan, &plan);
        lottery_guarantee(&lottery, &plan, guaranteed);
        for (int node = 0; node < lottery.count; node++) {
            double win = results[node].win_probability;
            if (guaranteed[node] < win - results[node].loss_probability - 1e-9 ||
                (!any_best && fabsl(chances.wins[node] - win) > 1e-9)) {
                ck_abort_msg("seed %u, node %d: a win is promised with %g, but the moves win with "
                             "%Lg, and make sure of a margin of %Lg",
                             seed, node, win, chances.wins[node], guaranteed[node]);
            }
        }
    }
}
END_TEST

START_TEST(test_many_more_random_lotteries_agree)
{
    for (uint32_t seed = 1500; seed < 60000; seed++) {
        check_lottery(seed);
    }
}
END_TEST

START_TEST(test_a_game_without_dice_has_sure_results)
{
    GsRules *rules = graph_rules(_i, 400, GRAPH_CYCLES | GRAPH_TIES | GRAPH_EXTRA_TURNS);
    Reference *reference = reference_new(rules, NULL);
    GsSolver *solver = test_solver(rules, (GsOptions){.method = GS_METHOD_CHANCE});
    for (size_t i = 0; i < reference_count(reference); i++) {
        GsValue value = reference_result(reference, i).value;
        GsResult result = test_solve(solver, reference_position(reference, i));
        if (result.win_probability != (value == GS_VALUE_WIN) ||
            result.loss_probability != (value == GS_VALUE_LOSS) || result.probability_error != 0) {
            ck_abort_msg("seed %d, position %zu is a %s, but has %g and %g", _i, i,
                         gs_value_name(value), result.win_probability, result.loss_probability);
        }
    }
    gs_solver_free(solver);
    reference_free(reference);
    gs_rules_free(rules);
}
END_TEST

void add_graph_tests(Suite *suite)
{
    TCase *tests = test_case(suite, "graphs");
    tcase_add_test(tests, test_random_lotteries_agree_with_trying_every_strategy);
    tcase_add_loop_test(tests, test_seeded_moves_and_any_best_moves_get_the_margin, 0, 2);
    tcase_add_loop_test(tests, test_a_game_without_dice_has_sure_results, 0, 25);
    tcase_add_test(test_case(suite, "long"), test_many_more_random_lotteries_agree);
}
