/* gamesolve query: answers from a saved table. */
#include "answer.h"
#include "commands.h"
#include "hardest.h"
#include "saved.h"

int command_query(int argc, char **argv)
{
    Cli cli;
    CliWhere where = {0};
    const char *game = NULL;
    bool analyze = false;
    bool hardest = false;
    const CliOption options[] = {
        CLI_WHERE_OPTIONS(&where),
        {"analyze", NULL, "Give every move's value, and a line of best play", .flag = &analyze},
        HARDEST_OPTION(&hardest),
        SAVED_GAME_OPTION(&game),
        TRUST_OPTION(&cli.options),
        {0},
    };
    const CliUsage usage = {
        .name = "gamesolve query",
        .arguments = "FILE",
        .summary = "Looks up a position's value, distance and best moves in a saved table.",
        .notes = "FILE comes from 'gamesolve solve GAME --save FILE', and names its own game.",
        .options = options,
    };
    if (cli_begin(&cli, &usage, argc, argv)) {
        g_autoptr(GsTable) table = saved_open(&cli, game);
        if (table) {
            cli.options.table = table;
            cli.options.method = GS_METHOD_TABLE;
            cli.options.flags |= gs_table_flags(table) & GS_OPTION_WEAK;
            uint32_t more = analyze ? GS_ANALYZE_MOVES | GS_ANALYZE_LINE : 0;
            if (hardest) {
                hardest_print(&cli, gs_table_rules(table), &where);
            } else {
                answer_positions(&cli, gs_table_rules(table), &where, GS_ANALYZE_BEST | more);
            }
        }
    }
    return cli_end(&cli);
}
