/* The start and end of every verb, and what they all print. */
#include "job.h"

const char *program_name(void)
{
    return program_game == GS_GRID_QUEENS ? "queens" : "tango";
}

CliOption method_option(GsPuzzleMethod *method)
{
    static const char *const methods[] = {"auto", "search", "sat", "algebra", NULL};
    return (CliOption){"method", "NAME", "How to solve", .choice = method, .choices = methods};
}

CliOption output_option(const char **path)
{
    return (CliOption){"output",      "FILE",       "Write it here, not to standard output",
                       .letter = 'o', .text = path, .file = CLI_WRITES};
}

bool job_begin(Job *job, CliUsage usage, int argc, char **argv)
{
    *job = (Job){.usage = usage};
    bool reads = !usage.arguments || usage.arguments[0];
    CliOption *option = job->options;
    if (usage.options) {
        *option++ = (CliOption){.group = usage.options};
    }
    *option++ = (CliOption){
        "surface", "NAME", "plane, cylinder, torus, moebius, moebius-v, klein, or a variant's name",
        .text = &job->surface};
    if (program_game == GS_GRID_TANGO) {
        *option++ = (CliOption){"takuzu", NULL, "No two rows may be equal, and no two columns",
                                .flag = &job->takuzu};
    }
    if (reads) {
        *option++ = (CliOption){"puzzle", "NAME", "Only the puzzle with this name, or this number",
                                .text = &job->wanted};
    }
    if (reads && program_game == GS_GRID_TANGO) {
        *option = (CliOption){"cells", "SYMBOLS",
                              "The file's symbols for sun, moon and open, as 10x or 1,-1,0",
                              .text = &job->cells};
    }
    job->usage.name = g_strdup_printf("gamesolve %s %s", program_name(), argv[0]);
    job->usage.options = job->options;
    job->usage.arguments = !reads ? NULL : usage.arguments ? usage.arguments : "FILE...";
    if (reads && !usage.notes) {
        job->usage.notes = "FILE is a puzzle file, - for standard input, or the board itself with "
                           "its rows parted by spaces.";
    }
    GsSurface surface = GS_SURFACE_PLANE;
    bool begun = cli_begin(&job->cli, &job->usage, argc, argv) && job_surface(job, &surface);
    job->cli.progress.advice = "Set a limit with --time SECONDS, or try a smaller board";
    return begun;
}

int job_end(Job *job)
{
    int status = cli_end(&job->cli);
    g_free((char *)job->usage.name);
    g_free(job->title);
    return status;
}

bool job_surface(Job *job, GsSurface *surface)
{
    const char *name = job->surface ? job->surface : "plane";
    return cli_check(&job->cli, gs_grid_surface_parse(name, surface, &job->cli.error));
}

bool job_check(Job *job, GsStatus status)
{
    return cli_check_at(&job->cli, status, job->title);
}

GsPuzzle *job_puzzle(Job *job)
{
    GsPuzzle *puzzle = NULL;
    job_check(job, gs_grid_puzzle(job->grid, &puzzle, &job->cli.error));
    return puzzle;
}

GsJson *job_json(const Job *job)
{
    GsJson *json = cli_json_new();
    gs_json_string(json, "name", gs_grid_name(job->grid));
    return json;
}

void job_json_cell(const Job *job, GsJson *json, const char *key, uint32_t cell)
{
    gs_json_array(json, key);
    gs_json_uint(json, NULL, cell / gs_grid_size(job->grid) + 1);
    gs_json_uint(json, NULL, cell % gs_grid_size(job->grid) + 1);
    gs_json_close(json);
}

void job_show(Job *job, const uint8_t *solution, const uint8_t *highlight)
{
    Cli *cli = &job->cli;
    uint32_t flags = cli_colour(cli, CLI_PLAIN)[0] ? GS_GRID_VIEW_COLOUR : 0;
    const GsGridView view = {sizeof view, flags, solution, highlight};
    char *text = NULL;
    if (job_check(job, gs_grid_diagram(job->grid, &view, &text, &cli->error))) {
        cli_print(cli, "\n");
        cli_print_indented(cli, g_strchomp(text));
        cli_print(cli, "\n");
    }
    gs_free(text);
}
