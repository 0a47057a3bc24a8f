/* draw and page: a board as a picture, and as a page to play on. */
#include "verbs.h"

typedef struct {
    const char *output;
    bool solved;
} Settings;

static void deliver(Job *job, const Settings *settings, const char *key, const char *text)
{
    Cli *cli = &job->cli;
    const char *path = settings->output;
    if (path && !cli_check(cli, gs_text_save(path, text, &cli->error))) {
        return;
    }
    if (cli->json) {
        g_autoptr(GsJson) json = job_json(job);
        gs_json_string(json, path ? "file" : key, path ? path : text);
        cli_json_print(cli, json);
    } else if (path) {
        cli_print(cli, "Wrote %s.\n", path);
    } else {
        cli_print(cli, "%s", text);
    }
}

/* Fills `room` with a solution, and after it the cells in which another differs. */
static bool solve(Job *job, uint8_t *room, GsGridView *view)
{
    Cli *cli = &job->cli;
    g_autoptr(GsPuzzle) puzzle = job_puzzle(job);
    GsPuzzleResult result = {.struct_size = sizeof result};
    if (!puzzle || !job_check(job, gs_puzzle_solve(puzzle, GS_PUZZLE_AUTO, &cli->options, 2, room,
                                                   &result, &cli->error))) {
        return false;
    }
    uint32_t cells = gs_puzzle_cells(puzzle);
    for (uint32_t cell = 0; cell < cells; cell++) {
        room[cells + cell] ^= room[cell];
    }
    view->solution = result.count ? room : NULL;
    view->highlight = result.count == 2 ? room + cells : NULL;
    if (result.count != 1) {
        cli_warn(cli, "%s",
                 result.count ? "another solution differs in the ringed cells"
                              : "there is no solution to draw");
    }
    return true;
}

static void draw(Job *job, void *data)
{
    const Settings *settings = data;
    uint8_t room[2 * MAX_CELLS] = {0};
    GsGridView view = {.struct_size = sizeof view};
    g_auto(CliText) text = NULL;
    if ((!settings->solved || solve(job, room, &view)) &&
        job_check(job, gs_grid_svg(job->grid, &view, &text, &job->cli.error))) {
        deliver(job, settings, "svg", text);
    }
}

static void make_page(Job *job, void *data)
{
    g_auto(CliText) text = NULL;
    if (job_check(job, gs_grid_page(job->grid, &job->cli.options, &text, &job->cli.error))) {
        deliver(job, data, "html", text);
    }
}

static int run(CliUsage usage, JobFunc make, Settings *settings, int argc, char **argv)
{
    Job job;
    usage.arguments = "FILE";
    if (job_begin(&job, usage, argc, argv)) {
        job_one(&job, make, settings);
    }
    return job_end(&job);
}

int verb_draw(int argc, char **argv)
{
    Settings settings = {0};
    const CliOption options[] = {
        output_option(&settings.output),
        {"solved", NULL, "Draw the solution too", .flag = &settings.solved},
        {0},
    };
    const CliUsage usage = {.summary = "Draw a puzzle as SVG.", .options = options};
    return run(usage, draw, &settings, argc, argv);
}

int verb_page(int argc, char **argv)
{
    Settings settings = {0};
    const CliOption options[] = {output_option(&settings.output), {0}};
    const CliUsage usage = {
        .summary = "Make one HTML file on which to play a puzzle, with no server and no network.",
        .options = options,
    };
    return run(usage, make_page, &settings, argc, argv);
}
