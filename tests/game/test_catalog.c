/* Finding plug-ins, and refusing files and descriptors that cannot be used. */
#include "support/heap.h"
#include "support/support.h"

#include <unistd.h>

static char *odd_file(const char *name)
{
    return g_build_filename(g_getenv("GAMESOLVE_BUILD"), "tests", "game", name, NULL);
}

static GsStatus load_odd(const char *name, const GsGame **game, GsError *error)
{
    g_autofree char *path = odd_file(name);
    return gs_game_load(path, game, error);
}

START_TEST(test_a_near_miss_gets_a_suggestion)
{
    const GsGame *game = NULL;
    assert_fails(gs_game_load("tictactoo", &game, &error), GS_ERROR_INPUT, "mean 'tictactoe'");
    assert_fails(gs_game_load("zzzzzzzz", &game, &error), GS_ERROR_INPUT, "tictactoe");
    assert_ok(gs_game_load("TicTacToe", &game, &error));
    ck_assert_str_eq(game->name, "tictactoe");
}

START_TEST(test_files_that_are_no_plugins_are_refused_by_cause)
{
    const GsGame *game = NULL;
    g_autofree char *text = g_build_filename(g_getenv("GAMESOLVE_SOURCE"), "LICENSE", NULL);
    assert_fails(gs_game_load(text, &game, &error), GS_ERROR_INPUT, "not a game plug-in");
    assert_fails(load_odd("absent.so", &game, &error), GS_ERROR_INPUT, "no plug-in file");
    assert_fails(load_odd("empty.so", &game, &error), GS_ERROR_INPUT, "no gs_plugin_v1");
    assert_fails(load_odd("newer.so", &game, &error), GS_ERROR_INPUT, "newer interface");
    assert_fails(load_odd("featured.so", &game, &error), GS_ERROR_INPUT, "newer interface");
    ck_assert_ptr_null(game);
}

#ifdef WITH_ELF
START_TEST(test_a_plugin_that_is_cut_short_is_refused)
{
    g_autofree char *whole = odd_file("pair.so");
    g_autofree char *bytes = NULL;
    gsize size = 0;
    ck_assert(g_file_get_contents(whole, &bytes, &size, NULL));
    g_autofree char *path = NULL;
    ck_assert_int_eq(close(g_file_open_tmp("cut-XXXXXX.so", &path, NULL)), 0);
    for (gssize length = 100; length < (gssize)size; length += 700) {
        ck_assert(g_file_set_contents_full(path, bytes, length, 0, 0600, NULL));
        const GsGame *game = NULL;
        assert_fails(gs_game_load(path, &game, &error), GS_ERROR_INPUT, "cut short");
    }
    ck_assert_int_eq(unlink(path), 0);
}
#endif

/* The system takes `link/..` to be the folder above the link's target. */
START_TEST(test_a_plugin_is_found_through_a_link_and_up)
{
    g_autofree char *pair = odd_file("pair.so");
    g_autofree char *plugins = g_path_get_dirname(pair);
    g_autofree char *name = g_path_get_basename(plugins);
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *link = g_build_filename(folder, "link", NULL);
    ck_assert_int_eq(symlink(plugins, link), 0);
    g_autofree char *path = g_build_filename(link, "..", name, "pair.so", NULL);
    const GsGame *game = NULL;
    assert_ok(gs_game_load(path, &game, &error));
    ck_assert_int_eq(unlink(link) + rmdir(folder), 0);
}

START_TEST(test_a_plugin_may_hold_several_games)
{
    const GsGame *game = NULL;
    assert_ok(load_odd("pair.so", &game, &error));
    ck_assert_str_eq(game->name, "left");
    assert_ok(load_odd("pair.so:right", &game, &error));
    ck_assert_str_eq(game->name, "right");
    assert_fails(load_odd("pair.so:rihgt", &game, &error), GS_ERROR_INPUT, "mean 'right'");
}

START_TEST(test_the_catalog_lists_games_and_problems)
{
    g_autofree char *folder = odd_file("");
    g_setenv("GAMESOLVE_PATH", folder, TRUE);
    GsCatalog *catalog = gs_catalog_new();
    ck_assert_str_eq(gs_catalog_game(catalog, 0)->name, "left");
    ck_assert_str_eq(gs_catalog_game(catalog, 1)->name, "right");
    ck_assert_ptr_null(gs_catalog_game(catalog, 2));
    ck_assert_ptr_nonnull(gs_catalog_problem(catalog, 2));
    ck_assert_ptr_null(gs_catalog_problem(catalog, 3));
    gs_catalog_free(catalog);
    gs_rules_free(test_rules("right", NULL));
}

START_TEST(test_the_current_folder_is_never_searched_unasked)
{
    g_autofree char *folder = odd_file("");
    ck_assert_int_eq(chdir(folder), 0);
    g_setenv("GAMESOLVE_PATH", ":", TRUE);
    const GsGame *game = NULL;
    assert_fails(gs_game_load("left", &game, &error), GS_ERROR_INPUT, "unknown game");
    assert_fails(gs_game_load("pair", &game, &error), GS_ERROR_INPUT, "write ./pair.so");
    assert_ok(gs_game_load("pair.so", &game, &error));
}

START_TEST(test_incomplete_descriptors_are_refused)
{
    GsRules *rules = NULL;
    GsGame game = {HEAP_GAME("heap")};
    game.play = NULL;
    assert_fails(gs_rules_new(&game, NULL, NULL, &rules, &error), GS_ERROR_GAME, "no play hook");
    game = (GsGame){HEAP_GAME("two words")};
    assert_fails(gs_rules_new(&game, NULL, NULL, &rules, &error), GS_ERROR_GAME, "needs a name");
    game = (GsGame){HEAP_GAME("heap"), .flags = GS_GAME_MISERE};
    assert_fails(gs_rules_new(&game, NULL, NULL, &rules, &error), GS_ERROR_GAME, "IMPARTIAL");
    game.struct_size = 0;
    assert_fails(gs_rules_new(&game, NULL, NULL, &rules, &error), GS_ERROR_INPUT, "struct_size");
    ck_assert_ptr_null(rules);
}

static void write_beyond(GsContext *ctx, GsGame *game)
{
    memset(game + 1, 0, sizeof(uint64_t));
}

/* Under AddressSanitizer, a read past the shorter struct or a write past the copy would show. */
START_TEST(test_older_and_newer_descriptors_work)
{
    size_t sizes[] = {offsetof(GsGame, summary), sizeof(GsGame) + sizeof(uint64_t)};
    GsGame whole = {HEAP_GAME("heap"), .setup = write_beyond};
    whole.struct_size = sizes[_i];
    g_autofree GsGame *game = g_malloc0(sizes[_i]);
    memcpy(game, &whole, MIN(sizes[_i], sizeof whole));
    GsRules *rules = NULL;
    assert_ok(gs_rules_new(game, NULL, NULL, &rules, &error));
    GsSolver *solver = test_solver(rules, (GsOptions){0});
    gs_rules_free(rules);
    ck_assert_int_eq(test_solve(solver, NULL).value, GS_VALUE_WIN);
    gs_solver_free(solver);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("catalog");
    TCase *tests = test_case(suite, "catalog");
    tcase_add_test(tests, test_a_near_miss_gets_a_suggestion);
    tcase_add_test(tests, test_files_that_are_no_plugins_are_refused_by_cause);
#ifdef WITH_ELF
    tcase_add_test(tests, test_a_plugin_that_is_cut_short_is_refused);
#endif
    tcase_add_test(tests, test_a_plugin_is_found_through_a_link_and_up);
    tcase_add_test(tests, test_a_plugin_may_hold_several_games);
    tcase_add_test(tests, test_the_catalog_lists_games_and_problems);
    tcase_add_test(tests, test_the_current_folder_is_never_searched_unasked);
    tcase_add_test(tests, test_incomplete_descriptors_are_refused);
    tcase_add_loop_test(tests, test_older_and_newer_descriptors_work, 0, 2);
    return suite;
}
