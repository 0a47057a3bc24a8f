/* Positions and moves through the public calls, with the defaults of a four-hook game. */
#include "support/heap.h"
#include "support/support.h"

static GsRules *rules_of(GsGame game)
{
    GsRules *rules = NULL;
    assert_ok(gs_rules_new(&game, NULL, NULL, &rules, &error));
    return rules;
}

START_TEST(test_a_bare_game_reads_what_it_prints_and_lists_of_moves)
{
    GsRules *rules = rules_of((GsGame){HEAP_GAME("heap")});
    uint32_t heap = 0;
    assert_ok(gs_position_parse(rules, " 2, 2 1\n", &heap, &error));
    ck_assert_uint_eq(heap, 5);
    char *text = NULL;
    assert_ok(gs_position_format(rules, &(uint32_t){7}, &text, &error));
    assert_ok(gs_position_parse(rules, text, &heap, &error));
    ck_assert_uint_eq(heap, 7);
    gs_free(text);
    assert_fails(gs_position_parse(rules, "0x0b0b0b0b", &heap, &error), GS_ERROR_INPUT,
                 "can reach");
    ck_assert_uint_eq(heap, 7);
    gs_rules_free(rules);
}

START_TEST(test_a_board_of_letters_is_shown_as_it_is)
{
    GsRules *rules = test_rules("tictactoe", NULL);
    g_autofree void *position = test_position(rules, "X...O....", "9");
    char *text = NULL;
    assert_ok(gs_position_diagram(rules, position, &text, &error));
    ck_assert_str_eq(text, "X . .\n. O .\n. . X");
    gs_free(text);
    assert_fails(gs_position_parse(rules, "XX.......", position, &error), GS_ERROR_INPUT, "reach");
    gs_rules_free(rules);
}

START_TEST(test_an_illegal_move_changes_nothing_and_lists_the_legal_ones)
{
    GsRules *rules = rules_of((GsGame){HEAP_GAME("heap")});
    uint32_t heap = 3;
    assert_fails(gs_position_replay(rules, &heap, "1 3", NULL, &error), GS_ERROR_INPUT,
                 "'3' (move 2) is not a legal move; the legal moves are: 1 2");
    assert_fails(gs_position_replay(rules, &heap, "1 2 1", NULL, &error), GS_ERROR_INPUT,
                 "is over");
    assert_fails(gs_position_play(rules, &heap, 3, NULL, NULL, &error), GS_ERROR_INPUT,
                 "not legal");
    ck_assert_uint_eq(heap, 3);
    GsOutcome outcome = 0;
    assert_ok(gs_position_status(rules, &(uint32_t){0}, &outcome, NULL, &error));
    ck_assert_int_eq(outcome, GS_LOSS);
    gs_rules_free(rules);
}

static void name_in_words(GsContext *ctx, const void *position, GsMove move, GsText *text)
{
    gs_print(text, "%s", move == 1 ? "Take one" : "Zwölf\"");
}

START_TEST(test_names_may_hold_spaces_and_differ_in_case)
{
    GsRules *rules = rules_of((GsGame){HEAP_GAME("heap"), .move_name = name_in_words});
    uint32_t heap = 10;
    assert_ok(gs_position_replay(rules, &heap, "\"take ONE\" ZWÖLF\" \"Zwölf\"\"\"", NULL, &error));
    ck_assert_uint_eq(heap, 5);
    gs_rules_free(rules);
}

static void many_moves(GsContext *ctx, const void *position, GsMoveList *list)
{
    gs_add_move(list, 7);
    gs_add_moves(list, 100, UINT64_C(1) << 50);
    gs_add_move(list, 8);
}

START_TEST(test_any_page_of_a_huge_list_comes_at_once)
{
    GsGame game = {HEAP_GAME("heap")};
    game.moves = many_moves;
    GsRules *rules = rules_of(game);
    uint64_t run = UINT64_C(1) << 50;
    GsMove page[3] = {0};
    uint64_t total = 0;
    assert_ok(gs_position_moves(rules, NULL, 0, page, 2, &total, &error));
    ck_assert(memcmp(page, (GsMove[]){7, 100, 0}, sizeof page) == 0);
    assert_ok(gs_position_moves(rules, NULL, run, page, 3, &total, &error));
    ck_assert(memcmp(page, (GsMove[]){99 + run, 8, 0}, sizeof page) == 0);
    ck_assert_uint_eq(total, run + 2);
    gs_rules_free(rules);
}

static GsTurn play_for_points(GsContext *ctx, void *position, GsMove move)
{
    gs_score(ctx, 10 * (int32_t)move);
    heap_play(ctx, position, move);
    return move == 2 ? GS_TURN_AGAIN : GS_TURN_PASSES;
}

START_TEST(test_the_lead_is_for_whoever_moves_next)
{
    GsGame game = {HEAP_GAME("heap"), .flags = GS_GAME_SCORED};
    game.play = play_for_points;
    GsRules *rules = rules_of(game);
    int64_t lead = 0;
    assert_ok(gs_position_replay(rules, &(uint32_t){10}, "2 1 2", &lead, &error));
    ck_assert_int_eq(lead, 20 - (20 + 10));
    gs_rules_free(rules);
}

static GsOutcome failing_status(GsContext *ctx, const void *position)
{
    return heap_of(position) == 4 ? gs_fail(ctx, "four is beyond me") : GS_PLAYING;
}

START_TEST(test_a_hooks_failure_reaches_the_caller_once)
{
    GsGame game = {HEAP_GAME("heap")};
    game.status = failing_status;
    GsRules *rules = rules_of(game);
    GsOutcome outcome = 0;
    assert_fails(gs_position_status(rules, &(uint32_t){4}, &outcome, NULL, &error), GS_ERROR_GAME,
                 "heap: four is beyond me");
    assert_ok(gs_position_status(rules, &(uint32_t){5}, &outcome, NULL, &error));
    gs_rules_free(rules);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("position");
    TCase *tests = test_case(suite, "position");
    tcase_add_test(tests, test_a_bare_game_reads_what_it_prints_and_lists_of_moves);
    tcase_add_test(tests, test_a_board_of_letters_is_shown_as_it_is);
    tcase_add_test(tests, test_an_illegal_move_changes_nothing_and_lists_the_legal_ones);
    tcase_add_test(tests, test_names_may_hold_spaces_and_differ_in_case);
    tcase_add_test(tests, test_any_page_of_a_huge_list_comes_at_once);
    tcase_add_test(tests, test_the_lead_is_for_whoever_moves_next);
    tcase_add_test(tests, test_a_hooks_failure_reaches_the_caller_once);
    return suite;
}
