/* hint: a wrong mark, or the easiest next deduction. */
#include "verbs.h"

static uint32_t cell_of(GsLiteral literal)
{
    return literal < 0 ? ~literal : literal;
}

static const char *value_name(GsLiteral literal)
{
    if (program_game == GS_GRID_QUEENS) {
        return literal < 0 ? "cross" : "queen";
    }
    return literal < 0 ? "moon" : "sun";
}

static void print_json(Job *job, const GsGridHint *hint)
{
    static const char *const kinds[] = {"forced", "wrong", "solved", "choice", "unsolvable"};
    g_autoptr(GsJson) json = job_json(job);
    gs_json_string(json, "hint", hint ? kinds[hint->kind] : "unknown");
    if (hint) {
        gs_json_array(json, "cells");
        for (uint32_t i = 0; i < hint->count; i++) {
            job_json_cell(job, json, NULL, cell_of(hint->cells[i]));
        }
        gs_json_close(json);
        gs_json_array(json, "values");
        for (uint32_t i = 0; i < hint->count; i++) {
            gs_json_string(json, NULL, value_name(hint->cells[i]));
        }
        gs_json_close(json);
        gs_json_string(json, "difficulty",
                       hint->difficulty ? gs_grid_difficulty_name(hint->difficulty) : NULL);
        gs_json_string(json, "reason", hint->reason);
    }
    cli_json_print(&job->cli, json);
}

static void print_text(Job *job, const GsGridHint *hint, bool with_board)
{
    uint8_t highlight[MAX_CELLS] = {0};
    for (uint32_t i = 0; hint && i < hint->count; i++) {
        highlight[cell_of(hint->cells[i])] = 1;
    }
    if (with_board) {
        job_show(job, NULL, highlight);
    }
    cli_print_wrapped(&job->cli, hint ? hint->reason : "The next step is unknown.");
}

/* Gives a hint, and makes its marks on `grid`. Returns whether it was a deduction. */
static bool take_step(Job *job, GsGrid *grid, bool all)
{
    Cli *cli = &job->cli;
    GsGridHint *hint = NULL;
    GsStatus status = gs_grid_hint(grid, &cli->options, &hint, &cli->error);
    bool forced = hint && hint->kind == GS_GRID_HINT_FORCED;
    if (cli->json && (hint || cli_is_stop(status))) {
        print_json(job, hint);
    } else if (hint || cli_is_stop(status)) {
        print_text(job, hint, !all || !forced);
    }
    for (uint32_t i = 0; forced && i < hint->count; i++) {
        gs_grid_set_mark(grid, cell_of(hint->cells[i]),
                         hint->cells[i] < 0 ? GS_MARK_FALSE : GS_MARK_TRUE, NULL);
    }
    gs_free(hint);
    return job_check(job, status) && forced && cli_flush(cli);
}

/* All the steps together get the time limit. */
static void advise(Job *job, void *data)
{
    bool all = *(const bool *)data;
    GsOptions *options = &job->cli.options;
    g_autoptr(GsGrid) grid = NULL;
    if (!job_check(job, gs_grid_copy(job->grid, &grid, &job->cli.error))) {
        return;
    }
    job->grid = grid;
    double limit = options->max_seconds;
    g_autoptr(GTimer) timer = g_timer_new();
    while (take_step(job, grid, all) && all) {
        if (limit > 0 && g_timer_elapsed(timer, NULL) >= limit) {
            cli_fail(&job->cli, CLI_EXIT_LIMIT, "stopped by the time limit of %g s", limit);
            break;
        }
    }
    job->grid = NULL;
}

int verb_hint(int argc, char **argv)
{
    bool all = false;
    const CliOption options[] = {
        {"all", NULL, "Go on, step by step, as far as deductions lead", .flag = &all},
        {0},
    };
    const CliUsage usage = {
        .summary = "Find a wrong mark, or else give the easiest next deduction.\n"
                   "A pair such as (2,5) is row 2, column 5.",
        .options = options,
    };
    Job job;
    if (job_begin(&job, usage, argc, argv)) {
        job_each(&job, advise, &all);
    }
    return job_end(&job);
}
