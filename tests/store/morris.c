/* Morris: its rules on sketched positions, and the published counts and values. */
#include "tables.h"

#include "support/reference.h"

static uint64_t count_moves(GsRules *rules, const char *text)
{
    g_autofree void *position = test_position(rules, text, NULL);
    uint64_t total;
    assert_ok(gs_position_moves(rules, position, 0, NULL, 0, &total, &error));
    return total;
}

static bool can_play(GsRules *rules, const char *text, const char *name)
{
    g_autofree void *position = test_position(rules, text, NULL);
    GsMove move;
    return gs_move_parse(rules, position, name, &move, NULL) == GS_OK;
}

START_TEST(test_a_mill_takes_one_man_and_spares_mills_while_it_can)
{
    g_autoptr(GsRules) rules = test_rules("morris", NULL);
    /* g7 closes the top row; O has the mill b6 d6 f6, and a loose man on a1. */
    const char *loose = "XX./OOO/X../....../..X/.../O.. X 5 5";
    ck_assert(can_play(rules, loose, "g7xa1"));
    ck_assert(!can_play(rules, loose, "g7xb6") && !can_play(rules, loose, "g7"));
    ck_assert(can_play(rules, "XX./OOO/X../....../.../.../... X 6 6", "g7xb6"));
    /* g7 closes two mills and takes one of four men; the 15 other empty points close none. */
    ck_assert_uint_eq(count_moves(rules, "XX./O.O/.../.....X/.../O.O/..X X 5 5"), 4 + 15);
}
END_TEST

START_TEST(test_only_nine_men_fly_and_a_blocked_player_loses)
{
    g_autoptr(GsRules) nine = test_rules("morris", NULL);
    g_autoptr(GsRules) six = test_rules("morris", "men=6");
    ck_assert_uint_eq(count_moves(nine, "X../.X./..X/....../.../OO./O.O X"), 3 * 17);
    ck_assert_uint_eq(count_moves(six, "X.X/.../..../OOO/..X X"), 6);
    g_autofree void *blocked = test_position(nine, "XOX/.../.../O....O/.../.../XOX X", NULL);
    GsOutcome outcome;
    assert_ok(gs_position_status(nine, blocked, &outcome, NULL, &error));
    ck_assert_int_eq(outcome, GS_LOSS);
}
END_TEST

START_TEST(test_bad_input_is_refused_and_loose_spelling_is_not)
{
    GsRules *none;
    assert_fails(gs_rules_open("morris", "men=4", &none, &error), GS_ERROR_INPUT, "3, 6 or 9");
    assert_fails(gs_rules_open("morris", "men=6 endgame=7", &none, &error), GS_ERROR_INPUT,
                 "men=6");
    g_autoptr(GsRules) rules = test_rules("morris", "men=3");
    static const char *const bad[][2] = {{"X../... O 2 3", "3 rows of 3"},
                                         {"X../.../... 2 3", "who moves"},
                                         {"X../.../... O 2", "number of 'O' in hand"},
                                         {"X../.../... X 2 3", "as many men"},
                                         {"XX./.../... O 2 3", "never has 2 X"},
                                         {"XXX/OO./... X", "never has"},
                                         {".../.../... X 9 9", "never has"}};
    uint64_t position;
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++) {
        assert_fails(gs_position_parse(rules, bad[i][0], &position, &error), GS_ERROR_INPUT,
                     bad[i][1]);
    }
    g_autofree void *played = test_position(rules, NULL, "a3 b2 c1");
    g_autofree void *typed = test_position(rules, "x-- -o- --x, o, 1, 2", NULL);
    ck_assert_mem_eq(played, typed, sizeof position);
}
END_TEST

START_TEST(test_every_board_passes_the_checker)
{
    static const char *const params[] = {"men=3", "men=6", "men=9", "endgame=4"};
    g_autoptr(GsRules) rules = test_rules("morris", params[_i]);
    test_game_passes_check(rules);
}
END_TEST

static void assert_counts(const char *params, GsStats expected)
{
    g_autoptr(GsRules) rules = test_rules("morris", params);
    g_autoptr(GsTable) table = table_of(rules, (GsOptions){.flags = GS_OPTION_NO_SYMMETRY});
    GsStats stats = stats_of(table);
    ck_assert_uint_eq(stats.positions, expected.positions);
    ck_assert_uint_eq(stats.wins, expected.wins);
    ck_assert_uint_eq(stats.losses, expected.losses);
    ck_assert_uint_eq(stats.draws, expected.draws);
    GsResult start = {.struct_size = sizeof start};
    assert_ok(gs_table_lookup(table, NULL, &start, &error));
    ck_assert_int_eq(start.value, GS_VALUE_DRAW);
    if (expected.longest) {
        ck_assert_uint_eq(stats.longest, expected.longest);
        uint64_t cursor = 0, count, terminal = 0;
        int64_t distances[4096];
        do {
            assert_ok(gs_table_read(table, &cursor, 4096, NULL, NULL, distances, &count, &error));
            for (uint64_t i = 0; i < count; i++) {
                terminal += distances[i] == 0;
            }
        } while (count > 0);
        ck_assert_uint_eq(terminal, expected.nodes);
    }
}

START_TEST(test_three_men_draw)
{
    assert_counts("men=3",
                  (GsStats){.positions = 5376, .wins = 1994, .losses = 640, .draws = 2742});
    g_autoptr(GsRules) rules = test_rules("morris", "men=3");
    g_autoptr(GsSolver) solver = test_solver(rules, (GsOptions){.method = GS_METHOD_RETRO});
    Reference *reference = reference_new(rules, NULL);
    reference_compare(reference, solver, 1, false);
    reference_free(reference);
}
END_TEST

START_TEST(test_six_men_draw)
{
    assert_counts("men=6", (GsStats){.positions = 42372745,
                                     .wins = 23392364,
                                     .losses = 15520996,
                                     .draws = 3459385,
                                     .longest = 119,
                                     .nodes = 299868});
}
END_TEST

typedef struct Endgame {
    int mine, theirs;
    uint64_t wins, draws, losses, longest_win, longest_loss;
} Endgame;

static void tally(GsTable *table, const char *text, Endgame *found)
{
    uint64_t position;
    GsResult result = {.struct_size = sizeof result};
    if (gs_position_parse(gs_table_rules(table), text, &position, NULL) != GS_OK ||
        gs_table_lookup(table, &position, &result, NULL) != GS_OK) {
        ck_abort_msg("no answer for %s", text);
    }
    found->draws += result.value == GS_VALUE_DRAW;
    if (result.value != GS_VALUE_DRAW) {
        bool wins = result.value == GS_VALUE_WIN;
        uint64_t *longest = wins ? &found->longest_win : &found->longest_loss;
        ++*(wins ? &found->wins : &found->losses);
        *longest = MAX(*longest, result.distance);
    }
}

/* Tallies every way to put so many more men of each side on the points from `point` on. */
static void arrange(GsTable *table, char *text, int point, int mine, int theirs, Endgame *found)
{
    if (mine + theirs == 0) {
        tally(table, text, found);
        return;
    }
    for (; point < 24; point++) {
        for (int own = !theirs; own <= (mine > 0); own++) {
            text[point] = own ? 'X' : 'O';
            arrange(table, text, point + 1, mine - own, theirs - !own, found);
        }
        text[point] = '.';
    }
}

START_TEST(test_nine_mens_endgames)
{
    static const Endgame endgames[] = {{3, 3, 2232160, 4112, 455648, 25, 26},
                                       {4, 3, 1201560, 10863360, 48720, 1, 32},
                                       {3, 4, 1629336, 10484304, 0, 33, 0},
                                       {4, 4, 2456, 51480175, 339, 9, 8}};
    g_autoptr(GsRules) rules = test_rules("morris", _i ? "endgame=4" : "endgame=3");
    g_autoptr(GsTable) table = table_of(rules, (GsOptions){.flags = GS_OPTION_ALL});
    assert_ok(gs_table_verify(table, NULL, &error));
    Endgame found = {.mine = endgames[_i].mine, .theirs = endgames[_i].theirs};
    char text[] = "........................ X";
    arrange(table, text, 0, found.mine, found.theirs, &found);
    ck_assert_uint_eq(found.wins, endgames[_i].wins);
    ck_assert_uint_eq(found.draws, endgames[_i].draws);
    ck_assert_uint_eq(found.losses, endgames[_i].losses);
    ck_assert_uint_eq(found.longest_win, endgames[_i].longest_win);
    ck_assert_uint_eq(found.longest_loss, endgames[_i].longest_loss);
}
END_TEST

START_TEST(test_search_beats_a_random_player)
{
    g_autoptr(GsRules) rules = test_rules("morris", NULL);
    g_autoptr(GsSolver) solver =
        test_solver(rules, (GsOptions){.max_nodes = 3000, .threads = 1, .cache_bytes = 1 << 20});
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    g_autofree void *position = test_position(rules, NULL, NULL);
    GsMove moves[512];
    uint64_t total;
    int ply = 0;
    for (; ply < 300; ply++) {
        assert_ok(gs_position_moves(rules, position, 0, moves, 512, &total, &error));
        if (total == 0) {
            break;
        }
        GsMove move = moves[g_rand_int_range(random, 0, (int)total)];
        if (ply % 2 == _i % 2) {
            assert_ok(gs_solver_best_move(solver, position, &move, NULL, &error));
        }
        assert_ok(gs_position_play(rules, position, move, NULL, NULL, &error));
    }
    ck_assert_msg(total == 0 && ply % 2 != _i % 2, "seed %d is not won at ply %d", _i, ply);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("morris");
    TCase *tests = test_case(suite, "morris");
    tcase_add_test(tests, test_a_mill_takes_one_man_and_spares_mills_while_it_can);
    tcase_add_test(tests, test_only_nine_men_fly_and_a_blocked_player_loses);
    tcase_add_test(tests, test_bad_input_is_refused_and_loose_spelling_is_not);
    tcase_add_loop_test(tests, test_every_board_passes_the_checker, 0, 4);
    tcase_add_test(tests, test_three_men_draw);
    tcase_add_loop_test(tests, test_nine_mens_endgames, 0, 1);
    tcase_add_loop_test(tests, test_search_beats_a_random_player, 0, 2);
    TCase *slow = test_case(suite, "long");
    tcase_add_test(slow, test_six_men_draw);
    tcase_add_loop_test(slow, test_nine_mens_endgames, 1, 4);
    tcase_add_loop_test(slow, test_search_beats_a_random_player, 2, 40);
    return suite;
}
