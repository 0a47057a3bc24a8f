/* Opening a saved table, with the rules that it names. */
#include "saved.h"

GsTable *saved_open(Cli *cli, const char *game)
{
    if (cli->word_count == 0) {
        cli_fail_usage(cli, "name a table's file; 'gamesolve solve GAME --save FILE' makes one");
        return NULL;
    }
    if (cli->word_count > 1) {
        cli_fail_usage(cli, "unexpected '%s': the file itself names its game and parameters",
                       cli->words[1]);
        return NULL;
    }
    const char *path = cli->words[0];
    g_autoptr(GsRules) rules = NULL;
    if (game) {
        const GsGame *loaded = cli_load_game(cli, game);
        if (!loaded ||
            !cli_check(cli, gs_rules_from_table(path, loaded, NULL, &rules, &cli->error))) {
            return NULL;
        }
    }
    GsTable *table = NULL;
    cli_check(cli, gs_table_open(path, rules, &cli->options, &table, &cli->error));
    return table;
}
