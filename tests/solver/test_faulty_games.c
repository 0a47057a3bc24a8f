/* A game that breaks its promises gets an error that names the fault, and no answer. */
#include "support/support.h"

enum { LEAD_IN, FLAGS, FAULT };
enum { NO_FAULT, IMPURE_PLAY, CHANGING_STATUS, THIRD_PLAYER, NO_EXTRA_TURN };
enum { RING = 3, BEYOND_THE_SPOT_CHECK = 5000 };

/* A corridor of `lead-in` positions, and then a ring of three. Both moves lead to the next. */
static void start(GsContext *ctx, void *position)
{
}

static GsOutcome status(GsContext *ctx, const void *position)
{
    *(uint32_t *)position += ctx->params[FAULT] == CHANGING_STATUS;
    return GS_PLAYING;
}

static void moves(GsContext *ctx, const void *position, GsMoveList *list)
{
    gs_add_moves(list, 0, 2);
}

static GsTurn play(GsContext *ctx, void *position, GsMove move)
{
    uint32_t *place = position;
    *place =
        *place + 1 == ctx->params[LEAD_IN] + RING ? (uint32_t)ctx->params[LEAD_IN] : *place + 1;
    if (ctx->params[FAULT] == IMPURE_PLAY) {
        *place += ++*(uint32_t *)ctx->scratch;
    }
    return GS_TURN_PASSES;
}

static void format(GsContext *ctx, const void *position, GsText *text)
{
    gs_print(text, "%u", *(const uint32_t *)position);
}

static void move_name(GsContext *ctx, const void *position, GsMove move, GsText *text)
{
    gs_print(text, "%s", move ? "too" : "on");
}

static int32_t to_move(GsContext *ctx, const void *position)
{
    return ctx->params[FAULT] == THIRD_PLAYER ? *(const int32_t *)position % 3 : 0;
}

static void setup(GsContext *ctx, GsGame *game)
{
    game->flags = (uint32_t)ctx->params[FLAGS];
    game->to_move = ctx->params[FAULT] >= THIRD_PLAYER ? to_move : NULL;
}

static GsRules *ring_rules(uint32_t lead_in, uint32_t flags, int fault)
{
    static const GsParam params[] = {{.name = "lead-in"}, {.name = "flags"}, {.name = "fault"}};
    static const GsGame game = {
        .struct_size = sizeof(GsGame),
        .name = "ring",
        .position_size = sizeof(uint32_t),
        .scratch_size = sizeof(uint32_t),
        GS_PARAMS(params),
        .start = start,
        .status = status,
        .moves = moves,
        .play = play,
        .setup = setup,
        .format = format,
        .move_name = move_name,
        .to_move = to_move,
    };
    g_autofree char *words = g_strdup_printf("lead-in=%u flags=%u fault=%d", lead_in, flags, fault);
    GsRules *rules = NULL;
    assert_ok(gs_rules_new(&game, words, NULL, &rules, &error));
    return rules;
}

static const struct {
    GsMethod method;
    uint32_t flags;
    bool far; /* it also finds a cycle that is far from the start */
} engines[] = {
    {GS_METHOD_AUTO, GS_GAME_SCORED, true},
    {GS_METHOD_AUTO, GS_GAME_ACYCLIC, true},
    {GS_METHOD_RETRO, GS_GAME_ACYCLIC, true},
    {GS_METHOD_SEARCH, GS_GAME_ACYCLIC, true},
    {GS_METHOD_PROOF, GS_GAME_ACYCLIC, true},
    {GS_METHOD_CHANCE, GS_GAME_ACYCLIC, true},
    {GS_METHOD_GRUNDY, GS_GAME_ACYCLIC | GS_GAME_IMPARTIAL, true},
};

static const char NAMED[] = "comes round again after the moves on on on";

START_TEST(test_every_call_of_every_engine_names_the_cycle)
{
    bool far = _i % 2 && engines[_i / 2].far;
    GsRules *rules = ring_rules(far ? BEYOND_THE_SPOT_CHECK : 0, engines[_i / 2].flags, NO_FAULT);
    GsSolver *solver = test_solver(rules, (GsOptions){.method = engines[_i / 2].method});
    GsResult result = {.struct_size = sizeof result};
    GsMove move = 0;
    GsAnalysis *analysis = NULL;
    GsGraph *graph = NULL;
    GsPage *page = NULL;
    GsPlaybook *playbook = NULL;
    assert_fails(gs_solver_solve(solver, NULL, &result, &error), GS_ERROR_GAME, NAMED);
    ck_assert_int_eq(result.value, GS_VALUE_UNKNOWN);
    assert_fails(gs_solver_best_move(solver, NULL, &move, NULL, &error), GS_ERROR_GAME, NAMED);
    assert_fails(gs_solver_analyze(solver, NULL, GS_ANALYZE_LINE, &analysis, &error), GS_ERROR_GAME,
                 NAMED);
    assert_fails(gs_graph_new(solver, NULL, NULL, &graph, &error), GS_ERROR_GAME, NAMED);
    assert_fails(gs_page_new(solver, NULL, NULL, &page, &error), GS_ERROR_GAME, NAMED);
    if (engines[_i / 2].flags != GS_GAME_SCORED) {
        assert_fails(gs_playbook_new(solver, NULL, &playbook, &error), GS_ERROR_GAME, NAMED);
    }
    gs_solver_free(solver);
    gs_rules_free(rules);
}
END_TEST

START_TEST(test_a_sum_names_the_cycle_under_either_play)
{
    GsRules *rules = ring_rules(10, GS_GAME_ACYCLIC | GS_GAME_IMPARTIAL, NO_FAULT);
    GsSum *sum = NULL;
    GsResult result = {.struct_size = sizeof result};
    assert_ok(gs_sum_new(_i ? GS_SUM_MISERE : 0, NULL, &sum, &error));
    assert_ok(gs_sum_add(sum, rules, NULL, &error));
    assert_fails(gs_sum_solve(sum, &result, &error), GS_ERROR_GAME,
                 "'10' comes round again after the moves on on on; the game is flagged acyclic");
    gs_sum_free(sum);
    gs_rules_free(rules);
}
END_TEST

START_TEST(test_a_timed_search_names_the_cycle)
{
    GsRules *rules = ring_rules(BEYOND_THE_SPOT_CHECK, GS_GAME_SCORED, NO_FAULT);
    GsSolver *solver = test_solver(rules, (GsOptions){.max_nodes = 4000, .depth_plies = 2});
    uint32_t near = BEYOND_THE_SPOT_CHECK - 10;
    GsMove move = 0;
    GsResult result = {.struct_size = sizeof result};
    gs_solver_solve(solver, NULL, &result, NULL); /* the spot check passes at the start */
    gs_solver_set_limits(solver, 0, 100000);
    assert_fails(gs_solver_best_move(solver, &near, &move, NULL, &error), GS_ERROR_GAME, NAMED);
    gs_solver_free(solver);
    gs_rules_free(rules);
}
END_TEST

START_TEST(test_a_hook_that_breaks_the_contract_is_named)
{
    static const char *const words[] = {
        [IMPURE_PLAY] = "play gave two different results for one move",
        [CHANGING_STATUS] = "status or moves changed the position",
        [THIRD_PLAYER] = "to_move returned 2, not 0 or 1",
        [NO_EXTRA_TURN] = "the same player moves, but play did not give an extra turn",
    };
    GsRules *rules = ring_rules(100, 0, _i);
    GsSolver *solver = test_solver(rules, (GsOptions){0});
    GsResult result = {.struct_size = sizeof result};
    assert_fails(gs_solver_solve(solver, NULL, &result, &error), GS_ERROR_GAME, words[_i]);
    gs_solver_free(solver);
    gs_rules_free(rules);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("faulty games");
    TCase *tests = test_case(suite, "faults");
    tcase_add_loop_test(tests, test_every_call_of_every_engine_names_the_cycle, 0,
                        2 * G_N_ELEMENTS(engines));
    tcase_add_loop_test(tests, test_a_sum_names_the_cycle_under_either_play, 0, 2);
    tcase_add_test(tests, test_a_timed_search_names_the_cycle);
    tcase_add_loop_test(tests, test_a_hook_that_breaks_the_contract_is_named, IMPURE_PLAY,
                        NO_EXTRA_TURN + 1);
    return suite;
}
