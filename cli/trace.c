/* --trace: the solver's steps, printed before its answer. */
#include "trace.h"

#include "answer.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GsTrace, gs_trace_free)

/* Deeper steps give their depth as a number. */
enum { DEEPEST_INDENT = 24 };

static void print_step(Cli *cli, const GsTraceStep *step, const GsResult *result)
{
    if (cli->json) {
        g_autoptr(GsJson) json = cli_json_new();
        gs_json_string(json, "step", step->kind);
        gs_json_uint(json, "depth", step->depth);
        gs_json_string(json, "text", step->text);
        if (step->position) {
            gs_json_string(json, "position", step->position);
            answer_add_result_json(json, result);
        }
        cli_json_print(cli, json);
        return;
    }
    bool heading = g_strv_contains((const char *[]){"round", "question", "sum", NULL}, step->kind);
    CliColour colour = strcmp(step->kind, "cutoff") == 0 ? CLI_YELLOW : CLI_PLAIN;
    cli_print(cli, "%*s", 2 * (int)MIN(step->depth, DEEPEST_INDENT), "");
    if (step->depth > DEEPEST_INDENT) {
        cli_print(cli, "(%" PRIu32 ") ", step->depth);
    }
    cli_print(cli, "%s%s%s\n", cli_colour(cli, heading ? CLI_BOLD : colour), step->text,
              cli_colour(cli, CLI_PLAIN));
}

static bool trace_position(Cli *cli, const CliPosition *position, void *data)
{
    const Request *request = data;
    g_autoptr(GsTrace) trace = NULL;
    GsStatus status = gs_trace_new(request->rules, position->bytes, request->trace_steps,
                                   &cli->options, &trace, &cli->error);
    GsTraceStep step = {.struct_size = sizeof step};
    GsResult result = {.struct_size = sizeof result};
    for (uint64_t i = 0; trace && gs_trace_step(trace, i, &step, &result); i++) {
        print_step(cli, &step, &result);
    }
    if (!cli_check(cli, status)) {
        return false;
    }
    gs_trace_result(trace, &result);
    cli->options.method = result.method;
    cli_print(cli, "%s", cli->json ? "" : "\n");
    return cli_flush(cli);
}

bool trace_print(Request *request)
{
    if (request->trace && request->where.batch) {
        return cli_fail_usage(&request->cli,
                              "--trace follows one position, so it cannot go with --batch");
    }
    return !request->trace || cli_each_position(&request->cli, request->rules, &request->where,
                                                trace_position, request);
}
