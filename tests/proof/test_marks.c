/* The plain rules of mnk, cube and hex, against published counts and independent geometry. */
#include "support/support.h"

#include <gamesolve/kit/marks.h>

enum { PLAYER_X, PLAYER_O };

static const struct {
    const char *game, *params;
    uint64_t positions, wins, losses, ties;
    GsValue value;
    uint64_t distance;
} censuses[] = {
    {"mnk", "", 5478, 2836, 1574, 1068, GS_VALUE_TIE, 9},
    {"mnk", "rows=4 cols=3", 111973, 64738, 44175, 3060, GS_VALUE_WIN, 7},
    {"cube", "side=3 dims=2", 5478, 2836, 1574, 1068, GS_VALUE_TIE, 9},
    {"cube", "side=2 dims=3", 233, 57, 176, 0, GS_VALUE_WIN, 3},
    {"hex", "size=2", 32, 19, 13, 0, GS_VALUE_WIN, 3},
    {"hex", "size=3", 5514, 3401, 2113, 0, GS_VALUE_WIN, 5},
    {"mnk", "rows=8 cols=8 k=1", 65, 1, 64, 0, GS_VALUE_WIN, 1},
    {"hex", "size=1", 2, 1, 1, 0, GS_VALUE_WIN, 1},
    /* The rest are long. */
    {"mnk", "rows=4 cols=4 k=3", 6036001, 3199406, 2835273, 1322, GS_VALUE_WIN, 5},
    {"mnk", "rows=4 cols=4 k=4", 9722011, 2730266, 960556, 6031189, GS_VALUE_TIE, 16},
    {"hex", "size=4", 9386235, 5896679, 3489556, 0, GS_VALUE_WIN, 9},
};
enum { QUICK_CENSUSES = 8 };

static GsStats take_census(GsRules *rules, uint32_t flags, GsResult *result)
{
    GsSolver *solver = test_solver(rules, (GsOptions){.method = GS_METHOD_RETRO, .flags = flags});
    *result = test_solve(solver, NULL);
    GsStats stats = {.struct_size = sizeof stats};
    gs_solver_stats(solver, &stats);
    gs_solver_free(solver);
    return stats;
}

START_TEST(test_counts_are_the_published_ones)
{
    GsRules *rules = test_rules(censuses[_i].game, censuses[_i].params);
    GsResult result;
    GsStats stats = take_census(rules, GS_OPTION_NO_SYMMETRY, &result);
    ck_assert_uint_eq(stats.positions, censuses[_i].positions);
    ck_assert_uint_eq(stats.wins, censuses[_i].wins);
    ck_assert_uint_eq(stats.losses, censuses[_i].losses);
    ck_assert_uint_eq(stats.ties, censuses[_i].ties);
    ck_assert_int_eq(result.value, censuses[_i].value);
    ck_assert_uint_eq(result.distance, censuses[_i].distance);
    gs_rules_free(rules);
}
END_TEST

START_TEST(test_tic_tac_toe_has_765_classes)
{
    GsRules *rules = _i ? test_rules("cube", "side=3 dims=2") : test_rules("mnk", NULL);
    GsResult result;
    ck_assert_uint_eq(take_census(rules, 0, &result).positions, 765);
    gs_rules_free(rules);
}
END_TEST

static bool is_lost(GsRules *rules, const void *position)
{
    GsOutcome outcome = 0;
    gs_position_status(rules, position, &outcome, NULL, NULL);
    return outcome == GS_LOSS;
}

/* Whether these cells win for a player. A spare mark makes it the other's turn. */
static bool wins_with(GsRules *rules, const bool *cells, int count, int player)
{
    uint64_t position[GS_MARKS_MOST_WORDS] = {0};
    int marks = 0;
    int spare = 0;
    for (int cell = 0; cell < count; cell++) {
        if (cells[cell]) {
            gs_marks_toggle(position, cell, player);
            marks++;
        } else {
            spare = cell;
        }
    }
    if (marks == 0 || marks == count) {
        return marks > 0;
    }
    if (marks % 2 == player) {
        gs_marks_toggle(position, spare, !player);
    }
    return is_lost(rules, position);
}

START_TEST(test_a_cube_has_as_many_lines_as_the_formula_says)
{
    static const int cubes[][4] = {
        {3, 3, 27, 49}, {3, 4, 81, 272}, {4, 3, 64, 76}, {4, 4, 256, 520}};
    int side = cubes[_i][0];
    int count = cubes[_i][2];
    g_autofree char *params = g_strdup_printf("side=%d dims=%d", side, cubes[_i][1]);
    GsRules *rules = test_rules("cube", params);
    /* The cells of a line are evenly spaced in reading order. */
    int lines = 0;
    for (int first = 0; first < count; first++) {
        for (int step = 1; first + step * (side - 1) < count; step++) {
            bool cells[GS_MARKS_MOST_CELLS] = {false};
            for (int i = 0; i < side; i++) {
                cells[first + i * step] = true;
            }
            lines += wins_with(rules, cells, count, PLAYER_X);
        }
    }
    ck_assert_int_eq(lines, cubes[_i][3]);
    gs_rules_free(rules);
}
END_TEST

START_TEST(test_qubic_corners_and_centres_are_alike)
{
    GsRules *rules = test_rules("cube", NULL);
    uint64_t first[2] = {0};
    int like_first = 0;
    for (int cell = 0; cell < 64; cell++) {
        uint64_t position[2] = {0};
        gs_marks_toggle(position, cell, PLAYER_X);
        assert_ok(gs_position_canonical(rules, position, &error));
        if (cell == 0) {
            memcpy(first, position, sizeof first);
        }
        like_first += memcmp(first, position, sizeof first) == 0;
    }
    ck_assert_int_eq(like_first, 16); /* the cells that lie on seven lines */
    gs_rules_free(rules);
}
END_TEST

START_TEST(test_a_full_hex_board_has_exactly_one_winner)
{
    int size = _i < 5 ? _i : 11;
    int count = size * size;
    g_autofree char *params = g_strdup_printf("size=%d", size);
    GsRules *rules = test_rules("hex", params);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int faults = 0;
    for (int board = 0; board < (size < 5 ? 1 << count : 3000); board++) {
        bool cells[2][GS_MARKS_MOST_CELLS];
        for (int cell = 0; cell < count; cell++) {
            cells[PLAYER_X][cell] = size < 5 ? board >> cell & 1 : g_rand_boolean(random);
            cells[PLAYER_O][cell] = !cells[PLAYER_X][cell];
        }
        faults += wins_with(rules, cells[PLAYER_X], count, PLAYER_X) ==
                  wins_with(rules, cells[PLAYER_O], count, PLAYER_O);
    }
    ck_assert_int_eq(faults, 0);
    gs_rules_free(rules);
}
END_TEST

START_TEST(test_the_game_checker_passes)
{
    static const char *const games[][2] = {
        {"mnk", "rows=1 cols=64 k=2"},
        {"mnk", "rows=8 cols=2 k=3"},
        {"mnk", "rows=2 cols=2 k=5"},
        {"mnk", "rows=6 cols=6 k=4"},
        {"cube", "side=1 dims=4"},
        {"cube", "side=5 dims=1"},
        {"cube", "side=2 dims=6"},
        {"cube", "side=5 dims=2"},
        {"cube", "side=4 dims=3"},
        {"hex", "size=4"},
        {"hex", "size=13"},
    };
    GsRules *rules = test_rules(games[_i][0], games[_i][1]);
    GsOptions options = {.struct_size = sizeof options, .max_nodes = 150};
    GsCheckReport *report = NULL;
    assert_ok(gs_game_check(rules, &options, &report, &error));
    ck_assert_pstr_eq(gs_check_report_fault(report), NULL);
    gs_check_report_free(report);
    gs_rules_free(rules);
}
END_TEST

START_TEST(test_a_position_is_its_rows_or_its_moves)
{
    static const char *const spellings[] = {"x../.o./..X", "X.. .O. ..X", "A1, b2, c3", "1 5 9"};
    GsRules *rules = test_rules("mnk", NULL);
    g_autofree void *position = test_position(rules, spellings[_i], NULL);
    char *text = NULL;
    assert_ok(gs_position_format(rules, position, &text, &error));
    ck_assert_str_eq(text, "X../.O./..X");
    gs_free(text);
    gs_rules_free(rules);
}
END_TEST

START_TEST(test_an_illegal_position_is_refused_with_the_reason)
{
    static const char *const cases[][2] = {
        {"X../...", "ends before row 3"},  {"X.../../...", "row 1 is too long"},
        {"XX./.../...", "2 X and 0 O"},    {"XXX/OOO/...", "after the game was won"},
        {"a1 d1", "'d1' is not a cell"},   {"a1 a1", "played twice"},
        {"a99999999999", "is not a cell"}, {"1 4 2 5 3 6", "over before '6'"},
    };
    GsRules *rules = test_rules("mnk", NULL);
    uint64_t position = 0;
    assert_fails(gs_position_parse(rules, cases[_i][0], &position, &error), GS_ERROR_INPUT,
                 cases[_i][1]);
    gs_rules_free(rules);
}
END_TEST

START_TEST(test_a_board_may_be_too_large)
{
    GsRules *rules = NULL;
    assert_fails(gs_rules_open("cube", "side=512 dims=9", &rules, &error), GS_ERROR_INPUT,
                 "at most 512 cells");
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("marks");
    TCase *tests = test_case(suite, "rules");
    tcase_add_loop_test(tests, test_counts_are_the_published_ones, 0, QUICK_CENSUSES);
    tcase_add_loop_test(tests, test_tic_tac_toe_has_765_classes, 0, 2);
    tcase_add_loop_test(tests, test_a_cube_has_as_many_lines_as_the_formula_says, 0, 4);
    tcase_add_test(tests, test_qubic_corners_and_centres_are_alike);
    tcase_add_loop_test(tests, test_a_full_hex_board_has_exactly_one_winner, 1, 6);
    tcase_add_loop_test(tests, test_the_game_checker_passes, 0, 11);
    tcase_add_loop_test(tests, test_a_position_is_its_rows_or_its_moves, 0, 4);
    tcase_add_loop_test(tests, test_an_illegal_position_is_refused_with_the_reason, 0, 8);
    tcase_add_test(tests, test_a_board_may_be_too_large);
    tcase_add_loop_test(test_case(suite, "long"), test_counts_are_the_published_ones,
                        QUICK_CENSUSES, G_N_ELEMENTS(censuses));
    return suite;
}
