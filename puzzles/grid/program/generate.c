/* generate: new puzzles, as a puzzle file. */
#include "verbs.h"

enum { RANDOM_SEEDS = 1000000, MOST_PUZZLES = 100000 };

typedef struct {
    GsGridRecipe recipe;
    uint64_t count;
    const char *output;
    GString *file;
} Order;

static bool make_one(Job *job, Order *order, bool first)
{
    Cli *cli = &job->cli;
    g_autoptr(GsGrid) grid = NULL;
    g_auto(CliText) text = NULL;
    if (!cli_check(cli, gs_grid_generate(&order->recipe, &cli->options, &grid, &cli->error)) ||
        !cli_check(cli, gs_grid_format(grid, &text, &cli->error))) {
        return false;
    }
    if (order->output) {
        g_string_append_printf(order->file, "%s%s", first ? "" : "\n", text);
    }
    if (cli->json) {
        g_autoptr(GsJson) json = cli_json_new();
        gs_json_string(json, "name", gs_grid_name(grid));
        gs_json_uint(json, "seed", order->recipe.seed);
        gs_json_string(json, "puzzle", text);
        cli_json_print(cli, json);
    } else if (!order->output) {
        cli_print(cli, "%s%s", first ? "" : "\n", text);
    }
    return cli_flush(cli);
}

/* The puzzles that were made before a stop are kept, but do not replace an older file. */
static void make_all(Job *job, Order *order)
{
    Cli *cli = &job->cli;
    g_autoptr(GString) file = order->file = g_string_new(NULL);
    for (uint64_t i = 0; i < order->count && make_one(job, order, i == 0); i++) {
        order->recipe.seed++;
    }
    if (file->len && cli->status && g_file_test(order->output, G_FILE_TEST_IS_REGULAR)) {
        cli_warn(cli, "%s is left as it was", order->output);
    } else if (file->len && cli_check(cli, gs_text_save(order->output, file->str, &cli->error)) &&
               !cli->json) {
        cli_print(cli, "Wrote %s.\n", order->output);
    }
}

int verb_generate(int argc, char **argv)
{
    static const char *const difficulties[] = {"easy", "medium", "hard", "expert", NULL};
    Order order = {
        .recipe = {.struct_size = sizeof(GsGridRecipe),
                   .game = program_game,
                   .size = program_game == GS_GRID_QUEENS ? 8 : 6,
                   .seed = g_random_int_range(1, RANDOM_SEEDS)},
        .count = 1,
    };
    int32_t choice = -1;
    const CliOption options[] = {
        {"size", "N", "Rows and columns (default: 8 for Queens, 6 for Tango)",
         .count32 = &order.recipe.size, .min = 1, .max = GS_GRID_MAX_SIZE},
        {"seed", "S", "The same seed gives the same puzzle (default: a random one)",
         .count = &order.recipe.seed},
        {"difficulty", "D", "By the hardest deduction needed", .choice = &choice,
         .choices = difficulties},
        {"count", "K", "Make K puzzles, from the seeds S, S+1 and so on", .count = &order.count,
         .min = 1, .max = MOST_PUZZLES},
        output_option(&order.output),
        {0},
    };
    const CliUsage usage = {
        .arguments = "",
        .summary =
            "Make a puzzle with exactly one solution. Its name tells its difficulty and seed.",
        .notes = "The default difficulty is medium, or easy at a size that has no medium puzzle.",
        .options = options,
    };
    Job job;
    if (job_begin(&job, usage, argc, argv) && job_surface(&job, &order.recipe.surface)) {
        order.recipe.difficulty = GS_GRID_EASY + choice;
        order.recipe.takuzu = job.takuzu;
        make_all(&job, &order);
    }
    return job_end(&job);
}
