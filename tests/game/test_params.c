/* Checked parameters, `setup`, and the fingerprint. */
#include "support/heap.h"
#include "support/support.h"

enum { SIZE, HEAPS, FIRST, MAP };

typedef struct Seen {
    int64_t numbers[4], last_item;
    char file[32];
    int teardowns;
} Seen;

static void setup(GsContext *ctx, GsGame *game)
{
    Seen *seen = ctx->user_data;
    memcpy(seen->numbers, ctx->params, sizeof seen->numbers);
    seen->last_item = gs_param_list(ctx, HEAPS)[ctx->params[HEAPS] - 1];
    g_strlcpy(seen->file, gs_param_file(ctx, MAP) ? gs_param_file(ctx, MAP) : "",
              sizeof seen->file);
    ctx->rules = gs_alloc(ctx, ctx->params[SIZE] == 8 ? UINT64_MAX / 2 : 100);
    if (ctx->params[SIZE] == 7) {
        gs_fail(ctx, "size %d is unlucky", 7);
    }
}

static void teardown(GsContext *ctx)
{
    ((Seen *)ctx->user_data)->teardowns++;
}

static GsStatus open_game(const char *words, Seen *seen, GsRules **rules, GsError *error)
{
    static const GsParam params[] = {
        {.name = "size", .fallback = "3", .min = -2, .max = 9},
        {.name = "heaps", .fallback = "1,2", .type = GS_PARAM_LIST, .max_items = 3},
        {.name = "first", .fallback = "a", .type = GS_PARAM_STRING, .choices = "a|b"},
        {.name = "map", .fallback = "usual", .type = GS_PARAM_FILE, .choices = "usual"},
    };
    static const GsGame game = {HEAP_GAME("heap"), GS_PARAMS(params), .setup = setup,
                                .teardown = teardown};
    return gs_rules_new(&game, words, seen, rules, error);
}

START_TEST(test_values_reach_the_game_in_their_normal_spelling)
{
    Seen seen = {0};
    GsRules *rules = NULL;
    assert_ok(open_game("FIRST=B heaps='4, 05;6' size=-2", &seen, &rules, &error));
    ck_assert_str_eq(gs_rules_params(rules), "size=-2 heaps=4,5,6 first=b map=usual");
    ck_assert_str_eq(gs_rules_param(rules, HEAPS), "4,5,6");
    ck_assert_ptr_null(gs_rules_param(rules, 4));
    ck_assert(memcmp(seen.numbers, (int64_t[]){-2, 3, 1, 0}, sizeof seen.numbers) == 0);
    ck_assert_int_eq(seen.last_item, 6);
    gs_rules_free(rules);
    ck_assert_int_eq(seen.teardowns, 1);
}

START_TEST(test_a_number_may_have_an_exponent)
{
    Seen seen = {0};
    GsRules *rules = NULL;
    assert_ok(open_game("heaps=1e18,25E2 size=-2e0", &seen, &rules, &error));
    ck_assert_str_eq(gs_rules_param(rules, HEAPS), "1000000000000000000,2500");
    ck_assert_str_eq(gs_rules_param(rules, SIZE), "-2");
    gs_rules_free(rules);
}
END_TEST

static const char *const refusals[][2] = {
    {"sise=3", "did you mean 'size'"},
    {"colour=3", "size, heaps, first, map"},
    {"size", "key=value"},
    {"size=10", "from -2 to 9"},
    {"size=3.5", "not a whole number"},
    {"size=e1", "not a whole number"},
    {"size=-e1", "not a whole number"},
    {"size=1e", "not a whole number"},
    {"size=1e-1", "not a whole number"},
    {"heaps=1e19", "'1e19' is out of range"},
    {"size=", "not a whole number"},
    {"size=99999999999999999999", "out of range"},
    {"size=1 size=2", "twice"},
    {"size=7", "size 7 is unlucky"},
    {"heaps=1,-1", "out of range"},
    {"heaps=1,2,3,4", "the most is 3"},
    {"heaps=", "at least one"},
    {"first=c", "one of: a, b"},
    {"map=/no/such/file", "cannot read /no/such/file"},
    {"map='open", "quote"},
};

START_TEST(test_bad_values_are_refused_by_cause)
{
    GsRules *rules = NULL;
    assert_fails(open_game(refusals[_i][0], &(Seen){0}, &rules, &error), GS_ERROR_INPUT,
                 refusals[_i][1]);
    ck_assert_ptr_null(rules);
}

START_TEST(test_a_failed_setup_is_torn_down)
{
    Seen seen = {0};
    GsRules *rules = NULL;
    assert_fails(open_game("size=8", &seen, &rules, &error), GS_ERROR_MEMORY, "memory");
    ck_assert_int_eq(seen.teardowns, 1);
}

/* Also reopens the rules from their own normal spelling. */
static char *fingerprint(const char *folder, const char *name, const char *contents, int size)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    ck_assert(g_file_set_contents(path, contents, -1, NULL));
    g_autofree char *words = g_strdup_printf("map='%s' size=%d", path, size);
    Seen seen = {0};
    GsRules *rules = NULL;
    GsRules *again = NULL;
    assert_ok(open_game(words, &seen, &rules, &error));
    assert_ok(open_game(gs_rules_params(rules), &seen, &again, &error));
    ck_assert_int_eq(seen.numbers[MAP], -1);
    ck_assert_str_eq(seen.file + 1, " b\n");
    char *digest = g_strdup(gs_rules_fingerprint(again));
    gs_rules_free(rules);
    gs_rules_free(again);
    return digest;
}

START_TEST(test_the_fingerprint_follows_contents_not_names)
{
    char *folder = test_folder_new();
    g_autofree char *first = fingerprint(folder, "one", "a b\n", 1);
    g_autofree char *moved = fingerprint(folder, "with space", "a b\r\n", 1);
    g_autofree char *edited = fingerprint(folder, "one", "c b\n", 1);
    g_autofree char *resized = fingerprint(folder, "one", "a b\n", 2);
    ck_assert_str_eq(first, moved);
    ck_assert_str_ne(first, edited);
    ck_assert_str_ne(first, resized);
    test_folder_free(folder);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("params");
    TCase *tests = test_case(suite, "params");
    tcase_add_test(tests, test_values_reach_the_game_in_their_normal_spelling);
    tcase_add_test(tests, test_a_number_may_have_an_exponent);
    tcase_add_loop_test(tests, test_bad_values_are_refused_by_cause, 0, G_N_ELEMENTS(refusals));
    tcase_add_test(tests, test_a_failed_setup_is_torn_down);
    tcase_add_test(tests, test_the_fingerprint_follows_contents_not_names);
    return suite;
}
