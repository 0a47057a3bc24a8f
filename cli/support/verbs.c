/* Choosing a program's verb, and its --help. */
#include "support/verbs.h"

#include "support/words.h"

#include <string.h>

int cli_run_verb(const CliUsage *program, const CliVerb *verbs, int argc, char **argv)
{
    for (const CliVerb *verb = verbs; argc > 1 && verb->name; verb++) {
        if (g_ascii_strcasecmp(argv[1], verb->name) == 0) {
            return verb->run(argc - 1, argv + 1);
        }
    }
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autoptr(GString) notes = g_string_new("Verbs:\n");
    for (const CliVerb *verb = verbs; verb->name; verb++) {
        g_strv_builder_add(builder, verb->name);
        g_string_append_printf(notes, "  %-13s%s\n", verb->name, verb->summary);
    }
    g_string_append_printf(notes, "\n'%s VERB --help' says what a verb takes.", program->name);
    g_auto(GStrv) names = g_strv_builder_end(builder);

    CliUsage usage = *program;
    usage.notes = notes->str;
    usage.instant = true;
    bool help = argc > 1 && (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0);
    Cli cli;
    if (cli_begin(&cli, &usage, help ? 2 : 0, argv)) {
        g_autofree char *all = cli_join((const char *const *)names, "or");
        g_autofree char *hint = cli_suggestion(argc > 1 ? argv[1] : "", (const char *const *)names);
        if (argc > 1) {
            cli_fail_usage(&cli, "the verb comes first, and is %s, not '%s'%s", all, argv[1], hint);
        } else {
            cli_fail_usage(&cli, "name a verb: %s", all);
        }
    }
    return cli_end(&cli);
}
