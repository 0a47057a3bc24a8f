/* The symmetries of the kit's board, against the known orders of their groups. */
#include "boards.h"

#define ALL .symmetries = GS_ALL_SYMMETRIES, TWO_PLAYERS

/* A ring of eight cells, which the board's own turns can move only by quarters. */
static const uint16_t eighth_turn[] = {1, 2, 5, 0, 4, 8, 3, 6, 7};

static const struct {
    GsBoardSpec spec;
    int order;
} groups[] = {
    {{.rows = 8, .cols = 8, ALL}, 8},
    {{.rows = 3, .cols = 5, .stride = 8, ALL}, 4},
    {{.rows = 1, .cols = 7, ALL}, 2},
    {{.rows = 4, .cols = 4, TWO_PLAYERS, .symmetries = GS_LEAST_TURN}, 4},
    {{.rows = 4, .cols = 4, TWO_PLAYERS, .symmetries = GS_MIRROR_ROWS | GS_TRANSPOSE}, 8},
    {{.rows = 4, .cols = 4, ALL, .fixed = 1}, 2},
    {{.rows = 8, .cols = 8, .flags = GS_BOARD_DARK_SQUARES, ALL}, 4},
    {{.rows = 4, .cols = 4, .flags = GS_BOARD_HEXAGONS, ALL}, 4},
    {{.rows = 4, .cols = 4, .flags = GS_BOARD_HEXAGONS, .map = "---./--../-.../....", ALL}, 6},
    {{.rows = 5, .cols = 5, .flags = GS_BOARD_HEXAGONS, .map = "--.../-..../...../..../...", ALL},
     12},
    {{.rows = 5, .cols = 5, .lines = MORRIS_LINES, ALL}, 8},
    {{.rows = 2, .cols = 2, .lines = "a2 a1 b1 b2", ALL}, 2},
    {{.rows = 3, .cols = 3, ALL, .maps = eighth_turn, .map_count = 1}, 16},
};

static uint64_t image_of(const uint16_t *map, uint64_t set)
{
    uint64_t image = 0;
    for (; set; set &= set - 1) {
        image |= gs_bit(map[gs_bits_first(set)]);
    }
    return image;
}

START_TEST(test_canonical_is_the_least_image_under_the_whole_group)
{
    GsBoardSpec spec = groups[_i].spec;
    spec.exchange = GS_IDENTITY;
    GsRules *rules = board_rules(&spec);
    const GsBoard *board = last_board();
    int order = 0;
    const uint16_t *maps = gs_board_symmetries(board, &order);
    ck_assert_int_eq(order, groups[_i].order);
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    for (int round = 0; round < 200; round++) {
        uint64_t position[3] = {0, 0, round % 2};
        for (int piece = 0; piece < round % 7; piece++) {
            uint64_t cell = gs_bit(g_rand_int_range(random, 0, board->cell_count));
            position[g_rand_int(random) % 2] |= cell & board->all & ~(position[0] | position[1]);
        }
        uint64_t least[3] = {UINT64_MAX, UINT64_MAX, 0};
        for (int i = 0; i < order; i++) {
            uint64_t own = image_of(maps + i * board->cell_count, position[round % 2]);
            uint64_t other = image_of(maps + i * board->cell_count, position[1 - round % 2]);
            if (own < least[0] || (own == least[0] && other < least[1])) {
                least[0] = own;
                least[1] = other;
            }
        }
        assert_ok(gs_position_canonical(rules, position, &error));
        ck_assert_msg(memcmp(position, least, sizeof least) == 0, "round %d", round);
    }
    gs_rules_free(rules);
}
END_TEST

/* With and without an exchange of the players, on boards that need one word and two. */
START_TEST(test_keys_are_equal_just_when_the_canonical_positions_are)
{
    GsBoardSpec spec = groups[_i / 3].spec;
    spec.exchange = (const uint32_t[]){0, GS_IDENTITY, GS_HALF_TURN}[_i % 3];
    GsRules *rules = board_rules(&spec);
    const GsGame *game = gs_rules_game(rules);
    const GsBoard *board = last_board();
    GsContext ctx = {.rules = board};
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    enum { COUNT = 300 };
    uint64_t positions[COUNT][3] = {{0}};
    uint64_t keys[COUNT][2] = {{0}};
    ck_assert(game->key || (!spec.exchange && board->cell_count >= 32));
    for (int i = 0; i < COUNT && game->key; i++) {
        uint64_t *position = positions[i];
        for (int kind = 0; kind < 2; kind++) {
            uint64_t cell = gs_bit(g_rand_int_range(random, 0, board->cell_count));
            position[kind] = cell & board->all & ~position[0];
        }
        position[2] = i % 2;
        game->key(&ctx, position, keys[i]);
        game->canonical(&ctx, position);
        int faults = 0;
        for (int j = 0; j < i; j++) {
            faults += !memcmp(keys[i], keys[j], sizeof *keys) !=
                      !memcmp(position, positions[j], sizeof *positions);
        }
        ck_assert_int_eq(faults, 0);
    }
    gs_rules_free(rules);
}
END_TEST

void add_symmetry_tests(Suite *suite)
{
    TCase *tests = test_case(suite, "symmetry");
    tcase_add_loop_test(tests, test_canonical_is_the_least_image_under_the_whole_group, 0,
                        G_N_ELEMENTS(groups));
    tcase_add_loop_test(tests, test_keys_are_equal_just_when_the_canonical_positions_are, 0,
                        3 * G_N_ELEMENTS(groups));
}
