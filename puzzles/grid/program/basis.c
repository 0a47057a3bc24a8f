/* basis: the reduced Groebner basis, or the maximal ideals. */
#include "algebra.h"
#include "verbs.h"

typedef struct {
    Algebra algebra;
    bool decompose;
} Settings;

typedef struct {
    Job *job;
    GsJson *json; /* NULL for people */
    uint64_t count;
} Components;

static bool print_component(const uint8_t *solution, const char *basis, void *data)
{
    Components *components = data;
    Cli *cli = &components->job->cli;
    char *answer = NULL;
    if (!job_check(components->job,
                   gs_grid_answer(components->job->grid, solution, &answer, &cli->error))) {
        return false;
    }
    if (components->json) {
        gs_json_object(components->json, NULL);
        gs_json_string(components->json, "solution", answer);
        algebra_json_lines(components->json, "basis", basis);
        gs_json_close(components->json);
    } else {
        cli_print(cli, "%s# the maximal ideal of %s\n%s", components->count ? "\n" : "", answer,
                  basis);
    }
    components->count++;
    gs_free(answer);
    return cli_flush(cli);
}

static void print_components(Job *job, const Algebra *algebra, const GsPuzzle *puzzle)
{
    Cli *cli = &job->cli;
    g_autoptr(GsJson) json = cli->json ? algebra_json(job, algebra) : NULL;
    Components components = {job, json, 0};
    if (json) {
        gs_json_array(json, "ideals");
    }
    GsStatus status = gs_ideal_decompose(puzzle, &algebra->ring, &cli->options, print_component,
                                         &components, &cli->error);
    if (!algebra_check(job, algebra, status, "ideals") || !cli_flush(cli)) {
        return;
    }
    if (json) {
        gs_json_close(json);
        gs_json_uint(json, "solutions", components.count);
        cli_json_print(cli, json);
    } else if (components.count == 0) {
        cli_print(cli, "# There is no solution: the unit ideal lies in no maximal ideal.\n");
    }
}

static void print_basis(Job *job, void *data)
{
    Settings *settings = data;
    Algebra *algebra = &settings->algebra;
    Cli *cli = &job->cli;
    int64_t began = g_get_monotonic_time();
    g_autoptr(GsPuzzle) puzzle = job_puzzle(job);
    if (!puzzle) {
        return;
    }
    algebra_print_heading(job, algebra);
    if (settings->decompose) {
        print_components(job, algebra, puzzle);
        return;
    }
    char *text = NULL;
    uint64_t dimension = 0;
    GsStatus status =
        gs_ideal_basis(puzzle, &algebra->ring, &cli->options, &text, &dimension, &cli->error);
    if (!algebra_check(job, algebra, status, "basis")) {
        return;
    }
    if (cli->json) {
        g_autoptr(GsJson) json = algebra_json(job, algebra);
        gs_json_uint(json, "solutions", dimension);
        algebra_json_lines(json, "basis", text);
        cli_json_seconds(json, (double)(g_get_monotonic_time() - began) / G_USEC_PER_SEC);
        cli_json_print(cli, json);
    } else {
        cli_print(cli, "%s", text);
    }
    gs_free(text);
}

int verb_basis(int argc, char **argv)
{
    Settings settings = {0};
    const CliOption options[] = {
        algebra_field_option(&settings.algebra),
        {"decompose", NULL, "Give the maximal ideals instead, one for each solution",
         .flag = &settings.decompose},
        {0},
    };
    const CliUsage usage = {
        .summary = "Print the reduced Groebner basis of each puzzle's ideal, a polynomial a line.",
        .options = options,
    };
    Job job;
    if (algebra_begin(&job, &settings.algebra, usage, argc, argv)) {
        job_each(&job, print_basis, &settings);
    }
    return job_end(&job);
}
