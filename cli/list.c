/* gamesolve list: the games on the plug-in path. */
#include "commands.h"

static const CliUsage usage = {
    .name = "gamesolve list",
    .summary = "Lists the installed games, and those in the folders of GAMESOLVE_PATH.",
    .instant = true,
};

static char **param_names(const GsGame *game)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    GsParam param;
    for (uint32_t i = 0; gs_game_param(game, i, &param, sizeof param); i++) {
        g_strv_builder_add(names, param.name);
    }
    return g_strv_builder_end(names);
}

static void list_game(Cli *cli, CliTable *table, const GsGame *loaded)
{
    GsGame game = {.struct_size = sizeof game};
    gs_game_copy(loaded, &game);
    g_auto(GStrv) params = param_names(loaded);
    if (cli->json) {
        g_autoptr(GsJson) json = cli_json_new();
        gs_json_string(json, "game", game.name);
        gs_json_string(json, "summary", game.summary);
        gs_json_strings(json, "parameters", (const char *const *)params);
        cli_json_print(cli, json);
    } else {
        g_autofree char *keys = g_strjoinv(" ", params);
        cli_table_add(table, "%s", game.name);
        cli_table_add(table, "%s", keys);
        cli_table_add(table, "%s", game.summary ? game.summary : "");
    }
}

static void list_games(Cli *cli)
{
    GsCatalog *catalog = gs_catalog_new();
    g_autoptr(CliTable) table = cli_table_new("Game", "Parameters", "Summary", NULL);
    for (uint32_t i = 0; gs_catalog_game(catalog, i); i++) {
        list_game(cli, table, gs_catalog_game(catalog, i));
    }
    cli_table_print(cli, table);
    for (uint32_t i = 0; gs_catalog_problem(catalog, i); i++) {
        cli_warn(cli, "skipped: %s", gs_catalog_problem(catalog, i));
    }
    if (!gs_catalog_game(catalog, 0)) {
        cli_warn(cli, "no game is installed; set GAMESOLVE_PATH to a folder of plug-ins");
    }
    gs_catalog_free(catalog);
}

int command_list(int argc, char **argv)
{
    Cli cli;
    if (cli_begin(&cli, &usage, argc, argv)) {
        list_games(&cli);
    }
    return cli_end(&cli);
}
