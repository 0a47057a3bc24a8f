/* count: the exact number of solutions, and a list of them. */
#include "verbs.h"

typedef struct {
    GsPuzzleMethod method;
    uint32_t size;
    bool list;
} Settings;

static bool print_solution(const uint8_t *solution, void *data)
{
    Job *job = data;
    Cli *cli = &job->cli;
    char *text = NULL;
    if (!job_check(job, gs_grid_answer(job->grid, solution, &text, &cli->error))) {
        return false;
    }
    if (cli->json) {
        g_autoptr(GsJson) json = job_json(job);
        gs_json_string(json, "solution", text);
        cli_json_print(cli, json);
    } else {
        cli_print(cli, "%s\n", text);
    }
    gs_free(text);
    return cli_flush(cli);
}

static void print_count(Job *job, const GsPuzzleResult *result, bool complete)
{
    Cli *cli = &job->cli;
    if (cli->json) {
        g_autoptr(GsJson) json = job_json(job);
        if (!complete) {
            gs_json_string(json, "solutions", "unknown");
        }
        gs_json_uint(json, complete ? "solutions" : "at_least", result->count);
        gs_json_string(json, "method", gs_puzzle_method_name(result->method));
        gs_json_uint(json, "nodes", result->nodes);
        cli_json_seconds(json, result->seconds);
        cli_json_print(cli, json);
        return;
    }
    g_autofree char *counted = cli_counted(result->count, "solution", "solutions");
    if (complete) {
        cli_print(cli, "There %s %s.\n", result->count == 1 ? "is" : "are", counted);
    } else {
        cli_print(cli, "The count is unknown: %s so far.\n", counted);
    }
}

static void count(Job *job, void *data)
{
    const Settings *settings = data;
    Cli *cli = &job->cli;
    g_autoptr(GsPuzzle) puzzle = job_puzzle(job);
    if (!puzzle) {
        return;
    }
    GsPuzzleResult result = {.struct_size = sizeof result};
    GsStatus status = settings->list ? gs_puzzle_list(puzzle, settings->method, &cli->options,
                                                      print_solution, job, &result, &cli->error)
                                     : gs_puzzle_count(puzzle, settings->method, &cli->options,
                                                       &result, &cli->error);
    if (status == GS_OK || cli_is_stop(status)) {
        print_count(job, &result, status == GS_OK && cli_flush(cli));
    }
    job_check(job, status);
}

static void count_empty_board(Job *job, Settings *settings)
{
    Cli *cli = &job->cli;
    GsSurface surface = GS_SURFACE_PLANE;
    g_autoptr(GsGrid) grid = NULL;
    if (cli->word_count) {
        cli_fail_usage(cli, "give --size or a file, not both");
    } else if (job_surface(job, &surface) &&
               job_check(job,
                         gs_grid_new(program_game, settings->size, surface, &grid, &cli->error)) &&
               job_check(job, gs_grid_set_takuzu(grid, job->takuzu, &cli->error))) {
        job->grid = grid;
        count(job, settings);
        job->grid = NULL;
    }
}

int verb_count(int argc, char **argv)
{
    Settings settings = {0};
    const CliOption options[] = {
        {"size", "N", "In place of a file, the board with no regions or clues",
         .count32 = &settings.size, .min = 1, .max = GS_GRID_MAX_SIZE},
        {"list", NULL, "Print the solutions too, one a line", .flag = &settings.list},
        method_option(&settings.method),
        {0},
    };
    const CliUsage usage = {.summary = "Count each puzzle's solutions exactly.",
                            .options = options};
    Job job;
    if (job_begin(&job, usage, argc, argv)) {
        if (settings.size) {
            count_empty_board(&job, &settings);
        } else {
            job_each(&job, count, &settings);
        }
    }
    return job_end(&job);
}
