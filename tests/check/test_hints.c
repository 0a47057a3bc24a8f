/* The checker on `priority` and `bounds`, and the prover's use of them.
 *
 * A move takes one or two from a heap, so by the usual theorem a multiple of 3 is lost, in two
 * thirds as many plies. Played for points, each move gains one. */
#include "support/reference.h"
#include "support/support.h"

enum { HEAP, FLAW, SCORED };
enum { FLAWED_HEAP = 301 };
enum { SOUND, SILENT, WRONG_WINNER, TOO_SOON, ALL_TOO_SOON, CROSSED, RANDOM_PRIORITY, LOW_MARGIN };

static int64_t heap_of(const void *position)
{
    return *(const int64_t *)position;
}

static void start(GsContext *ctx, void *position)
{
    *(int64_t *)position = ctx->params[HEAP];
}

static GsOutcome status(GsContext *ctx, const void *position)
{
    return ctx->params[SCORED] && heap_of(position) == 0 ? gs_final_score(ctx, 0) : GS_PLAYING;
}

static void moves(GsContext *ctx, const void *position, GsMoveList *list)
{
    gs_add_moves(list, 1, MIN(heap_of(position), 2));
}

static GsTurn play(GsContext *ctx, void *position, GsMove move)
{
    *(int64_t *)position -= (int64_t)move;
    if (ctx->params[SCORED]) {
        gs_score(ctx, 1);
    }
    return GS_TURN_PASSES;
}

static int32_t priority(GsContext *ctx, const void *position, GsMove move)
{
    return ctx->params[FLAW] == RANDOM_PRIORITY ? ++*(int32_t *)ctx->scratch
                                                : (heap_of(position) - (int64_t)move) % 3 == 0;
}

static void bounds(GsContext *ctx, const void *position, GsBounds *bounds)
{
    int64_t heap = heap_of(position);
    int64_t flaw = ctx->params[FLAW];
    if (ctx->params[SCORED]) {
        *bounds = (GsBounds){0, flaw == LOW_MARGIN ? 0 : 1};
    } else if (flaw == WRONG_WINNER && heap == FLAWED_HEAP) {
        bounds->upper = 0;
    } else if (flaw == TOO_SOON && heap == 4) {
        bounds->lower = gs_win_in(2);
    } else if (flaw == ALL_TOO_SOON) {
        bounds->lower = heap % 3 && heap > 3 ? gs_win_in(2) : bounds->lower;
    } else if (flaw == CROSSED) {
        *bounds = (GsBounds){GS_SCORE_WINS, 0};
    } else if (flaw != SILENT) {
        GsScore winner = heap % 3 ? GS_SCORE_WINS : GS_SCORE_LOSES;
        *bounds = (GsBounds){winner, winner};
    }
}

static void setup(GsContext *ctx, GsGame *game)
{
    game->flags |= ctx->params[SCORED] ? GS_GAME_SCORED : 0;
}

static GsRules *heap_rules(int heap, int flaw, bool scored)
{
    static const GsParam params[] = {{.name = "heap"}, {.name = "flaw"}, {.name = "scored"}};
    static const GsGame game = {
        .struct_size = sizeof(GsGame),
        .name = "hinted",
        .position_size = sizeof(int64_t),
        .scratch_size = sizeof(int32_t),
        .flags = GS_GAME_ACYCLIC,
        GS_PARAMS(params),
        .setup = setup,
        .start = start,
        .status = status,
        .moves = moves,
        .play = play,
        .priority = priority,
        .bounds = bounds,
    };
    g_autofree char *words = g_strdup_printf("heap=%d flaw=%d scored=%d", heap, flaw, scored);
    GsRules *rules = NULL;
    assert_ok(gs_rules_new(&game, words, NULL, &rules, &error));
    return rules;
}

static const struct {
    int heap, flaw;
    bool scored;
    const char *fault;
} cases[] = {
    {20, SOUND, false, NULL},
    {20, SOUND, true, NULL},
    {FLAWED_HEAP + 5, SOUND, false, NULL},
    /* This is too far from the end for a true value, so only its neighbours can give it away. */
    {FLAWED_HEAP + 5, WRONG_WINNER, false,
     "at most a loss, but by the bounds after it, one move gets at least a level game"},
    /* These agree with their children's bounds, so only the true value shows the fault. */
    {20, TOO_SOON, false, "at least a win in 2 plies, but best play gives a win in 3 plies"},
    {FLAWED_HEAP, ALL_TOO_SOON, false, "at least a win in 2 plies, but best play gives a win in"},
    {20, CROSSED, false, "which no score is"},
    {20, RANDOM_PRIORITY, false, "priority is not deterministic"},
    {20, LOW_MARGIN, true, "at most a margin of 0, but"},
};

START_TEST(test_each_false_hint_is_named_and_true_ones_pass)
{
    GsRules *rules = heap_rules(cases[_i].heap, cases[_i].flaw, cases[_i].scored);
    GsCheckReport *report = NULL;
    GsOptions options = {.struct_size = sizeof options, .max_nodes = 100};
    assert_ok(gs_game_check(rules, &options, &report, &error));
    const char *fault = gs_check_report_fault(report);
    ck_assert_msg(cases[_i].fault ? fault && strstr(fault, cases[_i].fault) : !fault, "got: %s",
                  fault ? fault : "no fault");
    gs_check_report_free(report);
    gs_rules_free(rules);
}

static uint64_t nodes_to_prove(int flaw)
{
    GsRules *rules = heap_rules(40, flaw, false);
    GsSolver *solver = test_solver(rules, (GsOptions){.method = GS_METHOD_PROOF});
    g_autofree char *best = test_best(rules, solver, NULL);
    ck_assert_str_eq(best, "1");
    GsStats stats = {.struct_size = sizeof stats};
    gs_solver_stats(solver, &stats);

    Reference *reference = reference_new(rules, NULL);
    reference_compare(reference, solver, 1, true);
    for (size_t i = 0; i < reference_count(reference); i++) {
        const void *position = reference_position(reference, i);
        GsMove move = 0;
        if (heap_of(position) % 3) {
            assert_ok(gs_solver_best_move(solver, position, &move, NULL, &error));
            ck_assert_int_eq(move, heap_of(position) % 3);
        }
    }
    reference_free(reference);
    gs_solver_free(solver);
    gs_rules_free(rules);
    return stats.nodes;
}

START_TEST(test_bounds_shorten_a_proof_and_keep_its_moves)
{
    ck_assert_uint_lt(5 * nodes_to_prove(SOUND), nodes_to_prove(SILENT));
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("hints");
    TCase *tests = test_case(suite, "hints");
    tcase_add_loop_test(tests, test_each_false_hint_is_named_and_true_ones_pass, 0,
                        G_N_ELEMENTS(cases));
    tcase_add_test(tests, test_bounds_shorten_a_proof_and_keep_its_moves);
    return suite;
}
