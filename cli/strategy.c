/* gamesolve strategy: writes a proved win out as a strategy, or checks one that is written. */
#include "commands.h"
#include "request.h"

#include <gamesolve/playbook.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GsPlaybook, gs_playbook_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GsStrategyReport, gs_strategy_report_free)

typedef struct Job {
    Request request;
    const char *output, *input;
    bool unchecked;
    gint64 began;
} Job;

static const struct {
    const char *name, *finding, *line;
} verdicts[] = {
    [GS_VERDICT_WINS] = {"wins", "wins against every reply", "Longest game"},
    [GS_VERDICT_TIES] = {"ties", "can be held to a tie", "Line"},
    [GS_VERDICT_ENDLESS] = {"endless", "can be kept playing for ever", "Line"},
    [GS_VERDICT_LOSES] = {"loses", "can be beaten", "Line"},
    [GS_VERDICT_STUCK] = {"stuck", "is not complete", "It has no answer to"},
};

/* The options for the next stage: --time holds for them all together. */
static const GsOptions *remaining(Job *job)
{
    GsOptions *options = &job->request.cli.options;
    gint64 now = g_get_monotonic_time();
    if (options->max_seconds > 0) {
        double spent = (double)(now - job->began) / G_USEC_PER_SEC;
        options->max_seconds = MAX(options->max_seconds - spent, 1e-3);
    }
    job->began = now;
    return options;
}

static const char *owner_of(Job *job, const GsPlaybook *playbook)
{
    GsRules *rules = job->request.rules;
    int32_t mover = -1;
    gs_position_to_move(rules, gs_playbook_position(playbook), &mover, NULL);
    if (!gs_playbook_second(playbook)) {
        return gs_rules_player(rules, mover);
    }
    return mover < 0 ? "the player who is not to move" : gs_rules_player(rules, !mover);
}

static void print_json(Job *job, const GsPlaybook *playbook, const GsStrategyReport *report,
                       char *const *line)
{
    g_autoptr(GsJson) json = cli_json_new();
    cli_json_game(json, job->request.rules);
    gs_json_string(json, "player", gs_playbook_second(playbook) ? "opponent" : "mover");
    gs_json_uint(json, "steps", gs_playbook_steps(playbook));
    gs_json_string(json, "file", job->input ? job->input : job->output);
    gs_json_string(json, "verdict",
                   report ? verdicts[gs_strategy_report_verdict(report)].name : NULL);
    if (report) {
        gs_json_uint(json, "positions", gs_strategy_report_positions(report));
        gs_json_strings(json, "line", (const char *const *)line);
    }
    cli_json_print(&job->request.cli, json);
}

static void print_text(Job *job, const GsPlaybook *playbook, const GsStrategyReport *report,
                       char *const *line)
{
    Cli *cli = &job->request.cli;
    g_autofree char *title = cli_game_title(job->request.rules);
    g_autofree char *steps = cli_counted(gs_playbook_steps(playbook), "step", "steps");
    cli_print(cli, "%s: a strategy of %s for %s%s%s.\n", title, steps, owner_of(job, playbook),
              job->output ? ", written to " : "", job->output ? job->output : "");
    if (report) {
        GsVerdict verdict = gs_strategy_report_verdict(report);
        g_autofree char *moves = cli_line_text(line);
        cli_print(cli, "It %s%s%s.\n%s: %s\n",
                  cli_colour(cli, verdict == GS_VERDICT_WINS ? CLI_GREEN : CLI_RED),
                  verdicts[verdict].finding, cli_colour(cli, CLI_PLAIN), verdicts[verdict].line,
                  *moves ? moves : "the first position");
    }
}

static void check_and_print(Job *job, const GsPlaybook *playbook)
{
    Cli *cli = &job->request.cli;
    g_autoptr(GsStrategyReport) report = NULL;
    g_auto(GStrv) line = NULL;
    if (!job->unchecked &&
        cli_check(cli, gs_playbook_check(playbook, remaining(job), &report, &cli->error))) {
        uint64_t count = 0;
        const GsMove *moves = gs_strategy_report_line(report, &count);
        line =
            cli_line_names(cli, job->request.rules, gs_playbook_position(playbook), moves, count);
        if (!line) {
            return;
        }
        if (gs_strategy_report_verdict(report) != GS_VERDICT_WINS) {
            cli->status = CLI_EXIT_FAILED;
        }
    }
    (cli->json ? print_json : print_text)(job, playbook, report, line);
}

static bool write_strategy(Cli *cli, const CliPosition *position, void *data)
{
    Job *job = data;
    g_autoptr(GsSolver) solver = NULL;
    g_autoptr(GsPlaybook) playbook = NULL;
    bool made =
        cli_check(cli, gs_solver_new(job->request.rules, &cli->options, &solver, &cli->error)) &&
        cli_check(cli, gs_playbook_new(solver, position->bytes, &playbook, &cli->error));
    g_clear_pointer(&solver, gs_solver_free);
    if (made && (!job->output || cli_check(cli, gs_playbook_save(playbook, job->output,
                                                                 remaining(job), &cli->error)))) {
        check_and_print(job, playbook);
    }
    return made;
}

static void run_job(Job *job)
{
    Request *request = &job->request;
    Cli *cli = &request->cli;
    g_autoptr(GsPlaybook) playbook = NULL;
    job->began = g_get_monotonic_time();
    cli->options.flags |= job->input ? GS_OPTION_TRUST : 0; /* or opening would check it too */
    if (!job->input) {
        cli_each_position(cli, request->rules, &request->where, write_strategy, job);
    } else if (job->output || job->unchecked || cli_where_is_given(&request->where)) {
        cli_fail_usage(cli, "--check reads a whole strategy, so it does not go with --output, "
                            "--no-check, --position or --moves");
    } else if (cli_check(cli, gs_playbook_open(job->input, request->rules, &cli->options, &playbook,
                                               &cli->error))) {
        check_and_print(job, playbook);
    }
}

int command_strategy(int argc, char **argv)
{
    Job job = {0};
    const CliOption options[] = {
        {"output", "FILE", "Write the strategy here", .letter = 'o', .text = &job.output,
         .file = CLI_WRITES},
        {"no-check", NULL, "Do not play it against every reply", .flag = &job.unchecked},
        {"check", "FILE", "Solve nothing, and check this strategy", .text = &job.input,
         .file = CLI_READS},
        {0},
    };
    const CliUsage usage = {
        .name = "gamesolve strategy",
        .arguments = "GAME [key=value...]",
        .summary = "Writes out how the winner of a position wins, with an answer to every reply,\n"
                   "and checks that strategy from the rules alone.",
        .options = options,
    };
    if (request_begin(&job.request, &usage, REQUEST_TABLE, argc, argv) &&
        request_open(&job.request)) {
        run_job(&job);
    }
    return request_end(&job.request);
}
