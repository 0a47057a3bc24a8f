/* Reading and writing the positions of the kit's board. */
#include "boards.h"

static const GsBoardSpec oblong = {
    .rows = 2, .cols = 3, .pieces = {{"X*", .player = 0}, {"O", .player = 1}}};
static const GsBoardSpec boards[] = {
    {.rows = 2, .cols = 3, TWO_PLAYERS, .start = "X.O/.XO O"},
    {.rows = 1, .cols = 4, TWO_PLAYERS, .start = "XO.X X"},
    {.rows = 10, .cols = 1, TWO_PLAYERS, .start = "X/./O/././././././X O"},
    {.rows = 4,
     .cols = 4,
     .flags = GS_BOARD_DARK_SQUARES | GS_BOARD_UPWARD,
     TWO_PLAYERS,
     .start = "OO/../X./.X X"},
    {.rows = 3,
     .cols = 3,
     .flags = GS_BOARD_HEXAGONS,
     .map = "-../.../..",
     TWO_PLAYERS,
     .start = "X./.O./.X O"},
    {.rows = 3,
     .cols = 3,
     .flags = GS_BOARD_UPWARD,
     .lines = "a1 b1 c1, a1 b2 c3, c1 b2 a3, a1 a3",
     TWO_PLAYERS,
     .start = "X./O/..X O"},
    {.rows = 2,
     .cols = 2,
     .pieces = {{"K", .most = 2, .hand = 12}, {"k", .player = 1, .hand = 3}},
     .movers = "wb",
     .start = "K./.k b 10 0"},
};

/* The text that a text reads as, or NULL if it is refused. */
static char *read_back(GsRules *rules, const char *text)
{
    uint64_t position[8];
    char *written = NULL;
    GsStatus status = gs_position_parse(rules, text, position, NULL);
    if (status != GS_OK) {
        ck_assert_int_eq(status, GS_ERROR_INPUT);
        return NULL;
    }
    assert_ok(gs_position_format(rules, position, &written, &error));
    char *copy = g_strdup(written);
    gs_free(written);
    return copy;
}

static void assert_reads(GsRules *rules, const char *text, const char *wanted)
{
    g_autofree char *found = read_back(rules, text);
    ck_assert_msg(g_strcmp0(found, wanted) == 0, "'%s' reads as '%s'", text,
                  found ? found : "nothing");
}

START_TEST(test_the_usual_ways_to_write_a_board_read_the_same)
{
    static const char *const texts[] = {"X.O/.XO O",
                                        "x.o|.xo o",
                                        "X.O.XO O",
                                        "X.O .XO O",
                                        "X . O . X O O",
                                        "X.O,.XO,O",
                                        "*-O/-*O/ O",
                                        "X . O\r\n. X O\r\n\r\nO\r\n",
                                        "X,.,O\n.,X,O\nO",
                                        "|X|.|O|\n|.|X|O|\nO",
                                        "X\t_\tO\n_\tX\tO\nO",
                                        "  A B C\n1 X . O\n2 . X O\nO",
                                        "1 X . O\n2 . X O\n  a b c\nO"};
    GsRules *rules = board_rules(&oblong);
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        assert_reads(rules, texts[i], "X.O/.XO O");
    }
    gs_rules_free(rules);
    rules = board_rules(&boards[3]);
    assert_reads(rules, ".O.O\n....\n.X..\n..X.\nX", "OO/../X./.X X");
    assert_reads(rules, "#O#O/.#.#/#X#./.#X# X", "OO/../X./.X X");
    assert_reads(rules, "O.O./..../.X../..X. X", NULL);
    gs_rules_free(rules);
}
END_TEST

START_TEST(test_a_doubtful_text_is_refused_with_the_cause)
{
    static const char *const cases[][2] = {
        {"", "ends before row 1"},
        {"X.O", "ends before row 2"},
        {"X./O./XO O", "row 1 is too short"},
        {"X. O. XO O", "row 1 is too short"},
        {"X.O./XO O", "row 1 is too long"},
        {"X.O/.XOO", "row 2 is too long"},
        {"X/./O/./X/O O", "row 1 is too short"},
        {"X|.|O|.|X|O O", "row 1 is too long"},
        {"X . O. X O O", "do not end where"},
        {"X .O/.XO O", "not spaced"},
        {"X.O/.\u00d7O O", "row 2 has '\u00d7'"},
        {"X.O/.*O O", "'X' and '*'"},
        {"X.O/.XO", "who moves"},
        {"X.O/.XO O 3", "goes on"},
        {"X.O/.XO/... O", "goes on"},
        {"  a b c\n2 X . O\n1 . X O\nO", "the number 1"},
        {"  a b c\n1", "the number 1"},
        {"  c b a\n1 X . O\n2 . X O\nO", "row 1 has 'c'"},
    };
    GsRules *rules = board_rules(&oblong);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        uint64_t position[3];
        assert_fails(gs_position_parse(rules, cases[i][0], position, &error), GS_ERROR_INPUT,
                     cases[i][1]);
    }
    gs_rules_free(rules);
}
END_TEST

static const char *out_of_turn(GsContext *ctx, const void *position)
{
    const uint64_t *words = position;
    return gs_bits_count(0, words[0]) == gs_bits_count(0, words[1]) + words[2] ? NULL
                                                                               : "out of turn";
}

START_TEST(test_the_mover_may_be_left_out_only_where_it_is_known)
{
    GsBoardSpec spec = oblong;
    spec.objection = out_of_turn;
    GsRules *rules = board_rules(&spec);
    assert_reads(rules, "X../...", "X../... O");
    assert_reads(rules, "XO./...", "XO./... X");
    assert_reads(rules, "XO./... O", NULL);
    assert_reads(rules, "XX./...", NULL);
    gs_rules_free(rules);
}
END_TEST

START_TEST(test_the_text_and_the_diagram_read_back)
{
    GsRules *rules = board_rules(&boards[_i]);
    const char *text = boards[_i].start;
    assert_reads(rules, text, text);
    char *diagram = NULL;
    g_autofree void *position = test_position(rules, NULL, NULL);
    assert_ok(gs_position_diagram(rules, position, &diagram, &error));
    g_autofree char *with_mover = g_strconcat(diagram, "\n", strchr(text, ' '), NULL);
    if (!boards[_i].pieces[0].hand) {
        assert_reads(rules, with_mover, text);
    }
    gs_free(diagram);
    gs_rules_free(rules);
}
END_TEST

START_TEST(test_no_character_that_means_something_is_passed_over)
{
    static const char tokens[] = "XOKk.Z7#";
    GsRules *rules = board_rules(&boards[_i]);
    const char *text = boards[_i].start;
    for (size_t place = 0; place <= strlen(text); place++) {
        for (size_t i = 0; i < 2 * strlen(tokens); i++) {
            bool replaces = i % 2 && text[place];
            g_autofree char *changed = g_strdup_printf("%.*s%c%s", (int)place, text, tokens[i / 2],
                                                       text + place + replaces);
            g_autofree char *found = read_back(rules, changed);
            ck_assert_msg(g_strcmp0(found, text) != 0 || strcmp(changed, text) == 0,
                          "'%s' reads as '%s'", changed, text);
        }
    }
    gs_rules_free(rules);
}
END_TEST

START_TEST(test_moves_are_named_by_their_cells)
{
    GsRules *rules = board_rules(&boards[6]);
    g_autofree void *position = test_position(rules, "K./.k w 1 0", "K@b1 b2-b1 a1-a2");
    char *text = NULL;
    assert_ok(gs_position_format(rules, position, &text, &error));
    ck_assert_str_eq(text, ".k/K. b");
    gs_free(text);
    gs_rules_free(rules);
}
END_TEST

void add_text_tests(Suite *suite)
{
    TCase *tests = test_case(suite, "text");
    tcase_add_test(tests, test_the_usual_ways_to_write_a_board_read_the_same);
    tcase_add_test(tests, test_a_doubtful_text_is_refused_with_the_cause);
    tcase_add_test(tests, test_the_mover_may_be_left_out_only_where_it_is_known);
    tcase_add_loop_test(tests, test_the_text_and_the_diagram_read_back, 0, G_N_ELEMENTS(boards));
    tcase_add_loop_test(tests, test_no_character_that_means_something_is_passed_over, 0,
                        G_N_ELEMENTS(boards));
    tcase_add_test(tests, test_moves_are_named_by_their_cells);
}
