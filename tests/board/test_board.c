/* The kit's board: its shapes, its sets of cells, and the games that it makes. */
#include "boards.h"
#include "support/reference.h"

static uint64_t neighbours_of(const char *name)
{
    return last_board()->neighbours[gs_board_cell(last_board(), name)];
}

START_TEST(test_each_shape_has_its_neighbours)
{
    static const struct {
        GsBoardSpec spec;
        const char *cell, *neighbours;
    } cases[] = {
        {{.rows = 3, .cols = 4, TWO_PLAYERS}, "d2", "d1 c2 d3"},
        {{.rows = 3, .cols = 4, .stride = 8, .flags = GS_BOARD_DIAGONALS, TWO_PLAYERS},
         "a1",
         "b1 a2 b2"},
        {{.rows = 3, .cols = 3, .flags = GS_BOARD_HEXAGONS, TWO_PLAYERS},
         "b2",
         "b1 c1 a2 c2 a3 b3"},
        {{.rows = 4, .cols = 4, .flags = GS_BOARD_DARK_SQUARES | GS_BOARD_UPWARD, TWO_PLAYERS},
         "a1",
         "b2"},
        {{.rows = 3, .cols = 3, .map = "-./.../ .", TWO_PLAYERS}, "a2", "b2"},
        {{.rows = 5, .cols = 5, .lines = MORRIS_LINES, TWO_PLAYERS}, "c1", "a1 e1 c2"},
        {{.rows = 2, .cols = 2, .layers = {2}, TWO_PLAYERS}, "a2.1", "a1.1 b2.1"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        GsRules *rules = board_rules(&cases[i].spec);
        ck_assert_uint_eq(neighbours_of(cases[i].cell), cells_named(cases[i].neighbours));
        gs_rules_free(rules);
    }
}
END_TEST

START_TEST(test_a_board_of_points_has_lines_and_rays)
{
    GsBoardSpec spec = {.rows = 5, .cols = 5, .lines = MORRIS_LINES, TWO_PLAYERS};
    GsRules *rules = board_rules(&spec);
    const GsBoard *board = last_board();
    ck_assert_int_eq(board->line_count, 12);
    ck_assert_uint_eq(board->lines[4], cells_named("a1 a3 a5"));
    ck_assert_uint_eq(gs_board_ray(board, 0, GS_EAST, 0), cells_named("c1 e1"));
    ck_assert_uint_eq(gs_board_ray(board, gs_board_cell(board, "a3"), GS_EAST, 0),
                      cells_named("b3"));
    ck_assert_int_eq(gs_board_cell(board, "c3"), -1);
    ck_assert_uint_eq(gs_board_region(board, 1, cells_named("a1 c1 c2 e5")),
                      cells_named("a1 c1 c2"));
    gs_rules_free(rules);
}
END_TEST

/* The cell so many steps from another by counting rows and columns, as a set. */
static uint64_t walk(const GsBoard *board, int cell, int direction, int steps)
{
    static const int downs[] = {-1, -1, 0, 1, 1, 1, 0, -1},
                     acrosses[] = {0, 1, 1, 1, 0, -1, -1, -1};
    int row = cell / board->stride + steps * downs[direction];
    int col = cell % board->stride + steps * acrosses[direction];
    bool inside = row >= 0 && row < board->rows && col >= 0 && col < board->cols;
    return inside ? gs_bit(row * board->stride + col) : 0;
}

static void compare_with_walking(const GsBoard *board, uint64_t from, uint64_t over)
{
    uint64_t jumps = 0;
    bool has_three = false;
    for (int direction = 0; direction < GS_DIRECTIONS; direction++) {
        uint64_t stepped = 0;
        for (uint64_t rest = from; rest; rest &= rest - 1) {
            int cell = (int)gs_bits_first(rest);
            uint64_t ray = 0;
            int length = 1;
            for (; walk(board, cell, direction, length) & over; length++) {
                ray |= walk(board, cell, direction, length);
            }
            uint64_t end = walk(board, cell, direction, length);
            ck_assert_uint_eq(gs_board_ray(board, cell, direction, ~over), ray | end);
            jumps |= ray ? end : 0;
            stepped |= walk(board, cell, direction, 1);
            has_three |=
                walk(board, cell, direction, 1) & from && walk(board, cell, direction, 2) & from;
        }
        ck_assert_uint_eq(gs_board_step(board, from, direction), stepped);
    }
    GsBoard portable = *board;
    portable.features = 0;
    ck_assert_uint_eq(gs_board_jumps(board, from, over), jumps);
    ck_assert_uint_eq(gs_board_jumps(&portable, from, over), jumps);
    ck_assert(gs_board_has_run(board, from, 3) == has_three);
}

static uint64_t random_set(GRand *random)
{
    uint64_t high = g_rand_int(random);
    return high << 32 | g_rand_int(random);
}

START_TEST(test_sets_move_as_their_cells_do)
{
    static const int sizes[][3] = {{8, 8, 8},   {6, 6, 6},  {5, 7, 8},
                                   {1, 64, 64}, {64, 1, 1}, {2, 32, 32}};
    GsBoardSpec spec = {
        .rows = sizes[_i][0], .cols = sizes[_i][1], .stride = sizes[_i][2], TWO_PLAYERS};
    GsRules *rules = board_rules(&spec);
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    for (int round = 0; round < 20; round++) {
        uint64_t over = random_set(random);
        over = (over | (round % 2 ? random_set(random) : 0)) & last_board()->all;
        compare_with_walking(last_board(), random_set(random) & ~over & last_board()->all, over);
    }
    gs_rules_free(rules);
}
END_TEST

/* Each of these uses other parts of the kit. */
static const GsBoardSpec games[] = {
    {.rows = 3,
     .cols = 3,
     .pieces = {{"X", .most = 2}, {"O", .player = 1, .most = 2}},
     .start = "XX./.../.OO X",
     .growth = -1,
     .symmetries = GS_ALL_SYMMETRIES,
     .exchange = GS_IDENTITY},
    {.rows = 3,
     .cols = 3,
     .flags = GS_BOARD_HEXAGONS,
     .map = "-../.../..",
     .pieces = {{"X", .most = 2, .hand = 2}, {"O", .player = 1, .most = 2, .hand = 2}},
     .start = "../.../.. X 2 1",
     .symmetries = GS_ALL_SYMMETRIES,
     .exchange = GS_HALF_TURN},
    {.rows = 3,
     .cols = 3,
     .lines = "a1 b1 c1, a1 b2 c3, c1 b2 a3, a3 c3",
     .pieces = {{"K", .most = 1},
                {"P", .most = 1},
                {"k", .player = 1, .most = 1},
                {"#", .player = GS_NOBODY, .least = 1, .most = 1, .look = GS_LOOK_BLOCK}},
     .movers = "wb",
     .start = "K#P/./k. w",
     .growth = -1,
     .symmetries = GS_ALL_SYMMETRIES},
    {.rows = 2,
     .cols = 3,
     TWO_PLAYERS,
     .start = "X.X/O.O O",
     .symmetries = GS_MIRROR_COLUMNS,
     .exchange = GS_MIRROR_ROWS},
};

START_TEST(test_a_described_game_passes_the_check_and_is_solved_rightly)
{
    GsRules *rules = board_rules(&games[_i]);
    ck_assert((gs_rules_game(rules)->encode != NULL) == (_i < 3));
    test_game_passes_check(rules);
    Reference *reference = reference_new(rules, NULL);
    GsSolver *solver = test_solver(
        rules, (GsOptions){.method = GS_METHOD_RETRO, .flags = _i < 3 ? GS_OPTION_ALL : 0});
    reference_compare(reference, solver, 1, false);
    gs_solver_free(solver);
    reference_free(reference);
    gs_rules_free(rules);
}
END_TEST

START_TEST(test_the_codes_number_every_position_once)
{
    GsRules *rules = board_rules(&games[0]);
    GsSolver *solver =
        test_solver(rules, (GsOptions){.method = GS_METHOD_RETRO,
                                       .flags = GS_OPTION_ALL | GS_OPTION_NO_SYMMETRY});
    test_solve(solver, NULL);
    GsStats stats = {.struct_size = sizeof stats};
    gs_solver_stats(solver, &stats);
    /* No X, one or two, and then no O, one or two on the cells that are left; either to move. */
    ck_assert_uint_eq(stats.positions, 2 * ((1 + 9 + 36) + 9 * (1 + 8 + 28) + 36 * (1 + 7 + 21)));
    gs_solver_free(solver);
    gs_rules_free(rules);
}
END_TEST

START_TEST(test_rules_that_break_the_description_are_reported)
{
    GsBoardSpec spec = games[0];
    spec.pieces[0].least = spec.pieces[1].least = 2; /* but they capture */
    GsRules *rules = board_rules(&spec);
    GsSolver *solver =
        test_solver(rules, (GsOptions){.method = GS_METHOD_RETRO, .flags = GS_OPTION_ALL});
    GsResult result = {.struct_size = sizeof result};
    assert_fails(gs_solver_solve(solver, NULL, &result, &error), GS_ERROR_GAME, "fewer or more");
    gs_solver_free(solver);
    gs_rules_free(rules);
}
END_TEST

START_TEST(test_a_faulty_description_is_refused_with_the_cause)
{
    static const uint16_t not_a_map[] = {0, 0};
    static const struct {
        GsBoardSpec spec;
        const char *words;
    } cases[] = {
        {{.rows = 3, TWO_PLAYERS}, "columns"},
        {{.rows = 9, .cols = 9, TWO_PLAYERS}, "at most 64 cells"},
        {{.rows = 2000000000, .cols = 9, .layers = {2000000000}, TWO_PLAYERS}, "at most 64 cells"},
        {{.rows = 3, .cols = 3}, "at least one kind"},
        {{.rows = 3, .cols = 3, .pieces = {{"X", .player = 0}, {"OX", .player = 0}}}, "'X' twice"},
        {{.rows = 3, .cols = 3, .pieces = {{"/", .player = 0}}}, "printable"},
        {{.rows = 3, .cols = 3, .pieces = {{"X", .player = 3}}}, "0, 1 or nobody"},
        {{.rows = 3, .cols = 3, .pieces = {{"X", .least = 2, .most = 1}}}, "below the least"},
        {{.rows = 1, .cols = 3, .pieces = {{"X", .least = 4, .most = 4}}}, "do not fit"},
        {{.rows = 3, .cols = 3, TWO_PLAYERS, .movers = "w"}, "two letters"},
        {{.rows = 3, .cols = 3, TWO_PLAYERS, .map = ".../..."}, "3 rows"},
        {{.rows = 1, .cols = 3, TWO_PLAYERS, .map = "---"}, "no cell"},
        {{.rows = 3, .cols = 3, TWO_PLAYERS, .lines = "a1 d1"}, "'d1'"},
        {{.rows = 3, .cols = 3, TWO_PLAYERS, .lines = "a1 b1", .flags = GS_BOARD_HEXAGONS},
         "only one"},
        {{.rows = 3, .cols = 3, .pieces = {{"X", .player = 0}}, .exchange = GS_IDENTITY},
         "the same kinds"},
        {{.rows = 1, .cols = 2, TWO_PLAYERS, .maps = not_a_map, .map_count = 1}, "a different one"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        GsRules *rules = NULL;
        assert_fails(board_rules_new(&cases[i].spec, &rules, &error), GS_ERROR_INPUT,
                     cases[i].words);
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("board");
    TCase *tests = test_case(suite, "board");
    tcase_add_test(tests, test_each_shape_has_its_neighbours);
    tcase_add_test(tests, test_a_board_of_points_has_lines_and_rays);
    tcase_add_loop_test(tests, test_sets_move_as_their_cells_do, 0, 6);
    tcase_add_loop_test(tests, test_a_described_game_passes_the_check_and_is_solved_rightly, 0,
                        G_N_ELEMENTS(games));
    tcase_add_test(tests, test_the_codes_number_every_position_once);
    tcase_add_test(tests, test_rules_that_break_the_description_are_reported);
    tcase_add_test(tests, test_a_faulty_description_is_refused_with_the_cause);
    add_symmetry_tests(suite);
    add_text_tests(suite);
    return suite;
}
