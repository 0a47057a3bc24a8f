/* gamesolve new: a project for a game of one's own, from the files in templates/. */
#include "base/text/template.h"
#include "commands.h"
#include "platform/platform.h"

#include <errno.h>
#include <glib/gstdio.h>

extern const char gs_resource_game_c_in[], gs_resource_game_py_in[], gs_resource_project_build_in[],
    gs_resource_project_options_in[], gs_resource_project_md_in[];

enum { LANGUAGE_C, LANGUAGE_PYTHON };
enum { LONGEST_NAME = 64, LEVELS_ABOVE_LIBRARY = 3 };

typedef struct File {
    const char *name, *text;
} File;

/* The headers that came with the library in use, in a prefix or a checkout; or "". */
static char *find_headers(void)
{
    g_autofree char *library = gs_module_path(gs_version());
    g_autofree char *folder = library ? realpath(library, NULL) : NULL;
    for (int level = 0; folder && level <= LEVELS_ABOVE_LIBRARY; level++) {
        char *above = g_path_get_dirname(folder);
        g_free(folder);
        folder = above;
        g_autofree char *header = g_build_filename(folder, "include/gamesolve/game.h", NULL);
        if (g_file_test(header, G_FILE_TEST_IS_REGULAR)) {
            return g_build_filename(folder, "include", NULL);
        }
    }
    return g_strdup("");
}

static char *meson_text(const char *text)
{
    GString *escaped = g_string_new(text);
    g_string_replace(escaped, "\\", "\\\\", 0);
    g_string_replace(escaped, "'", "\\'", 0);
    g_string_replace(escaped, "\n", "\\n", 0);
    return g_string_free(escaped, FALSE);
}

static char *shell_word(const char *text)
{
    bool plain = !text[strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "/._-")];
    return plain ? g_strdup(text) : g_shell_quote(text);
}

/* How the user can call this very program. */
static char *own_command(void)
{
    g_autofree char *self = gs_module_path(gs_resource_game_c_in);
    g_autofree char *found = g_find_program_in_path("gamesolve");
    g_autofree char *real = found ? realpath(found, NULL) : NULL;
    return shell_word(!self || g_strcmp0(self, real) == 0 ? "gamesolve" : self);
}

/* fox-and-hounds is FoxAndHounds. */
static char *class_name(const char *name)
{
    GString *text = g_string_new(NULL);
    for (const char *at = name; *at; at++) {
        if (g_ascii_isalnum(*at)) {
            bool begins_word = at == name || !g_ascii_isalnum(at[-1]);
            g_string_append_c(text, begins_word ? g_ascii_toupper(*at) : *at);
        }
    }
    bool keyword = g_strv_contains((const char *const[]){"None", "True", "False", NULL}, text->str);
    return g_string_free(g_string_append(text, keyword ? "Game" : ""), FALSE);
}

/* Meson keeps some names of targets for itself. */
static char *target_name(const char *name)
{
    bool reserved = g_regex_match_simple("^(all|test|benchmark|(un)?install|dist(check)?|phony|"
                                         "reconfigure|scan-build|(clean|coverage|meson)(-.*)?)$",
                                         name, G_REGEX_CASELESS, 0);
    return g_strconcat(reserved ? "game-" : "", name, NULL);
}

static char *list_steps(const char *command, const char *name, int32_t language)
{
    g_autofree char *target = target_name(name);
    g_autofree char *game = language == LANGUAGE_C ? g_strdup_printf("build/%s.so", target)
                                                   : g_strdup_printf("%s.py", name);
    return g_strdup_printf("%s%s check %s\n%s solve %s n=12\n%s draw %s --moves 5 -o board.svg\n",
                           language == LANGUAGE_C ? "meson setup build\nmeson compile -C build\n"
                                                  : "",
                           command, game, command, game, command, game);
}

static bool write_new(Cli *cli, const char *path, const char *text, GPtrArray *made)
{
    FILE *file = fopen(path, "wxe");
    if (file) {
        g_ptr_array_add(made, g_strdup(path));
    }
    bool written = file && fputs(text, file) >= 0;
    if (file && fclose(file) != 0) {
        written = false;
    }
    return written ||
           cli_fail(cli, CLI_EXIT_FAILED, "cannot write '%s': %s", path, g_strerror(errno));
}

/* Writes all the files or none. */
static bool write_files(Cli *cli, const char *folder, const File *files,
                        const GsTemplateMark *marks)
{
    g_autoptr(GPtrArray) made = g_ptr_array_new_with_free_func(g_free);
    if (g_mkdir(folder, 0777) == 0) {
        g_ptr_array_add(made, g_strdup(folder));
    } else if (errno != EEXIST) {
        return cli_fail(cli, CLI_EXIT_USAGE, "cannot make the folder '%s': %s", folder,
                        g_strerror(errno));
    } else {
        g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
        if (!listing || g_dir_read_name(listing)) {
            return cli_fail(cli, CLI_EXIT_USAGE,
                            "'%s' is there already, and is left as it is; choose another name",
                            folder);
        }
    }
    bool written = true;
    for (const File *file = files; written && file->name; file++) {
        g_autofree char *path = g_build_filename(folder, file->name, NULL);
        g_autofree char *text = NULL;
        GsTextWriter out = {0};
        gs_template_fill(&out, file->text, marks, NULL);
        written = cli_check(cli, gs_text_writer_finish(&out, &text, &cli->error)) &&
                  write_new(cli, path, text, made);
    }
    for (guint i = made->len; !written && i-- > 0;) {
        (void)g_remove(made->pdata[i]);
    }
    return written;
}

static void report(Cli *cli, const char *folder, const char *name, const char *source,
                   int32_t language)
{
    g_autofree char *command = own_command();
    g_autofree char *steps = list_steps(command, name, language);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(steps), "\n", 0);
    if (cli->json) {
        g_autoptr(GsJson) json = cli_json_new();
        gs_json_string(json, "game", name);
        gs_json_string(json, "folder", folder);
        gs_json_string(json, "source", source);
        gs_json_strings(json, "steps", (const char *const *)lines);
        cli_json_print(cli, json);
        return;
    }
    g_autofree char *place = shell_word(folder);
    cli_print(cli, "Made %s, with the rules in %s. To try it:\n\n  cd %s\n", folder, source, place);
    for (char **line = lines; *line; line++) {
        cli_print(cli, "  %s\n", *line);
    }
}

static void make_project(Cli *cli, const char *folder, int32_t language)
{
    g_autofree char *name = g_path_get_basename(folder);
    if (strlen(name) > LONGEST_NAME ||
        !g_regex_match_simple("^[A-Za-z][A-Za-z0-9_-]*\\z", name, G_REGEX_RAW, 0)) {
        cli_fail_usage(cli,
                       "a game's name is a letter and then up to %d letters, digits, '-' and '_', "
                       "not '%s'",
                       LONGEST_NAME - 1, name);
        return;
    }
    g_autofree char *source = g_strconcat(name, language == LANGUAGE_C ? ".c" : ".py", NULL);
    g_autofree char *headers = find_headers();
    g_autofree char *class = class_name(name);
    g_autofree char *target = target_name(name);
    g_autofree char *quoted_headers = meson_text(headers);
    g_autofree char *steps = list_steps("gamesolve", name, language);
    const GsTemplateMark marks[] = {
        {"name", .raw = name},
        {"source", .raw = source},
        {"class", .raw = class},
        {"target", .raw = target},
        {"headers", .raw = quoted_headers},
        {"steps", .raw = steps},
        {0},
    };
    const File in_c[] = {{source, gs_resource_game_c_in},
                         {"meson.build", gs_resource_project_build_in},
                         {"meson_options.txt", gs_resource_project_options_in},
                         {"README.md", gs_resource_project_md_in},
                         {0}};
    const File in_python[] = {
        {source, gs_resource_game_py_in}, {"README.md", gs_resource_project_md_in}, {0}};
    if (!write_files(cli, folder, language == LANGUAGE_C ? in_c : in_python, marks)) {
        return;
    }
    report(cli, folder, name, source, language);
    if (language == LANGUAGE_C && !*headers) {
        cli_warn(cli, "this library came without its headers, so pkg-config must find them; a game "
                      "made with --python needs none");
    }
}

int command_new(int argc, char **argv)
{
    bool python = false;
    const CliOption options[] = {
        {"python", NULL, "Write the game in Python, not in C with Meson", .flag = &python},
        {0},
    };
    const CliUsage usage = {
        .name = "gamesolve new",
        .arguments = "NAME",
        .summary = "Makes the folder NAME with a small game that builds, passes its check and is\n"
                   "solved at once, for you to change into your own. Nothing is overwritten.",
        .options = options,
        .instant = true,
    };
    Cli cli;
    if (cli_begin(&cli, &usage, argc, argv)) {
        if (cli.word_count == 1) {
            make_project(&cli, cli.words[0], python ? LANGUAGE_PYTHON : LANGUAGE_C);
        } else {
            cli_fail_usage(&cli, "give one name, as in 'gamesolve new my-game'");
        }
    }
    return cli_end(&cli);
}
