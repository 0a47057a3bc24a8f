/* certificate: a proof that there is no solution or that a cell is forced, and checking one. */
#include "algebra.h"
#include "verbs.h"

#include <string.h>

typedef struct {
    Algebra algebra;
    const char *cell, *check;
    int32_t form;
    uint64_t row, column; /* from 1; 0 without --cell */
    char *saved;          /* the text of the file to check */
} Settings;

static const char *mark_name(GsMark mark)
{
    static const char *const names[][2] = {{"empty", "queen"}, {"moon", "sun"}};
    return names[program_game == GS_GRID_TANGO][mark == GS_MARK_TRUE];
}

static char *describe_claim(const Job *job, const GsCertificateInfo *info)
{
    uint32_t size = gs_grid_size(job->grid);
    const char *mark = mark_name(info->mark);
    return info->cell == GS_NO_CELL ? g_strdup("there is no solution")
                                    : g_strdup_printf("row %u, column %u must be %s%s",
                                                      info->cell / size + 1, info->cell % size + 1,
                                                      strcmp(mark, "empty") != 0 ? "a " : "", mark);
}

static void add_claim(const Job *job, GsJson *json, const GsCertificateInfo *info)
{
    gs_json_string(json, "proves",
                   info->cell == GS_NO_CELL ? "no solution" : mark_name(info->mark));
    if (info->cell != GS_NO_CELL) {
        job_json_cell(job, json, "cell", info->cell);
    }
    gs_json_bool(json, "checked", true);
    gs_json_uint(json, "steps", info->steps);
    gs_json_uint(json, "products", info->products);
    gs_json_uint(json, "terms", info->terms);
    gs_json_uint(json, "degree", info->degree);
}

static void report_none(Job *job, const Settings *settings)
{
    Cli *cli = &job->cli;
    g_autofree char *why =
        settings->cell
            ? g_strdup_printf("row %" PRIu64 ", column %" PRIu64
                              " is not forced: two solutions differ there",
                              settings->row, settings->column)
            : g_strdup("the puzzle has a solution; --cell R,C proves that a cell is forced");
    if (cli->json) {
        g_autoptr(GsJson) json = algebra_json(job, &settings->algebra);
        gs_json_null(json, "proves");
        gs_json_null(json, "certificate");
        cli_json_print(cli, json);
    }
    cli_fail(cli, CLI_EXIT_FAILED, "%s%sthere is no certificate, as %s",
             job->title ? job->title : "", job->title ? ": " : "", why);
}

static void print_certificate(Job *job, Settings *settings, const char *text,
                              const GsCertificateInfo *info)
{
    Cli *cli = &job->cli;
    if (cli->json) {
        g_autoptr(GsJson) json = algebra_json(job, &settings->algebra);
        add_claim(job, json, info);
        gs_json_string(json, "certificate", text);
        cli_json_print(cli, json);
        return;
    }
    g_autofree char *claim = describe_claim(job, info);
    algebra_print_heading(job, &settings->algebra);
    cli_print(cli, "# A proof that %s. It has been multiplied out and checked.\n", claim);
    cli_print(cli, "# Each line is a product (g)*(f), where f is a generator%s.\n%s",
              info->steps > 1 ? " or an earlier claim" : "", text);
}

static void certify(Job *job, void *data)
{
    Settings *settings = data;
    Cli *cli = &job->cli;
    uint32_t size = gs_grid_size(job->grid);
    if (settings->row > size || settings->column > size) {
        cli_fail(cli, CLI_EXIT_USAGE, "there is no cell %s on a board of %u by %u", settings->cell,
                 size, size);
        return;
    }
    int32_t cell =
        settings->cell ? (int32_t)((settings->row - 1) * size + settings->column - 1) : GS_NO_CELL;
    g_autoptr(GsPuzzle) puzzle = job_puzzle(job);
    GsCertificateInfo info = {.struct_size = sizeof info};
    char *text = NULL;
    if (!puzzle || !algebra_check(job, &settings->algebra,
                                  gs_ideal_certify(puzzle, &settings->algebra.ring, &cli->options,
                                                   cell, settings->form, &text, &info, &cli->error),
                                  "certificate")) {
        return;
    }
    if (text) {
        print_certificate(job, settings, text, &info);
    } else {
        report_none(job, settings);
    }
    gs_free(text);
}

/* The board's part of a saved file, with every other line left blank; NULL if it has none. A file
 * with no headings is all one part. */
static char *find_part(const Job *job, const char *saved)
{
    g_autofree char *heading = algebra_heading(job);
    GString *part = g_string_new(NULL);
    bool inside = true;
    bool found = !g_str_has_prefix(saved, "name:") && !strstr(saved, "\nname:");
    for (const char *line = saved; *line;) {
        size_t length = strcspn(line, "\n");
        if (g_str_has_prefix(line, "name:")) {
            inside = !found && length == strlen(heading) && g_str_has_prefix(line, heading);
            found |= inside;
        }
        g_string_append_c(g_string_append_len(part, line, inside ? (gssize)length : 0), '\n');
        line += length + (line[length] != '\0');
    }
    return g_string_free(part, !found);
}

static void check(Job *job, void *data)
{
    Settings *settings = data;
    Cli *cli = &job->cli;
    g_autofree char *part = find_part(job, settings->saved);
    if (!part) {
        cli_fail(cli, CLI_EXIT_FAILED, "%s has no certificate for %s", settings->check,
                 job->title ? job->title : "a puzzle without a name");
        return;
    }
    g_autoptr(GsPuzzle) puzzle = job_puzzle(job);
    if (!puzzle) {
        return;
    }
    GsCertificateInfo info = {.struct_size = sizeof info};
    GsStatus status =
        gs_ideal_check(puzzle, &settings->algebra.ring, &cli->options, part, &info, &cli->error);
    if (cli->json) {
        g_autoptr(GsJson) json = job_json(job);
        if (status == GS_OK) {
            add_claim(job, json, &info);
        } else if (cli_is_stop(status)) {
            gs_json_string(json, "checked", "unknown");
        } else {
            gs_json_bool(json, "checked", false);
        }
        cli_json_print(cli, json);
    } else if (status == GS_OK) {
        g_autofree char *claim = describe_claim(job, &info);
        algebra_print_heading(job, &settings->algebra);
        cli_print(cli, "The certificate is right: %s.\n", claim);
    }
    job_check(job, status);
}

static bool read_settings(Cli *cli, Settings *settings)
{
    if (settings->check) {
        if (settings->cell || settings->form || settings->algebra.field) {
            return cli_fail_usage(cli,
                                  "--check takes no --cell, --form or --field: the certificate "
                                  "says what it proves");
        }
        return cli_check(cli, gs_text_load(settings->check, &settings->saved, &cli->error));
    }
    if (!settings->cell) {
        return true;
    }
    g_auto(GStrv) parts = g_strsplit(settings->cell, ",", -1);
    return (g_strv_length(parts) == 2 && cli_parse_count(g_strstrip(parts[0]), &settings->row) &&
            cli_parse_count(g_strstrip(parts[1]), &settings->column) && settings->row &&
            settings->column) ||
           cli_fail_usage(cli, "--cell takes a row and a column from 1, as in 2,3, not '%s'",
                          settings->cell);
}

int verb_certificate(int argc, char **argv)
{
    static const char *const forms[] = {"auto", "flat", "steps", NULL};
    Settings settings = {0};
    const CliOption options[] = {
        {"cell", "R,C", "Prove that the cell in row R and column C is forced",
         .text = &settings.cell},
        algebra_field_option(&settings.algebra),
        {"form", "NAME", "One identity or a chain of short ones; auto gives one unless it is huge",
         .choice = &settings.form, .choices = forms},
        {"check", "SAVED", "Multiply out a certificate that was saved to a file",
         .text = &settings.check},
        {0},
    };
    const CliUsage usage = {
        .summary = "Prove by an identity of polynomials that there is no solution, or that a cell "
                   "is forced.",
        .options = options,
    };
    Job job;
    if (algebra_begin(&job, &settings.algebra, usage, argc, argv) &&
        read_settings(&job.cli, &settings)) {
        job_each(&job, settings.check ? check : certify, &settings);
    }
    gs_free(settings.saved);
    return job_end(&job);
}
