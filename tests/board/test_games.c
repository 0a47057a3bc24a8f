/* Fox and Hounds, Domineering, Breakthrough, Othello and Kalah, against naive rules and minimax. */
#include "naive.h"
#include "support/support.h"

typedef struct Case {
    const char *game, *params;
    NaiveRules *naive;
    Naive start;
    int last_plies; /* so many positions at the end of each random game are solved */
} Case;

#define FOX_START                                                                                  \
    {                                                                                              \
        {"\0H\0H\0H\0H", ".\0.\0.\0.", "\0.\0.\0.\0.", ".\0.\0.\0.",                               \
         "\0.\0.\0.\0.", ".\0.\0.\0.", "\0.\0.\0.\0.", ".\0.\0F\0."},                              \
            'F'                                                                                    \
    }

static const Case cases[] = {
    {"fox-and-hounds", "", naive_fox, FOX_START, 2},
    {"domineering",
     "rows=4 cols=4",
     naive_domineering,
     {{"....", "....", "....", "...."}, 'V'},
     99},
    {"domineering", "rows=3 cols=5", naive_domineering, {{".....", ".....", "....."}, 'V'}, 99},
    {"domineering",
     "rows=8 cols=8",
     naive_domineering,
     {{"........", "........", "........", "........", "........", "........", "........",
       "........"},
      'V'},
     6},
    {"breakthrough",
     "cols=2 rows=5",
     naive_breakthrough,
     {{"OO", "OO", "..", "XX", "XX"}, 'X'},
     99},
    {"breakthrough", "cols=3 rows=4", naive_breakthrough, {{"OOO", "OOO", "XXX", "XXX"}, 'X'}, 99},
    {"breakthrough",
     "cols=8 rows=8",
     naive_breakthrough,
     {{"OOOOOOOO", "OOOOOOOO", "........", "........", "........", "........", "XXXXXXXX",
       "XXXXXXXX"},
      'X'},
     0},
    {"othello", "", naive_othello, {{"....", ".OX.", ".XO.", "...."}, 'X'}, 99},
    {"othello",
     "rows=5 cols=6 empties=1",
     naive_othello_empties,
     {{"......", "..OX..", "..XO..", "......", "......"}, 'X'},
     6},
    {"othello",
     "rows=8 cols=8",
     naive_othello,
     {{"........", "........", "........", "...OX...", "...XO...", "........", "........",
       "........"},
      'X'},
     6},
    {"kalah", "seeds=1", naive_kalah, {{"\1\1\1\1\1\1", "\1\1\1\1\1\1"}, 0}, 6},
    {"kalah", "seeds=1 empty=0", naive_kalah_strict, {{"\1\1\1\1\1\1", "\1\1\1\1\1\1"}, 0}, 6},
    {"kalah", "seeds=6", naive_kalah, {{"\6\6\6\6\6\6", "\6\6\6\6\6\6"}, 0}, 0},
};

static char *text_of(GsRules *rules, const void *position)
{
    char *text = NULL;
    assert_ok(gs_position_format(rules, position, &text, &error));
    char *copy = g_strdup(text);
    gs_free(text);
    return copy;
}

static void assert_same_children(GsRules *rules, const char *text, const NaiveChild *children,
                                 int count)
{
    g_autofree void *position = test_position(rules, text, NULL);
    GsMove moves[NAIVE_MOST_CHILDREN];
    uint64_t total = 0;
    assert_ok(gs_position_moves(rules, position, 0, moves, NAIVE_MOST_CHILDREN, &total, &error));
    ck_assert_msg(total == (uint64_t)count, "%s has %d moves", text, count);
    g_autoptr(GHashTable) wanted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int i = 0; i < count; i++) {
        g_autofree char *child = naive_text(&children[i].position);
        g_hash_table_add(wanted,
                         g_strdup_printf("%s %d %d", child, children[i].points, children[i].again));
    }
    for (int i = 0; i < count; i++) {
        g_autofree void *child = g_memdup2(position, gs_rules_position_size(rules));
        GsTurn turn = 0;
        int64_t points = 0;
        assert_ok(gs_position_play(rules, child, moves[i], &turn, &points, &error));
        g_autofree char *child_text = text_of(rules, child);
        g_autofree char *found =
            g_strdup_printf("%s %d %d", child_text, (int)points, turn == GS_TURN_AGAIN);
        ck_assert_msg(g_hash_table_remove(wanted, found), "%s does not lead to %s", text, found);
    }
}

static void assert_result(GsRules *rules, GsSolver *solver, const char *text, int wanted)
{
    g_autofree void *position = test_position(rules, text, NULL);
    GsResult result = test_solve(solver, position);
    bool scored = gs_rules_game(rules)->flags & GS_GAME_SCORED;
    int64_t found =
        scored ? result.score : (result.value == GS_VALUE_WIN) - (result.value == GS_VALUE_LOSS);
    ck_assert_msg(found == wanted, "%s is worth %d, not %d", text, wanted, (int)found);
}

/* Plays a random game by the naive rules, comparing the moves on the way. */
static GArray *play_at_random(const Case *test, GsRules *rules, GRand *random)
{
    GArray *line = g_array_new(FALSE, FALSE, sizeof(Naive));
    Naive position = test->start;
    for (int count = 1; count > 0;) {
        NaiveChild children[NAIVE_MOST_CHILDREN];
        int result = 0;
        count = test->naive(&position, children, &result);
        g_autofree char *text = naive_text(&position);
        assert_same_children(rules, text, children, count);
        g_array_append_val(line, position);
        position = count ? children[g_rand_int_range(random, 0, count)].position : position;
    }
    return line;
}

START_TEST(test_moves_and_values_are_those_of_the_naive_rules)
{
    const Case *test = &cases[_i];
    GsRules *rules = test_rules(test->game, test->params);
    GsSolver *solver =
        test_solver(rules, (GsOptions){.method = GS_METHOD_SEARCH,
                                       .flags = GS_OPTION_WEAK * (test->naive == naive_fox)});
    g_autofree void *start = test_position(rules, NULL, NULL);
    g_autofree char *found = text_of(rules, start);
    g_autofree char *wanted = naive_text(&test->start);
    ck_assert_str_eq(found, wanted);
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    g_autoptr(GHashTable) memory = naive_memory_new();
    for (int round = 0; round < 6; round++) {
        g_autoptr(GArray) line = play_at_random(test, rules, random);
        for (int ply = MAX((int)line->len - 1 - test->last_plies, 0); ply < (int)line->len; ply++) {
            const Naive *position = &g_array_index(line, Naive, ply);
            g_autofree char *text = naive_text(position);
            assert_result(rules, solver, text, naive_solve(test->naive, position, memory));
        }
    }
    gs_solver_free(solver);
    gs_rules_free(rules);
}
END_TEST

/* A dense table, and those of its positions that random games pass through. */
START_TEST(test_a_dense_table_agrees_with_minimax)
{
    const Case *test = &cases[(const int[]){0, 4}[_i]];
    GsRules *rules = test_rules(test->game, test->params);
    ck_assert(gs_rules_game(rules)->encode != NULL);
    GsSolver *solver = test_solver(rules, (GsOptions){.method = GS_METHOD_RETRO});
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    g_autoptr(GHashTable) memory = naive_memory_new();
    for (int round = 0; round < 20; round++) {
        g_autoptr(GArray) line = play_at_random(test, rules, random);
        for (guint ply = 0; ply < line->len; ply++) {
            const Naive *position = &g_array_index(line, Naive, ply);
            g_autofree char *text = naive_text(position);
            assert_result(rules, solver, text, naive_solve(test->naive, position, memory));
        }
    }
    gs_solver_free(solver);
    gs_rules_free(rules);
}
END_TEST

/* From programs that were written separately for these games. */
static const struct {
    const char *game, *params;
    int result;
} answers[] = {
    {"kalah", "seeds=2", 10},
    {"othello", "rows=4 cols=6", 16},
    {"domineering", "rows=5 cols=5", -1},
    {"domineering", "rows=6 cols=6", 1},
    {"breakthrough", "cols=4 rows=5", -1},
};

START_TEST(test_known_answers)
{
    GsRules *rules = test_rules(answers[_i].game, answers[_i].params);
    bool scored = gs_rules_game(rules)->flags & GS_GAME_SCORED;
    GsSolver *solver = test_solver(
        rules, (GsOptions){.method = GS_METHOD_SEARCH, .flags = scored ? 0 : GS_OPTION_WEAK});
    assert_result(rules, solver, NULL, answers[_i].result);
    gs_solver_free(solver);
    gs_rules_free(rules);
}
END_TEST

START_TEST(test_kalah_refuses_what_is_not_twelve_pits)
{
    static const char *const texts[] = {"",
                                        "1,1,1,1,1,1",
                                        "1,1,1,1,1/1,1,1,1,1,1,1",
                                        "1,1,1,1,1,1,0/1,1,1,1,1,1,0",
                                        "1,1,1,1,1,1/1,1,1,1,1,-1",
                                        "1,1,1,1,1,1/1,1,1,1,1,1 x",
                                        "72,0,0,0,0,0/1,0,0,0,0,0",
                                        "99999999999999999999,0,0,0,0,0/1,0,0,0,0,0"};
    GsRules *rules = test_rules("kalah", "");
    uint64_t position[2];
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        assert_fails(gs_position_parse(rules, texts[i], position, &error), GS_ERROR_INPUT, "pits");
    }
    assert_ok(gs_position_parse(rules, "1 2 3 4 5 6 / 6, 5, 4, 3, 2, 1", position, &error));
    gs_rules_free(rules);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("board-games");
    TCase *tests = test_case(suite, "games");
    tcase_add_loop_test(tests, test_moves_and_values_are_those_of_the_naive_rules, 0,
                        G_N_ELEMENTS(cases));
    tcase_add_loop_test(tests, test_a_dense_table_agrees_with_minimax, 0, 2);
    tcase_add_loop_test(tests, test_known_answers, 0, G_N_ELEMENTS(answers));
    tcase_add_test(tests, test_kalah_refuses_what_is_not_twelve_pits);
    return suite;
}
