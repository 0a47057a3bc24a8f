/* Comparing the files that a command writes with those that it reads. */
#include "support/outputs.h"

#include <stdlib.h>

bool cli_outputs_spare(Cli *cli, const char *input)
{
    const char *const inputs[] = {input, NULL};
    for (int i = 0; i < cli->output_count && !(cli->options.flags & GS_OPTION_FORCE); i++) {
        if (!cli_check(cli, gs_output_check(cli->outputs[i].path, inputs, cli->outputs[i].is_table,
                                            &cli->error))) {
            return false;
        }
    }
    return true;
}

/* One spelling for all the names of a file that need not exist yet, for g_free(). */
static char *full_name(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *real_folder = realpath(folder, NULL);
    char *real = realpath(path, NULL);
    return real ? real : g_build_filename(real_folder ? real_folder : folder, name, NULL);
}

static bool add_output(Cli *cli, const CliOption *option)
{
    const char *path = *option->text;
    g_autofree char *own = full_name(path);
    bool is_stream =
        g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR);
    for (int i = 0; i < cli->output_count && !is_stream; i++) {
        g_autofree char *other = full_name(cli->outputs[i].path);
        if (strcmp(own, other) == 0) {
            return cli_fail_usage(cli, "'%s' is named for two outputs; give --%s another name",
                                  path, option->name);
        }
    }
    cli->outputs[cli->output_count++] = (CliOutput){path, option->file == CLI_SAVES};
    return true;
}

bool cli_outputs_check(Cli *cli, const GPtrArray *options)
{
    bool safe = true;
    cli->outputs = g_new0(CliOutput, options->len);
    for (guint i = 0; i < options->len && safe; i++) {
        const CliOption *option = options->pdata[i];
        safe = option->file < CLI_WRITES || !*option->text || add_output(cli, option);
    }
    for (guint i = 0; i < options->len && safe; i++) {
        const CliOption *option = options->pdata[i];
        safe = option->file != CLI_READS || cli_outputs_spare(cli, *option->text);
    }
    /* A game's file is recognised by its kind, and its parameters are checked once it is open. */
    bool names_files = cli->usage->arguments && g_str_has_prefix(cli->usage->arguments, "FILE");
    for (int i = 0; i < cli->word_count && names_files && safe; i++) {
        safe = cli_outputs_spare(cli, cli->words[i]);
    }
    return safe && cli_outputs_spare(cli, "/dev/stdin");
}
