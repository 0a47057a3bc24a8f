/* ideal: the generators, as text or as a script for Singular. */
#include "algebra.h"
#include "verbs.h"

enum { FORMAT_TEXT, FORMAT_SINGULAR };

typedef struct {
    Algebra algebra;
    int32_t format;
} Settings;

static void print_ideal(Job *job, void *data)
{
    Settings *settings = data;
    Algebra *algebra = &settings->algebra;
    Cli *cli = &job->cli;
    bool script = settings->format == FORMAT_SINGULAR;
    g_autoptr(GsPuzzle) puzzle = job_puzzle(job);
    if (!puzzle) {
        return;
    }
    if (!script) {
        algebra_print_heading(job, algebra);
    }
    char *text = NULL;
    GsStatus status =
        script ? gs_ideal_singular(puzzle, &algebra->ring, &cli->options, job->title, &text,
                                   &cli->error)
               : gs_ideal_generators(puzzle, &algebra->ring, &cli->options, &text, &cli->error);
    if (script && !cli->json
            ? !job_check(job, status)
            : !algebra_check(job, algebra, status, script ? "script" : "generators")) {
        return;
    }
    if (cli->json) {
        g_autoptr(GsJson) json = algebra_json(job, algebra);
        (script ? gs_json_string : algebra_json_lines)(json, script ? "script" : "generators",
                                                       text);
        cli_json_print(cli, json);
    } else {
        /* Singular then leaves a blank line between two bases. */
        cli_print(cli, "%s%s", script && algebra->headings++ ? "print(\"\");\n\n" : "", text);
    }
    gs_free(text);
}

int verb_ideal(int argc, char **argv)
{
    static const char *const formats[] = {"text", "singular", NULL};
    Settings settings = {0};
    const CliOption options[] = {
        {"format", "NAME", "A polynomial a line, or a script that prints the basis",
         .choice = &settings.format, .choices = formats},
        algebra_field_option(&settings.algebra),
        {0},
    };
    const CliUsage usage = {.summary = "Print the generators of each puzzle's polynomial ideal.",
                            .options = options};
    Job job;
    if (algebra_begin(&job, &settings.algebra, usage, argc, argv)) {
        job_each(&job, print_ideal, &settings);
        if (settings.format == FORMAT_SINGULAR && settings.algebra.headings) {
            cli_print(&job.cli, "quit;\n");
        }
    }
    return job_end(&job);
}
