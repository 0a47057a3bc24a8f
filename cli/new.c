/* gamesolve new: a project for a game of one's own, from templates/ or from a shipped game. */
#include "base/text/template.h"
#include "commands.h"
#include "platform/platform.h"
#include "shipped.h"

#include <errno.h>
#include <glib/gstdio.h>

extern const char gs_resource_game_c_in[], gs_resource_game_py_in[], gs_resource_project_build_in[],
    gs_resource_project_options_in[], gs_resource_project_md_in[];

enum { LONGEST_NAME = 64 };

typedef struct Project {
    const char *folder, *name;
    bool python;
    const char *from; /* the shipped game that it begins as, or NULL */
    GArray *files;    /* of ProjectFile; the first has the rules */
    const char *game; /* how a command in the folder names the game */
} Project;

static void clear_file(void *file)
{
    g_free(((ProjectFile *)file)->name);
    g_free(((ProjectFile *)file)->text);
}

static ProjectFile *file_at(const Project *project, guint index)
{
    return &g_array_index(project->files, ProjectFile, index);
}

/* The path of what came with the library, for a string of Meson's; "" if it is not there. */
static char *meson_path(GsInstalled what)
{
    g_auto(CliText) path = gs_installed_path(what);
    GString *escaped = g_string_new(path);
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

static char *list_steps(const char *command, const Project *project)
{
    const char *game = project->game;
    if (project->from) {
        return g_strdup_printf("%s info %s\n%s check %s\n%s solve %s --time 60\n", command, game,
                               command, game, command, game);
    }
    return g_strdup_printf("%s check %s\n%s solve %s n=12\n%s draw %s --moves 5 -o board.svg\n",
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
static bool write_files(Cli *cli, const Project *project)
{
    const char *folder = project->folder;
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
    for (guint i = 0; written && i < project->files->len; i++) {
        g_autofree char *path = g_build_filename(folder, file_at(project, i)->name, NULL);
        written = write_new(cli, path, file_at(project, i)->text, made);
    }
    for (guint i = made->len; !written && i-- > 0;) {
        (void)g_remove(made->pdata[i]);
    }
    return written;
}

static void report(Cli *cli, const Project *project)
{
    const char *folder = project->folder;
    const char *source = file_at(project, 0)->name;
    g_autofree char *command = own_command();
    g_autofree char *steps = list_steps(command, project);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(steps), "\n", 0);
    if (cli->json) {
        g_autoptr(GsJson) json = cli_json_new();
        gs_json_string(json, "game", project->name);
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

static bool add_file(Cli *cli, const Project *project, const char *name, const char *template,
                     const GsTemplateMark *marks)
{
    ProjectFile file = {.name = g_strdup(name)};
    GsTextWriter out = {0};
    gs_template_fill(&out, template, marks, NULL);
    bool filled = cli_check(cli, gs_text_writer_finish(&out, &file.text, &cli->error));
    g_array_append_val(project->files, file);
    return filled;
}

static bool add_rules(Cli *cli, const Project *project)
{
    if (project->from) {
        return shipped_copy(cli, project->from, project->name, project->files);
    }
    g_autofree char *source = g_strconcat(project->name, project->python ? ".py" : ".c", NULL);
    g_autofree char *class = class_name(project->name);
    const GsTemplateMark marks[] = {{"name", .raw = project->name}, {"class", .raw = class}, {0}};
    return add_file(cli, project, source,
                    project->python ? gs_resource_game_py_in : gs_resource_game_c_in, marks);
}

/* The README, and for C the files with which Meson makes a plug-in. */
static bool add_companions(Cli *cli, const Project *project)
{
    g_autoptr(GString) sources = g_string_new(NULL);
    for (guint i = 0; i < project->files->len; i++) {
        if (g_str_has_suffix(file_at(project, i)->name, ".c")) {
            g_string_append_printf(sources, " '%s',", file_at(project, i)->name);
        }
    }
    g_autofree char *target = target_name(project->name);
    g_autofree char *headers = meson_path(GS_INSTALLED_HEADERS);
    g_autofree char *kit = meson_path(GS_INSTALLED_KIT);
    g_autofree char *steps = list_steps("gamesolve", project);
    if (!project->python && !*headers) {
        cli_warn(cli, "this library came without its headers, so pkg-config must find them; a game "
                      "made with --python needs none");
    }
    const GsTemplateMark marks[] = {
        {"name", .raw = project->name},   {"source", .raw = file_at(project, 0)->name},
        {"sources", .raw = sources->str}, {"target", .raw = target},
        {"headers", .raw = headers},      {"kit", .raw = kit},
        {"steps", .raw = steps},          {0},
    };
    return add_file(cli, project, "README.md", gs_resource_project_md_in, marks) &&
           (project->python ||
            (add_file(cli, project, "meson.build", gs_resource_project_build_in, marks) &&
             add_file(cli, project, "meson_options.txt", gs_resource_project_options_in, marks)));
}

static void make_project(Cli *cli, Project project)
{
    g_autofree char *name = g_path_get_basename(project.folder);
    if (strlen(name) > LONGEST_NAME ||
        !g_regex_match_simple("^[A-Za-z][A-Za-z0-9_-]*\\z", name, G_REGEX_RAW, 0)) {
        cli_fail_usage(cli,
                       "a game's name is a letter and then up to %d letters, digits, '-' and '_', "
                       "not '%s'",
                       LONGEST_NAME - 1, name);
        return;
    }
    g_autoptr(GArray) files = g_array_new(FALSE, FALSE, sizeof(ProjectFile));
    g_array_set_clear_func(files, clear_file);
    project.name = name;
    project.files = files;
    if (!add_rules(cli, &project)) {
        return;
    }
    project.game = files->len == 1 ? file_at(&project, 0)->name : ".";
    if (add_companions(cli, &project) && write_files(cli, &project)) {
        report(cli, &project);
    }
}

int command_new(int argc, char **argv)
{
    Project project = {0};
    const CliOption options[] = {
        {"from", "GAME", "Begin with the C code of a shipped game", .text = &project.from},
        {"python", NULL, "Write the game in Python, not in C", .flag = &project.python},
        {0},
    };
    const CliUsage usage = {
        .name = "gamesolve new",
        .arguments = "NAME",
        .summary =
            "Makes the folder NAME with a small game that passes its check and is solved at\n"
            "once, for you to change into your own. Nothing is overwritten.",
        .options = options,
        .instant = true,
    };
    Cli cli;
    if (cli_begin(&cli, &usage, argc, argv)) {
        project.folder = cli.words[0];
        if (cli.word_count != 1) {
            cli_fail_usage(&cli, "give one name, as in 'gamesolve new my-game'");
        } else if (project.from && project.python) {
            cli_fail_usage(&cli,
                           "the shipped games are in C, so --from and --python exclude each other");
        } else {
            make_project(&cli, project);
        }
    }
    return cli_end(&cli);
}
