/* Sums, against the naive solver on the same games played side by side as one. */
#include "grundy_tests.h"

#include "support/graph.h"
#include "support/reference.h"

enum { TERMS = 3, TERM_WORDS = 16, MOST_MOVES = 64 };

typedef struct Product {
    GsRules *terms[TERMS];
    bool misere;
    bool cycles; /* so that a move may keep a win, and yet not be listed */
} Product;

typedef struct Board {
    uint64_t terms[TERMS][TERM_WORDS];
} Board;

/* A move of the product is a term's move and the term. */
static GsMove product_move(GsSumMove move)
{
    return move.move * TERMS + move.term;
}

static void product_start(GsContext *ctx, void *position)
{
    const Product *product = ctx->user_data;
    for (int i = 0; i < TERMS; i++) {
        gs_position_start(product->terms[i], ((Board *)position)->terms[i], NULL);
    }
}

static void product_moves(GsContext *ctx, const void *position, GsMoveList *list)
{
    const Product *product = ctx->user_data;
    for (uint64_t term = 0; term < TERMS; term++) {
        GsMove moves[MOST_MOVES];
        uint64_t count = 0;
        gs_position_moves(product->terms[term], ((const Board *)position)->terms[term], 0, moves,
                          MOST_MOVES, &count, NULL);
        for (uint64_t i = 0; i < count; i++) {
            gs_add_move(list, product_move((GsSumMove){term, moves[i]}));
        }
    }
}

static GsOutcome product_status(GsContext *ctx, const void *position)
{
    GsMoveList list = {0};
    product_moves(ctx, position, &list);
    return list.total > 0                              ? GS_PLAYING
           : ((const Product *)ctx->user_data)->misere ? GS_WIN
                                                       : GS_LOSS;
}

static GsTurn product_play(GsContext *ctx, void *position, GsMove move)
{
    const Product *product = ctx->user_data;
    gs_position_play(product->terms[move % TERMS], ((Board *)position)->terms[move % TERMS],
                     move / TERMS, NULL, NULL, NULL);
    return GS_TURN_PASSES;
}

typedef struct Trial {
    GsRules *rules; /* of the product */
    Reference *reference;
    GHashTable *numbers; /* of the reference's positions */
    GsSum *sum;
    bool cycles;
} Trial;

static guint board_hash(const void *board)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(board, sizeof(Board));
    return g_bytes_hash(bytes);
}

static gboolean board_equal(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(Board)) == 0;
}

static Trial trial_new(Product *product)
{
    static const GsGame game = {.struct_size = sizeof game,
                                .name = "product",
                                .position_size = sizeof(Board),
                                .start = product_start,
                                .status = product_status,
                                .moves = product_moves,
                                .play = product_play};
    Trial trial = {.numbers = g_hash_table_new_full(board_hash, board_equal, NULL, g_free)};
    trial.cycles = product->cycles;
    assert_ok(gs_rules_new(&game, NULL, product, &trial.rules, &error));
    trial.reference = reference_new(trial.rules, NULL);
    for (size_t i = 0; i < reference_count(trial.reference); i++) {
        g_hash_table_insert(trial.numbers, (void *)reference_position(trial.reference, i),
                            g_memdup2(&i, sizeof i));
    }
    assert_ok(gs_sum_new(product->misere ? GS_SUM_MISERE : 0, NULL, &trial.sum, &error));
    for (int i = 0; i < TERMS; i++) {
        assert_ok(gs_sum_add(trial.sum, product->terms[i], NULL, &error));
    }
    return trial;
}

static void trial_free(Trial *trial)
{
    gs_sum_free(trial->sum);
    g_hash_table_unref(trial->numbers);
    reference_free(trial->reference);
    gs_rules_free(trial->rules);
}

static const Board *board_of(const Trial *trial, size_t number)
{
    return reference_position(trial->reference, number);
}

static size_t child_of(const Trial *trial, size_t number, GsMove move)
{
    Board child = *board_of(trial, number);
    assert_ok(gs_position_play(trial->rules, &child, move, NULL, NULL, &error));
    return *(size_t *)g_hash_table_lookup(trial->numbers, &child);
}

static uint64_t moves_of(const Trial *trial, size_t number, GsMove *moves)
{
    uint64_t count = 0;
    assert_ok(gs_position_moves(trial->rules, board_of(trial, number), 0, moves, MOST_MOVES, &count,
                                &error));
    ck_assert_uint_le(count, MOST_MOVES);
    return count;
}

static const GsSumMove *winning_moves(const Trial *trial, size_t number, uint64_t most,
                                      uint64_t *count)
{
    for (int i = 0; i < TERMS; i++) {
        assert_ok(gs_sum_set_position(trial->sum, i, board_of(trial, number)->terms[i], &error));
    }
    const GsSumMove *moves = NULL;
    assert_ok(gs_sum_winning_moves(trial->sum, most, &moves, count, &error));
    return moves;
}

static void assert_position_agrees(const Trial *trial, size_t number)
{
    uint64_t found = 0;
    const GsSumMove *winning = winning_moves(trial, number, 0, &found);
    GsMove moves[MOST_MOVES];
    uint64_t expected = 0;
    uint64_t total = moves_of(trial, number, moves);
    for (uint64_t i = 0; i < total; i++) {
        size_t child = child_of(trial, number, moves[i]);
        bool wins = reference_result(trial->reference, child).value == GS_VALUE_LOSS;
        int listed = 0;
        for (uint64_t j = 0; j < found; j++) {
            listed += product_move(winning[j]) == moves[i];
        }
        ck_assert(listed == wins || (trial->cycles && listed == 0));
        expected += listed;
    }
    ck_assert_uint_eq(found, expected);
    GsResult result = {.struct_size = sizeof result};
    assert_ok(gs_sum_solve(trial->sum, &result, &error));
    ck_assert_int_eq(result.value, reference_result(trial->reference, number).value);
    ck_assert_int_eq(found > 0, result.value == GS_VALUE_WIN && total > 0);
}

enum { UNVISITED, ON_THE_PATH, ENDS };

/* From a lost position, no reply to any of the sum's winning moves may come round again. */
static void assert_play_ends(const Trial *trial, size_t lost, uint8_t *states)
{
    ck_assert_msg(states[lost] != ON_THE_PATH, "the winning moves go round for ever");
    if (states[lost] == ENDS) {
        return;
    }
    states[lost] = ON_THE_PATH;
    GsMove moves[MOST_MOVES];
    for (uint64_t i = 0, count = moves_of(trial, lost, moves); i < count; i++) {
        size_t won = child_of(trial, lost, moves[i]);
        uint64_t found = 0;
        const GsSumMove *listed = winning_moves(trial, won, 0, &found);
        g_autofree GsSumMove *winning = g_memdup2(listed, found * sizeof *listed);
        for (uint64_t j = 0; j < found; j++) {
            assert_play_ends(trial, child_of(trial, won, product_move(winning[j])), states);
        }
    }
    states[lost] = ENDS;
}

static void assert_sum_agrees(Product product)
{
    Trial trial = trial_new(&product);
    size_t count = reference_count(trial.reference);
    uint8_t *states = g_malloc0(count);
    for (size_t i = 0; i < count; i += 1 + count / 300) {
        assert_position_agrees(&trial, i);
        if (reference_result(trial.reference, i).value == GS_VALUE_LOSS) {
            assert_play_ends(&trial, i, states);
        }
    }
    g_free(states);
    trial_free(&trial);
    for (int i = 0; i < TERMS; i++) {
        gs_rules_free(product.terms[i]);
    }
}

START_TEST(test_sums_of_different_games_agree_with_the_reference)
{
    static const char *const sums[][TERMS][2] = {
        {{"nim", "heaps=2,3"}, {"octal", "code=0.77 n=5"}, {"cram", "rows=2 cols=3"}},
        {{"nim", "heaps=1,4"}, {"nim", "heaps=2,1"}, {"nim", "heaps=3"}},
        {{"grundys-game", "n=7"}, {"grundys-game", "n=5"}, {"chomp", "rows=2 cols=3"}},
        {{"cigars", "side=3"}, {"subtraction", "set=2,3 n=9"}, {"nim", "heaps=2"}},
    };
    Product product = {.misere = _i % 2};
    for (int i = 0; i < TERMS; i++) {
        product.terms[i] = test_rules(sums[_i / 2][i][0], sums[_i / 2][i][1]);
    }
    assert_sum_agrees(product);
}
END_TEST

START_TEST(test_sums_with_cycles_agree_with_the_reference)
{
    for (uint32_t seed = 0; seed < 60; seed++) {
        uint32_t loopy = GRAPH_IMPARTIAL | GRAPH_CYCLES;
        assert_sum_agrees((Product){
            .cycles = true,
            .terms = {graph_rules(seed, 9, loopy), graph_rules(seed + 100, 7, loopy),
                      seed % 2 ? test_rules("nim", "heaps=3") : graph_rules(seed, 4, loopy)}});
    }
}
END_TEST

static GsSum *sum_of(const char *game, const char *params, uint32_t flags, GsRules **rules)
{
    GsSum *sum = NULL;
    *rules = test_rules(game, params);
    assert_ok(gs_sum_new(flags, NULL, &sum, &error));
    assert_ok(gs_sum_add(sum, *rules, NULL, &error));
    return sum;
}

/* The moves of a heap beyond the computed values come from the period, so list them both ways. */
START_TEST(test_a_period_gives_every_winning_move)
{
    enum { HEAP = 1501 };
    static const char *const codes[] = {"code=0.77 n=1501", "code=0.137 n=1501", "code=4.7 n=1501"};
    GsRules *rules = NULL;
    GsSum *sum = sum_of("octal", codes[_i], 0, &rules);
    const GsHeapRule *rule = gs_rules_game(rules)->heap_rule;
    g_autofree uint64_t *values = plain_values(rule, HEAP + 1);
    const GsSumMove *moves = NULL;
    uint64_t count = 0;
    assert_ok(gs_sum_winning_moves(sum, 0, &moves, &count, &error));
    uint64_t matched = 0;
    for (uint64_t i = 0; i < gs_heap_move_count(rule, HEAP); i++) {
        GsHeapMove move = gs_heap_move(rule, HEAP, i);
        ck_assert_uint_eq(gs_heap_move_index(rule, HEAP, move.taken, move.smaller), i);
        if (values[move.smaller] == values[move.larger]) {
            ck_assert(matched < count && moves[matched++].move == i);
        }
    }
    ck_assert(matched == count && count > 0);
    gs_sum_free(sum);
    gs_rules_free(rules);
}
END_TEST

START_TEST(test_misuse_of_a_sum_is_refused)
{
    GsRules *matches = NULL;
    GsSum *misere = sum_of("matches", "", GS_SUM_MISERE, &matches);
    GsNimValue value = {.struct_size = sizeof value};
    GsResult result = {.struct_size = sizeof result};
    assert_fails(gs_sum_nim_value(misere, 0, &value, &error), GS_ERROR_UNSUPPORTED, "misere");
    GsRules *loopy = NULL;
    GsSum *normal = sum_of("graph", "start=g", 0, &loopy);
    assert_fails(gs_sum_add(normal, matches, NULL, &error), GS_ERROR_UNSUPPORTED, "misere");
    assert_fails(gs_sum_nim_value(normal, 1, &value, &error), GS_ERROR_INPUT, "no term 1");
    assert_fails(gs_sum_set_position(normal, 1, NULL, &error), GS_ERROR_INPUT, "no term 1");
    assert_ok(gs_sum_add(misere, loopy, NULL, &error));
    gs_rules_free(matches);
    gs_rules_free(loopy);
    assert_fails(gs_sum_solve(misere, &result, &error), GS_ERROR_UNSUPPORTED, "for ever");
    gs_sum_free(misere);
    gs_sum_free(normal);
}
END_TEST

void add_sum_tests(Suite *suite)
{
    TCase *tests = test_case(suite, "sum");
    tcase_add_loop_test(tests, test_sums_of_different_games_agree_with_the_reference, 0, 8);
    tcase_add_test(tests, test_sums_with_cycles_agree_with_the_reference);
    tcase_add_loop_test(tests, test_a_period_gives_every_winning_move, 0, 3);
    tcase_add_test(tests, test_misuse_of_a_sum_is_refused);
}
