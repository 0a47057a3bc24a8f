/* A profile counts what the game itself counts, changes no answer, and gives advice that fits. */
#include "support/support.h"

/* A heap from which a move takes one to three. Each hook counts its own calls. */
typedef struct Tally {
    uint64_t status, moves, play;
    gulong nap; /* microseconds that each call of `moves` sleeps */
} Tally;

static void start(GsContext *ctx, void *position)
{
    *(uint64_t *)position = 61;
}

static GsOutcome status(GsContext *ctx, const void *position)
{
    ((Tally *)ctx->user_data)->status++;
    return GS_PLAYING;
}

static void moves(GsContext *ctx, const void *position, GsMoveList *list)
{
    Tally *tally = ctx->user_data;
    tally->moves++;
    if (tally->nap) {
        g_usleep(tally->nap);
    }
    gs_add_moves(list, 1, MIN(*(const uint64_t *)position, 3));
}

static GsTurn play(GsContext *ctx, void *position, GsMove move)
{
    ((Tally *)ctx->user_data)->play++;
    *(uint64_t *)position -= move;
    return GS_TURN_PASSES;
}

static GsRules *counting_rules(Tally *tally)
{
    static const GsGame game = {
        .struct_size = sizeof(GsGame),
        .name = "counting",
        .position_size = sizeof(uint64_t),
        .flags = GS_GAME_ACYCLIC | GS_GAME_IMPARTIAL,
        .start = start,
        .status = status,
        .moves = moves,
        .play = play,
    };
    GsRules *rules = NULL;
    assert_ok(gs_rules_new(&game, NULL, tally, &rules, &error));
    return rules;
}

static GsProfilePart part_named(const GsSolver *solver, const char *name)
{
    GsProfilePart part = {.struct_size = sizeof part};
    for (uint32_t i = 0; gs_solver_profile_part(solver, i, &part); i++) {
        if (strcmp(part.name, name) == 0) {
            return part;
        }
    }
    return (GsProfilePart){0};
}

static GsProfile profile_of(const GsSolver *solver)
{
    GsProfile profile = {.struct_size = sizeof profile};
    ck_assert(gs_solver_profile(solver, &profile));
    return profile;
}

static const GsMethod methods[] = {GS_METHOD_AUTO, GS_METHOD_RETRO, GS_METHOD_SEARCH,
                                   GS_METHOD_PROOF, GS_METHOD_GRUNDY};

START_TEST(test_calls_are_those_that_the_game_counts)
{
    Tally tally = {0};
    GsRules *rules = counting_rules(&tally);
    GsSolver *solver =
        test_solver(rules, (GsOptions){.method = methods[_i], .flags = GS_OPTION_PROFILE});
    tally = (Tally){0};
    ck_assert_int_eq(test_solve(solver, NULL).value, GS_VALUE_WIN);
    ck_assert_int_eq(test_solve(solver, &(uint64_t){80}).value, GS_VALUE_LOSS);
    ck_assert_uint_gt(tally.play, 0);
    ck_assert_uint_eq(part_named(solver, "status").calls, tally.status);
    ck_assert_uint_eq(part_named(solver, "moves").calls, tally.moves);
    ck_assert_uint_eq(part_named(solver, "play").calls, tally.play);
    ck_assert_ptr_null(part_named(solver, "canonical").name);
    gs_solver_free(solver);
    gs_rules_free(rules);
}

START_TEST(test_a_hook_that_sleeps_gets_the_time)
{
    Tally tally = {.nap = 2000};
    GsRules *rules = counting_rules(&tally);
    GsSolver *solver =
        test_solver(rules, (GsOptions){.method = GS_METHOD_RETRO, .flags = GS_OPTION_PROFILE});
    for (uint64_t heap = 20; profile_of(solver).samples < 300; heap += 20) {
        test_solve(solver, &heap);
    }
    ck_assert_double_gt(part_named(solver, "moves").share, 0.5);
    ck_assert_str_eq(profile_of(solver).hook, "moves");
    gs_solver_free(solver);
    gs_rules_free(rules);
}

START_TEST(test_there_is_no_profile_without_the_option)
{
    GsRules *rules = test_rules("tictactoe", NULL);
    GsSolver *solver = test_solver(rules, (GsOptions){0});
    test_solve(solver, NULL);
    ck_assert(!gs_solver_profile(solver, &(GsProfile){.struct_size = sizeof(GsProfile)}));
    ck_assert_ptr_null(part_named(solver, "solver").name);
    gs_solver_free(solver);
    gs_rules_free(rules);
}

static const struct {
    const char *game, *params;
    GsMethod method;
    const char *hook; /* one that this solver must call */
} shipped[] = {
    {"connect4", "cols=4 rows=4", GS_METHOD_SEARCH, "search_expand"},
    {"hex", "size=3", GS_METHOD_PROOF, "search_expand"},
    {"kalah", "seeds=1", GS_METHOD_SEARCH, "play"},
    {"connect4", "cols=4 rows=3", GS_METHOD_RETRO, "expand_codes"},
    {"cram", "rows=3 cols=4", GS_METHOD_GRUNDY, "split"},
    {"dice", NULL, GS_METHOD_CHANCE, "weight"},
    {"hanoi", NULL, GS_METHOD_PATH, "play"},
};

START_TEST(test_every_solver_does_the_same_work_when_profiled)
{
    GsRules *rules = test_rules(shipped[_i].game, shipped[_i].params);
    GsMethod method = shipped[_i].method;
    GsSolver *plain = test_solver(rules, (GsOptions){.method = method, .threads = 1});
    GsSolver *profiled =
        test_solver(rules, (GsOptions){.method = method, .flags = GS_OPTION_PROFILE});
    ck_assert_int_eq(test_solve(profiled, NULL).value, test_solve(plain, NULL).value);
    GsStats wanted = {.struct_size = sizeof wanted};
    GsStats got = wanted;
    gs_solver_stats(plain, &wanted);
    gs_solver_stats(profiled, &got);
    ck_assert_uint_eq(got.nodes, wanted.nodes);
    ck_assert_uint_gt(part_named(profiled, shipped[_i].hook).calls, 0);

    /* Advice to add a hook is never about one that was called, nor a hint that would be ignored. */
    GsProfile profile = profile_of(profiled);
    if (profile.hook && !g_str_has_prefix(profile.advice, "Make")) {
        bool is_hint = strcmp(profile.hook, "priority") == 0 || strcmp(profile.hook, "bounds") == 0;
        ck_assert_uint_eq(part_named(profiled, profile.hook).calls, 0);
        ck_assert(!is_hint || (method == GS_METHOD_SEARCH && !gs_rules_game(rules)->search_expand));
    }
    gs_solver_free(profiled);
    gs_solver_free(plain);
    gs_rules_free(rules);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("profile");
    TCase *tests = test_case(suite, "profile");
    tcase_add_loop_test(tests, test_calls_are_those_that_the_game_counts, 0, G_N_ELEMENTS(methods));
    tcase_add_test(tests, test_a_hook_that_sleeps_gets_the_time);
    tcase_add_test(tests, test_there_is_no_profile_without_the_option);
    tcase_add_loop_test(tests, test_every_solver_does_the_same_work_when_profiled, 0,
                        G_N_ELEMENTS(shipped));
    return suite;
}
