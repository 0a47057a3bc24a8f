/* Finding a shipped game's sources, which are GROUP/GAME.c or the folder GROUP/GAME. */
#include "shipped.h"

#include "support/game.h"
#include "support/words.h"

/* The full paths of a folder's entries, in order; none if it is no folder. */
static GList *list_folder(const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    GList *paths = NULL;
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        paths = g_list_prepend(paths, g_build_filename(folder, name, NULL));
    }
    return g_list_sort(paths, (GCompareFunc)strcmp);
}

/* The C files and headers that an entry of a group stands for. */
static GList *list_sources(const char *path)
{
    GList *paths = g_list_prepend(list_folder(path), g_strdup(path));
    GList *sources = NULL;
    for (GList *each = paths; each; each = each->next) {
        if (g_str_has_suffix(each->data, ".c") || g_str_has_suffix(each->data, ".h")) {
            sources = g_list_append(sources, g_steal_pointer(&each->data));
        }
    }
    g_list_free_full(paths, g_free);
    return sources;
}

/* Adds the name of each game of a group to `names`, and returns the sources of `game` if it is one.
 */
static GList *search_group(const char *group, const char *game, GPtrArray *names)
{
    GList *entries = list_folder(group);
    GList *found = NULL;
    for (GList *entry = entries; entry; entry = entry->next) {
        GList *sources = list_sources(entry->data);
        if (sources) {
            char *name = g_path_get_basename(entry->data);
            name[strcspn(name, ".")] = '\0';
            g_ptr_array_add(names, name);
            found =
                !found && g_ascii_strcasecmp(name, game) == 0 ? g_steal_pointer(&sources) : found;
        }
        g_list_free_full(sources, g_free);
    }
    g_list_free_full(entries, g_free);
    return found;
}

static GList *find_sources(Cli *cli, const char *game)
{
    g_auto(CliText) examples = gs_installed_path(GS_INSTALLED_EXAMPLES);
    if (!examples) {
        cli_fail(cli, CLI_EXIT_USAGE, "this library came without the sources of its games");
        return NULL;
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    GList *groups = list_folder(examples);
    GList *sources = NULL;
    for (GList *group = groups; group && !sources; group = group->next) {
        sources = search_group(group->data, game, names);
    }
    g_list_free_full(groups, g_free);
    if (!sources) {
        g_ptr_array_add(names, NULL);
        g_autofree char *hint = cli_suggestion(game, (const char *const *)names->pdata);
        cli_fail(cli, CLI_EXIT_USAGE, "no shipped game is called '%s'%s", game, hint);
    }
    return sources;
}

bool shipped_copy(Cli *cli, const char *game, const char *name, GArray *files)
{
    GList *sources = find_sources(cli, game);
    g_autofree char *lower = g_ascii_strdown(game, -1);
    g_autofree char *before = g_strdup_printf("\n    .name = \"%s\",", lower);
    g_autofree char *after = g_strdup_printf("\n    .name = \"%s\",", name);
    for (GList *source = sources; source; source = source->next) {
        g_autofree char *bytes = NULL;
        g_autoptr(GError) cause = NULL;
        if (!g_file_get_contents(source->data, &bytes, NULL, &cause)) {
            cli_fail(cli, CLI_EXIT_FAILED, "%s", cause->message);
            break;
        }
        GString *text = g_string_new(bytes);
        bool has_descriptor = g_string_replace(text, before, after, 0) > 0;
        ProjectFile file = {
            sources->next ? g_path_get_basename(source->data) : g_strconcat(name, ".c", NULL),
            g_string_free(text, FALSE),
        };
        g_array_insert_val(files, has_descriptor ? 0 : files->len, file);
    }
    g_list_free_full(sources, g_free);
    return cli->status == 0;
}
