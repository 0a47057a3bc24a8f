/* gamesolve graph and gamesolve export: one walk over a solved game, in different formats. */
#include "commands.h"
#include "request.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GsGraph, gs_graph_free)

/* Beyond this Graphviz takes minutes, and its picture cannot be read. */
enum { MOST_DRAWN = 10000 };

typedef struct Job {
    Request request;
    GsGraphOptions part;
    GsGraphFormat format;
    const char *output;
} Job;

static bool print_piece(const void *bytes, size_t length, void *cli)
{
    cli_print(cli, "%.*s", (int)length, (const char *)bytes);
    return cli_flush(cli);
}

static void report(Job *job, const GsGraph *graph)
{
    Cli *cli = &job->request.cli;
    if (cli->json) {
        g_autoptr(GsJson) json = cli_json_new();
        cli_json_game(json, job->request.rules);
        gs_json_string(json, "file", job->output);
        gs_json_uint(json, "positions", gs_graph_count(graph));
        gs_json_bool(json, "cut", gs_graph_cut(graph) > 0);
        cli_json_print(cli, json);
    } else {
        g_autofree char *count = cli_counted(gs_graph_count(graph), "position", "positions");
        cli_print(cli, "Wrote %s to %s.\n", count, job->output);
    }
}

static bool write_graph(Cli *cli, const CliPosition *position, void *data)
{
    Job *job = data;
    job->part.depth_plies = cli->options.depth_plies;
    cli->options.depth_plies = 0;
    cli->progress.advice = "Try smaller parameters or a later position; --strategy and --depth "
                           "list fewer positions, but do not shorten the solve";
    g_autoptr(GsSolver) solver = NULL;
    g_autoptr(GsGraph) graph = NULL;
    if (!cli_check(cli, gs_solver_new(job->request.rules, &cli->options, &solver, &cli->error)) ||
        !cli_check(cli, gs_graph_new(solver, position->bytes, &job->part, &graph, &cli->error))) {
        return false;
    }
    g_clear_pointer(&solver, gs_solver_free);
    if (job->output) {
        if (cli_check(cli,
                      gs_graph_save(graph, job->format, job->output, &cli->options, &cli->error))) {
            report(job, graph);
        }
        return true;
    }
    GsStatus status =
        gs_graph_write(graph, job->format, print_piece, cli, &cli->options, &cli->error);
    return status != GS_ERROR_IO && cli_check(cli, status); /* cli_flush() has spoken of that */
}

static int run(Job *job, CliUsage usage, bool (*choose_format)(Job *job), int argc, char **argv)
{
    const CliOption options[] = {
        {"output", "FILE", "Write it here, not to standard output", .letter = 'o',
         .text = &job->output, .file = CLI_WRITES},
        {.group = usage.options},
        {"strategy", NULL, "Keep one best move for the winner, and every reply",
         .bits = &job->part.flags, .bit = GS_GRAPH_STRATEGY},
        {"symmetry", NULL, "Keep one position of each symmetry class", .bits = &job->part.flags,
         .bit = GS_GRAPH_SYMMETRY},
        {0},
    };
    usage.arguments = "GAME [key=value...]";
    usage.options = options;
    job->part.struct_size = sizeof job->part;
    Request *request = &job->request;
    if (request_begin(request, &usage, REQUEST_TABLE, argc, argv) && choose_format(job) &&
        request_open(request)) {
        cli_each_position(&request->cli, request->rules, &request->where, write_graph, job);
    }
    return request_end(request);
}

static bool choose_dot(Job *job)
{
    job->format = GS_GRAPH_DOT;
    return job->output || !job->request.cli.json ||
           cli_fail_usage(&job->request.cli, "a graph is DOT; 'gamesolve export' gives it as JSON");
}

int command_graph(int argc, char **argv)
{
    Job job = {.part.max_positions = MOST_DRAWN};
    const CliOption options[] = {
        {"most", "N", "Refuse more positions than this (default: 10,000)",
         .count32 = &job.part.max_positions, .min = 1},
        {0},
    };
    const CliUsage usage = {
        .name = "gamesolve graph",
        .summary = "Writes the positions and moves of a game, with their values, as Graphviz DOT.",
        .notes = "--depth cuts the graph; the values stay exact. For a picture:\n"
                 "  gamesolve graph GAME --strategy | dot -Tsvg -o strategy.svg",
        .options = options,
    };
    return run(&job, usage, choose_dot, argc, argv);
}

static bool choose_rows(Job *job)
{
    if (job->format >= 0) {
        job->format += GS_GRAPH_CSV;
    } else if (job->output) {
        bool json =
            g_regex_match_simple("\\.(nd)?jsonl?$", job->output, G_REGEX_CASELESS | G_REGEX_RAW, 0);
        job->format = json ? GS_GRAPH_JSONL : GS_GRAPH_CSV;
    } else {
        job->format = job->request.cli.json ? GS_GRAPH_JSONL : GS_GRAPH_CSV;
    }
    return true;
}

int command_export(int argc, char **argv)
{
    Job job = {.format = -1};
    const CliOption options[] = {
        {"format", "NAME", "One of", .choice = &job.format,
         .choices = (const char *const[]){"csv", "jsonl", NULL}},
        {"most", "N", "Refuse more positions than this", .count32 = &job.part.max_positions,
         .min = 1},
        {0},
    };
    const CliUsage usage = {
        .name = "gamesolve export",
        .summary = "Writes each position of a game with its value, best moves and fields.",
        .notes = "The format is CSV, or JSON lines for a file named .jsonl, and for standard\n"
                 "output with --json. --depth leaves out later positions; the values stay exact.",
        .options = options,
    };
    return run(&job, usage, choose_rows, argc, argv);
}
