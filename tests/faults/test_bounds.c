/* The limits on a game's descriptor, from docs/reference/limits.md: each is reached, and then
 * passed. */
#include "support/heap.h"
#include "support/support.h"

#include <gamesolve/codes.h>

enum { MIB = 1 << 20, MOST_PARAMS = 256, MOST_ITEMS = 65536, MOST_TIERS = 65536 };

static const GsMethod methods[] = {GS_METHOD_AUTO,   GS_METHOD_RETRO,  GS_METHOD_SEARCH,
                                   GS_METHOD_GRUNDY, GS_METHOD_CHANCE, GS_METHOD_PROOF};

/* A heap from which a move takes 1 or 2 is lost just if it is a multiple of 3. */
static GsStatus solve(const GsGame *game, const char *params, GsMethod method, GsError *refusal)
{
    const GsOptions options = {.struct_size = sizeof options, .method = method, .threads = 2};
    GsRules *rules = NULL;
    GsSolver *solver = NULL;
    GsResult result = {.struct_size = sizeof result};
    GsStatus status = gs_rules_new(game, params, NULL, &rules, refusal);
    if (status == GS_OK) {
        g_autofree void *start = g_malloc0(game->position_size);
        assert_ok(gs_position_start(rules, start, &error));
        assert_ok(gs_solver_new(rules, &options, &solver, &error));
        assert_ok(gs_solver_solve(solver, start, &result, &error));
        bool won = heap_of(start) % 3 != 0;
        ck_assert(method == GS_METHOD_CHANCE
                      ? (result.win_probability > 0.5) == won
                      : result.value == (won ? GS_VALUE_WIN : GS_VALUE_LOSS));
    }
    gs_solver_free(solver);
    gs_rules_free(rules);
    return status;
}

START_TEST(test_a_position_has_up_to_a_mebibyte)
{
    GsGame game = {HEAP_GAME("wide"), .flags = GS_GAME_IMPARTIAL | GS_GAME_ACYCLIC};
    game.position_size = MIB;
    assert_ok(solve(&game, "", methods[_i], &error));
    game.position_size++;
    assert_fails(solve(&game, "", methods[_i], &error), GS_ERROR_GAME, "1 MiB");
}
END_TEST

START_TEST(test_a_game_has_up_to_256_parameters)
{
    char names[MOST_PARAMS + 1][8];
    GsParam params[MOST_PARAMS + 1];
    for (int i = 0; i <= MOST_PARAMS; i++) {
        g_snprintf(names[i], sizeof names[i], "p%d", i);
        params[i] = (GsParam){.name = names[i], .fallback = "1"};
    }
    GsGame game = {HEAP_GAME("fussy"), GS_PARAMS(params)};
    assert_fails(solve(&game, "", GS_METHOD_AUTO, &error), GS_ERROR_GAME, "256");
    game.param_count--;
    assert_ok(solve(&game, "p255=2", GS_METHOD_AUTO, &error));
}
END_TEST

START_TEST(test_a_list_has_up_to_65536_items)
{
    const GsParam params[] = {{"list", "1", "numbers", .type = GS_PARAM_LIST}};
    const GsGame game = {HEAP_GAME("listed"), GS_PARAMS(params)};
    g_autoptr(GString) text = g_string_new("list=1");
    for (int i = 1; i < MOST_ITEMS; i++) {
        g_string_append(text, ",1");
    }
    assert_ok(solve(&game, text->str, GS_METHOD_AUTO, &error));
    g_string_append(text, ",1");
    assert_fails(solve(&game, text->str, GS_METHOD_AUTO, &error), GS_ERROR_INPUT, "65536");
}
END_TEST

static void start_in_last_tier(GsContext *ctx, void *position)
{
    *(uint32_t *)position = MOST_TIERS - 1;
}

static uint64_t one_code(GsContext *ctx, uint32_t tier)
{
    return 1;
}

static GsCode encode(GsContext *ctx, const void *position)
{
    return gs_code(heap_of(position), 0);
}

static bool decode(GsContext *ctx, GsCode code, void *position)
{
    *(uint32_t *)position = gs_code_tier(code);
    return true;
}

static uint32_t smaller_heaps(GsContext *ctx, uint32_t tier, uint32_t *tiers)
{
    for (uint32_t i = 0; i < MIN(tier, 2); i++) {
        tiers[i] = tier - 1 - i;
    }
    return MIN(tier, 2);
}

START_TEST(test_a_game_has_up_to_65536_tiers)
{
    GsGame game = {HEAP_GAME("tiered"), .tier_count = MOST_TIERS, .tier_size = one_code,
                   .encode = encode,    .decode = decode,         .child_tiers = smaller_heaps};
    game.start = start_in_last_tier;
    assert_ok(solve(&game, "", GS_METHOD_RETRO, &error));
    game.tier_count++;
    assert_fails(solve(&game, "", GS_METHOD_RETRO, &error), GS_ERROR_GAME, "65,536");
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("bounds");
    TCase *tests = test_case(suite, "bounds");
    tcase_add_loop_test(tests, test_a_position_has_up_to_a_mebibyte, 0, G_N_ELEMENTS(methods));
    tcase_add_test(tests, test_a_game_has_up_to_256_parameters);
    tcase_add_test(tests, test_a_list_has_up_to_65536_items);
    tcase_add_test(tests, test_a_game_has_up_to_65536_tiers);
    return suite;
}
