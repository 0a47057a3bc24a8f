/* The known counts and values of `slide`, Teeko and Quixo. */
#include "dudeney/suite.h"
#include <gamesolve/kit/patterns.h>

/* A distance, `wins` or `longest` of 0 is not known. */
typedef struct {
    const char *game, *params;
    uint64_t positions;
    GsValue value;
    uint64_t distance, wins, losses, draws, longest;
} Known;

enum { QUICK = 5 };
static const Known known[] = {
    {"slide", "", 5381, GS_VALUE_DRAW, 0, 2868, 1200, 1313, 9},
    {"slide", "centre=1", 5390, GS_VALUE_WIN, 9, 2877, 1201, 1312, 9},
    {"slide", "diagonal=1 centre=1", 5390, GS_VALUE_DRAW, 0, 2914, 900, 1576, 7},
    {"slide", "size=4 counters=4 centre=1", 2408969, GS_VALUE_DRAW, 0, 577048, 161774, 1670147, 23},
    {"slide", "size=4 counters=4 diagonal=1 centre=1", 2408997, GS_VALUE_DRAW, 0, 346960, 50176,
     2011861, 13},
    {"slide", "size=5 centre=1", 7550886, GS_VALUE_WIN, 5, 4499187, 2674109, 377590, 38},
    {"slide", "size=5 counters=4 centre=1", 172066546, .value = GS_VALUE_DRAW},
    {"slide", "size=5 counters=4 diagonal=1 centre=1", 172066566, .value = GS_VALUE_DRAW},
    {"teeko", "", 171875046, .value = GS_VALUE_DRAW},
};

static GsSolver *retro_solver(GsRules *rules, uint32_t flags)
{
    return test_solver(rules, (GsOptions){.method = GS_METHOD_RETRO, .flags = flags});
}

START_TEST(test_reachable_positions_have_the_known_counts)
{
    const Known *row = &known[_i];
    GsRules *rules = test_rules(row->game, row->params);
    GsSolver *solver = retro_solver(rules, GS_OPTION_NO_SYMMETRY);
    GsResult result = test_solve(solver, NULL);
    GsStats stats = {.struct_size = sizeof stats};
    gs_solver_stats(solver, &stats);
    ck_assert_int_eq(result.value, row->value);
    ck_assert_uint_eq(result.has & GS_HAS_DISTANCE ? result.distance : 0, row->distance);
    ck_assert_uint_eq(stats.positions, row->positions);
    if (row->wins) {
        ck_assert_uint_eq(stats.wins, row->wins);
        ck_assert_uint_eq(stats.losses, row->losses);
        ck_assert_uint_eq(stats.draws, row->draws);
        ck_assert_uint_eq(stats.longest, row->longest);
    }
    gs_solver_free(solver);
    gs_rules_free(rules);
}
END_TEST

static uint64_t turn_cells(uint64_t cells, int size, bool mirror)
{
    uint64_t turned = 0;
    for (; cells; cells &= cells - 1) {
        int row = (int)gs_bits_first(cells) / size;
        int col = (int)gs_bits_first(cells) % size;
        turned |= gs_bit(mirror ? col * size + row : col * size + size - 1 - row);
    }
    return turned;
}

/* How many different boards the eight symmetries make of one. */
static uint64_t class_size(GsSides marks, int size)
{
    GsSides image = marks;
    uint64_t same = 0;
    for (int step = 1; step <= 8; step++) {
        image.mover = turn_cells(image.mover, size, step % 4 == 0);
        image.other = turn_cells(image.other, size, step % 4 == 0);
        same += image.mover == marks.mover && image.other == marks.other;
    }
    return 8 / same;
}

/* Solves a game up to symmetry, and counts all boards on which the mover has `least` marks or more,
 * whoever he is. */
static GsStats count_boards(const char *game, int size, int least, GsValue start)
{
    enum { PAGE = 1024 };
    GsRules *rules = test_rules(game, NULL);
    GsSolver *solver = retro_solver(rules, GS_OPTION_ALL);
    GsTable *table = NULL;
    ck_assert_int_eq(test_solve(solver, NULL).value, start);
    assert_ok(gs_solver_table(solver, NULL, &table, &error));
    GsStats counts = {0};
    GsSides positions[PAGE];
    uint8_t values[PAGE];
    int64_t distances[PAGE];
    for (uint64_t cursor = 0, count = 1; count > 0;) {
        assert_ok(
            gs_table_read(table, &cursor, PAGE, positions, values, distances, &count, &error));
        for (uint64_t i = 0; i < count; i++) {
            if (gs_side_count(positions[i].mover) >= least) {
                uint64_t boards = class_size(positions[i], size);
                counts.wins += values[i] == GS_VALUE_WIN ? boards : 0;
                counts.losses += values[i] == GS_VALUE_LOSS ? boards : 0;
                counts.draws += values[i] == GS_VALUE_DRAW ? boards : 0;
                counts.longest = MAX((int64_t)counts.longest, distances[i]);
            }
        }
    }
    gs_table_free(table);
    gs_solver_free(solver);
    gs_rules_free(rules);
    return counts;
}

START_TEST(test_teeko_has_the_known_counts_over_all_boards)
{
    GsStats counts = count_boards("teeko", 5, 4, GS_VALUE_DRAW);
    ck_assert_uint_eq(counts.wins + counts.losses + counts.draws, 75710250 - 263340);
    ck_assert_uint_eq(counts.wins, 25606338);
    ck_assert_uint_eq(counts.losses, 7493341);
    ck_assert_uint_eq(counts.draws, 42347231);
    ck_assert_uint_eq(counts.longest, 39);
}
END_TEST

START_TEST(test_quixo_has_the_known_counts_over_all_boards)
{
    GsStats counts = count_boards("quixo", 4, 0, GS_VALUE_WIN);
    ck_assert_uint_eq(counts.wins, 26434489);
    ck_assert_uint_eq(counts.losses, 15003736);
    ck_assert_uint_eq(counts.draws, 1608496);
}
END_TEST

START_TEST(test_quixo_is_a_win)
{
    GsRules *rules = test_rules("quixo", _i == 3 ? "size=3" : "size=4");
    GsSolver *solver = retro_solver(rules, 0);
    GsResult result = test_solve(solver, NULL);
    ck_assert_int_eq(result.value, GS_VALUE_WIN);
    ck_assert_uint_eq(result.distance, _i == 3 ? 7 : 21);
    gs_solver_free(solver);
    gs_rules_free(rules);
}
END_TEST

START_TEST(test_a_push_that_makes_two_lines_loses)
{
    GsRules *rules = test_rules("quixo", "size=3");
    g_autofree void *position = test_position(rules, "O.X/XO./XO. X", "c1-a1");
    g_autofree void *expected = test_position(rules, "XO./XO./XO. O", NULL);
    GsOutcome outcome = 0;
    ck_assert_mem_eq(position, expected, gs_rules_position_size(rules));
    assert_ok(gs_position_status(rules, position, &outcome, NULL, &error));
    ck_assert_int_eq(outcome, GS_WIN);
    gs_rules_free(rules);
}
END_TEST

void add_marks_tests(Suite *suite)
{
    TCase *tests = test_case(suite, "marks");
    tcase_add_loop_test(tests, test_reachable_positions_have_the_known_counts, 0, QUICK);
    tcase_add_loop_test(tests, test_quixo_is_a_win, 3, 4);
    tcase_add_test(tests, test_a_push_that_makes_two_lines_loses);

    tests = test_case(suite, "long");
    tcase_add_loop_test(tests, test_reachable_positions_have_the_known_counts, QUICK,
                        G_N_ELEMENTS(known));
    tcase_add_loop_test(tests, test_quixo_is_a_win, 4, 5);
    tcase_add_test(tests, test_quixo_has_the_known_counts_over_all_boards);
    tcase_add_test(tests, test_teeko_has_the_known_counts_over_all_boards);
}
