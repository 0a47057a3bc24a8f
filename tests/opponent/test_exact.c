/* gs_solver_best_move() where the game can be solved: perfect play, seeds, levels and traps. */
#include "known.h"
#include "match.h"

static uint64_t list_moves(const Graph *graph, uint32_t node, GsMove moves[NODES])
{
    uint64_t total;
    assert_ok(gs_position_moves(graph->rules, &node, 0, moves, NODES, &total, &error));
    ck_assert_uint_le(total, NODES);
    return total;
}

START_TEST(test_every_choice_keeps_the_value_and_the_distance)
{
    for (uint32_t seed = 0; seed < 12; seed++) {
        Graph graph = graph_new(seed, traits[_i]);
        GsSolver *solver = test_solver(graph.rules, (GsOptions){.seed = seed, .threads = 1});
        for (uint32_t node = 0; node < NODES; node++) {
            if (!graph.playing[node]) {
                continue;
            }
            GsMove move;
            GsResult result = {.struct_size = sizeof result};
            assert_ok(gs_solver_best_move(solver, &node, &move, &result, &error));
            const GsResult *right = &graph.results[node];
            ck_assert_int_eq(stake(&result), stake(right));
            uint32_t child = node;
            GsTurn turn;
            ck_assert_msg(keeps(&graph, &child, move, &turn), "seed %u, node %u", seed, node);
            if (stake(right) != 0 && right->has & GS_HAS_DISTANCE) {
                ck_assert_uint_eq(graph.results[child].distance + 1, right->distance);
            }
        }
        gs_solver_free(solver);
        gs_rules_free(graph.rules);
    }
}
END_TEST

static bool choose(const GsStrategyTurn *turn, GsMove *move, void *solver)
{
    return gs_solver_best_move(solver, turn->position, move, NULL, NULL) == GS_OK;
}

START_TEST(test_a_weak_win_among_cycles_gets_won_against_every_reply)
{
    int wins = 0;
    for (uint32_t seed = 0; seed < 20; seed++) {
        Graph graph = graph_new(seed, GRAPH_CYCLES | GRAPH_EXTRA_TURNS);
        GsOptions options = {.method = _i == 0 ? GS_METHOD_SEARCH : GS_METHOD_AUTO,
                             .flags = GS_OPTION_WEAK,
                             .threads = 1,
                             .seed = seed};
        GsSolver *solver = test_solver(graph.rules, options);
        test_solve(solver, NULL); /* so that it holds results without distances */
        if (_i == 2) {
            assert_ok(gs_solver_table(solver, NULL, &options.table, &error));
            gs_solver_free(solver);
            solver = test_solver(graph.rules, options);
            gs_table_free(options.table);
        }
        GsStrategy strategy = {.struct_size = sizeof strategy, .choose = choose, .data = solver};
        for (uint32_t node = 0; node < NODES; node++) {
            if (graph.results[node].value == GS_VALUE_WIN) {
                GsStrategyReport *report;
                assert_ok(gs_strategy_check(graph.rules, &node, &strategy, NULL, &report, &error));
                ck_assert_msg(gs_strategy_report_verdict(report) == GS_VERDICT_WINS,
                              "seed %u, node %u", seed, node);
                gs_strategy_report_free(report);
                wins++;
            }
        }
        gs_solver_free(solver);
        gs_rules_free(graph.rules);
    }
    ck_assert_int_gt(wins, 100);
}
END_TEST

/* How many replies to a move are mistakes; -1 if the move is one itself. */
static int count_traps(const Graph *graph, uint32_t node, GsMove move)
{
    GsTurn turn;
    if (!keeps(graph, &node, move, &turn)) {
        return -1;
    }
    GsMove replies[NODES];
    uint64_t count = turn == GS_TURN_PASSES ? list_moves(graph, node, replies) : 0;
    int traps = 0;
    for (uint64_t i = 0; i < count; i++) {
        uint32_t child = node;
        traps += !keeps(graph, &child, replies[i], &turn);
    }
    return traps;
}

START_TEST(test_a_tricky_move_is_sound_and_leaves_most_ways_to_go_wrong)
{
    int traps = 0;
    for (uint32_t seed = 0; seed < 12; seed++) {
        Graph graph = graph_new(seed, traits[_i]);
        GsSolver *solver = test_solver(
            graph.rules, (GsOptions){.flags = GS_OPTION_TRICKY, .threads = 1, .seed = seed});
        for (uint32_t node = 0; node < NODES; node++) {
            /* Where play can go round, a tie must also be brought nearer, as a win must. */
            GsValue value = graph.results[node].value;
            if (!graph.playing[node] || value == GS_VALUE_WIN ||
                (value == GS_VALUE_TIE && traits[_i] & GRAPH_CYCLES)) {
                continue;
            }
            GsMove moves[NODES];
            int most = 0;
            for (uint64_t i = list_moves(&graph, node, moves); i-- > 0;) {
                most = MAX(most, count_traps(&graph, node, moves[i]));
            }
            GsMove move;
            assert_ok(gs_solver_best_move(solver, &node, &move, NULL, &error));
            ck_assert_int_eq(count_traps(&graph, node, move), most);
            traps += most;
        }
        gs_solver_free(solver);
        gs_rules_free(graph.rules);
    }
    ck_assert_int_gt(traps, 0);
}
END_TEST

START_TEST(test_a_tricky_opening_of_tictactoe_is_a_corner)
{
    /* Seven replies to a corner lose; four to the centre or an edge do. */
    GsRules *rules = test_rules("tictactoe", NULL);
    char *name = match_choice(rules, (GsOptions){.flags = GS_OPTION_TRICKY, .seed = _i}, "", NULL);
    ck_assert_ptr_nonnull(strstr("1379", name));
    gs_free(name);
    gs_rules_free(rules);
}
END_TEST

START_TEST(test_seeds_reach_every_equal_move_and_repeat)
{
    /* Only the corners hold against the centre. */
    GsRules *rules = test_rules("tictactoe", NULL);
    unsigned seen = 0;
    for (uint64_t seed = 0; seed < 30; seed++) {
        char *name = match_choice(rules, (GsOptions){.seed = seed, .threads = 1}, "5", NULL);
        char *again = match_choice(rules, (GsOptions){.seed = seed, .threads = 2}, "5", NULL);
        ck_assert_str_eq(name, again);
        ck_assert(seed != 0 || name[0] == '1');
        seen |= 1U << (name[0] - '0');
        gs_free(name);
        gs_free(again);
    }
    ck_assert_uint_eq(seen, 1U << 1 | 1U << 3 | 1U << 7 | 1U << 9);
    gs_rules_free(rules);
}
END_TEST

START_TEST(test_higher_levels_do_better)
{
    GsRules *rules = test_rules("tictactoe", NULL);
    Tally tallies[3];
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t levels[] = {1, 4, 10};
        tallies[i] =
            match_play(rules, (GsOptions){.method = GS_METHOD_SEARCH, .level = levels[i]}, 200);
    }
    ck_assert_int_gt(tallies[0].losses, tallies[1].losses);
    ck_assert_int_gt(tallies[1].losses, 0);
    ck_assert_int_eq(tallies[2].losses, 0);
    gs_rules_free(rules);
}
END_TEST

START_TEST(test_even_the_lowest_level_takes_a_win_in_one)
{
    GsRules *rules = test_rules("tictactoe", NULL);
    char *name = match_choice(rules, (GsOptions){.level = 1, .seed = _i}, "1 4 2 5", NULL);
    ck_assert_str_eq(name, "3");
    gs_free(name);
    gs_rules_free(rules);
}
END_TEST

START_TEST(test_a_finished_game_has_no_move)
{
    GsRules *rules = test_rules("tictactoe", NULL);
    GsSolver *solver = test_solver(rules, (GsOptions){0});
    g_autofree void *position = test_position(rules, NULL, "1 4 2 5 3");
    GsMove move;
    assert_fails(gs_solver_best_move(solver, position, &move, NULL, &error), GS_ERROR_INPUT,
                 "the game is over");
    assert_fails(gs_solver_best_move(solver, NULL, &move, &(GsResult){0}, &error), GS_ERROR_INPUT,
                 "struct_size");
    gs_solver_free(solver);
    gs_rules_free(rules);
}
END_TEST

void add_exact_tests(Suite *suite)
{
    TCase *tests = test_case(suite, "exact");
    tcase_add_loop_test(tests, test_every_choice_keeps_the_value_and_the_distance, 0, KINDS);
    tcase_add_loop_test(tests, test_a_weak_win_among_cycles_gets_won_against_every_reply, 0, 3);
    tcase_add_loop_test(tests, test_a_tricky_move_is_sound_and_leaves_most_ways_to_go_wrong, 0,
                        KINDS);
    tcase_add_loop_test(tests, test_a_tricky_opening_of_tictactoe_is_a_corner, 0, 4);
    tcase_add_test(tests, test_seeds_reach_every_equal_move_and_repeat);
    tcase_add_test(tests, test_higher_levels_do_better);
    tcase_add_loop_test(tests, test_even_the_lowest_level_takes_a_win_in_one, 0, 8);
    tcase_add_test(tests, test_a_finished_game_has_no_move);
}
