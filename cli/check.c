/* gamesolve check: tests a game against the descriptor's contract. */
#include "commands.h"

static void print_json(Cli *cli, const GsRules *rules, const GsCheckReport *report)
{
    g_autoptr(GsJson) json = cli_json_new();
    cli_json_game(json, rules);
    gs_json_bool(json, "passed", !gs_check_report_fault(report));
    gs_json_uint(json, "positions", gs_check_report_positions(report));
    gs_json_bool(json, "complete", gs_check_report_complete(report));
    gs_json_string(json, "fault", gs_check_report_fault(report));
    gs_json_string(json, "position", gs_check_report_position(report));
    gs_json_string(json, "moves", gs_check_report_moves(report));
    cli_json_print(cli, json);
}

static void print_stopped(Cli *cli, const GsRules *rules)
{
    if (cli->json) {
        g_autoptr(GsJson) json = cli_json_new();
        cli_json_game(json, rules);
        gs_json_null(json, "passed");
        gs_json_string(json, "stopped", cli->error.message);
        cli_json_print(cli, json);
    } else {
        g_autofree char *title = cli_game_title(rules);
        cli_print(cli, "%s showed no fault before the check was stopped.\n", title);
    }
}

static void print_pass(Cli *cli, const char *title, const GsCheckReport *report)
{
    g_autofree char *count =
        cli_counted(gs_check_report_positions(report), "position", "positions");
    cli_print(cli, "%s %spasses%s: no fault in %s, %s.\n", title, cli_colour(cli, CLI_GREEN),
              cli_colour(cli, CLI_PLAIN), count,
              gs_check_report_complete(report) ? "which is all that play can reach"
                                               : "a sample that --nodes N makes larger");
}

static void print_fault(Cli *cli, const char *title, const GsCheckReport *report)
{
    cli_print(cli, "%s %sfails%s: %s\n", title, cli_colour(cli, CLI_RED),
              cli_colour(cli, CLI_PLAIN), gs_check_report_fault(report));
    const char *position = gs_check_report_position(report);
    const char *moves = gs_check_report_moves(report);
    if (position) {
        cli_print(cli, "Position: %s\n", position);
    }
    if (moves) {
        cli_print(cli, "Moves from the start: %s\n", *moves ? moves : "none");
    }
}

static void print_report(Cli *cli, const GsRules *rules, const GsCheckReport *report)
{
    g_autofree char *title = cli_game_title(rules);
    bool passed = !gs_check_report_fault(report);
    if (cli->json) {
        print_json(cli, rules, report);
    } else {
        (passed ? print_pass : print_fault)(cli, title, report);
    }
    if (!passed) {
        cli->status = CLI_EXIT_FAILED;
    }
}

static void check_game(Cli *cli)
{
    g_autoptr(GsRules) rules = cli_open_rules(cli, cli->words, cli->word_count);
    if (!rules) {
        return;
    }
    GsCheckReport *report = NULL;
    GsStatus status = gs_game_check(rules, &cli->options, &report, &cli->error);
    if (status == GS_OK) {
        print_report(cli, rules, report);
    } else if (cli_is_stop(status)) {
        print_stopped(cli, rules);
    }
    cli_check(cli, status);
    gs_check_report_free(report);
}

int command_check(int argc, char **argv)
{
    Cli cli;
    const CliOption options[] = {
        {"nodes", "N", "Test this many positions (default: 20,000)",
         .count = &cli.options.max_nodes, .min = 1},
        {"seed", "N", "Vary the sample of a large game", .count = &cli.options.seed},
        {0},
    };
    const CliUsage usage = {
        .name = "gamesolve check",
        .arguments = "GAME [key=value...]",
        .summary = "Tests a game's hooks and flags against the contract and against each other,\n"
                   "and shows a position that breaks them.",
        .options = options,
    };
    if (cli_begin(&cli, &usage, argc, argv)) {
        check_game(&cli);
    }
    return cli_end(&cli);
}
