/* A one-player puzzle's solution for people, move by move. */
#include "answer.h"

/* A longer solution is printed as its moves alone. */
enum { STEPS_SHOWN = 200 };

static bool print_steps(Cli *cli, const Answer *answer)
{
    GsRules *rules = answer->rules;
    bool has_text = gs_rules_game(rules)->format;
    g_autoptr(CliTable) table = cli_table_new(">Step", "Move", "Position", NULL);
    g_autofree void *position = g_memdup2(answer->position->bytes, gs_rules_position_size(rules));
    for (guint i = 0; answer->line[i]; i++) {
        g_auto(CliText) text = NULL;
        GsMove move;
        if (!cli_check(cli, gs_move_parse(rules, position, answer->line[i], &move, &cli->error)) ||
            !cli_check(cli, gs_position_play(rules, position, move, NULL, NULL, &cli->error)) ||
            (has_text &&
             !cli_check(cli, gs_position_format(rules, position, &text, &cli->error)))) {
            return false;
        }
        cli_table_add(table, "%u", i + 1);
        cli_table_add(table, "%s", answer->line[i]);
        cli_table_add(table, "%s", text ? text : "");
    }
    cli_table_print(cli, table);
    return true;
}

bool answer_print_solution(Cli *cli, const Answer *answer)
{
    guint count = answer->line ? g_strv_length(answer->line) : 0;
    if (count == 0) {
        return true;
    }
    cli_print(cli, "\n");
    if (count > STEPS_SHOWN) {
        g_autofree char *moves = cli_line_text(answer->line);
        cli_print_wrapped(cli, moves);
    } else if (!print_steps(cli, answer)) {
        return false;
    }
    if (count < answer->result.distance) {
        g_autofree char *more = cli_counted(answer->result.distance - count, "move", "moves");
        cli_print(cli, "and %s more\n", more);
    }
    return true;
}
