/* Finding and loading plug-ins. */
#include <gamesolve/catalog.h>

#include "base/error.h"
#include "base/headroom.h"
#include "game/compile.h"
#include "game/descriptor.h"
#include "platform/platform.h"

#include <errno.h>
#include <gmodule.h>
#include <stdlib.h>

#define SUFFIX "." G_MODULE_SUFFIX

enum { MOST_GAMES = 4096, LAST_INTERFACE_SOUGHT = 9, MODULE_BYTES = 1 << 20 };

struct GsCatalog {
    GPtrArray *games;
    GPtrArray *problems;
};

static GPtrArray *plugin_path(void)
{
    GPtrArray *folders = g_ptr_array_new_with_free_func(g_free);
    const char *listed = g_getenv("GAMESOLVE_PATH");
    g_auto(GStrv) entries = g_strsplit(listed ? listed : "", G_SEARCHPATH_SEPARATOR_S, -1);
    for (char **entry = entries; *entry; entry++) {
        /* Unlike in PATH, an empty entry is not the current folder. */
        if (**entry) {
            g_ptr_array_add(folders, g_strdup(*entry));
        }
    }
    g_autofree char *file = gs_module_path(GS_VERSION);
    if (file && strchr(file, '/')) {
        g_autofree char *folder = g_path_get_dirname(file);
        g_ptr_array_add(folders, g_build_filename(folder, "gamesolve", NULL));
    }
    return folders;
}

static GsStatus refuse_module(GModule *module, const char *path, GsError *error)
{
    for (int version = 2; version <= LAST_INTERFACE_SOUGHT; version++) {
        g_autofree char *symbol = g_strdup_printf("gs_plugin_v%d", version);
        void *found = NULL;
        if (g_module_symbol(module, symbol, &found)) {
            return gs_error_set(error, GS_ERROR_INPUT,
                                "%s is built for a newer interface (version %d); libgamesolve %s "
                                "has version 1",
                                path, version, GS_VERSION);
        }
    }
    return gs_error_set(error, GS_ERROR_INPUT,
                        "%s is not a game plug-in: it has no gs_plugin_v1, which GS_PLUGIN defines",
                        path);
}

static GsStatus add_games(void *symbol, const char *path, GPtrArray *games, GsError *error)
{
    const GsGame *(*list)(uint32_t) = NULL;
    memcpy(&list, &symbol, sizeof list);
    if (!list(0)) {
        return gs_error_set(error, GS_ERROR_INPUT, "the plug-in %s holds no game", path);
    }
    for (uint32_t i = 0; i < MOST_GAMES && list(i); i++) {
        GsError cause;
        if (gs_descriptor_check_outline(list(i), &cause) != GS_OK) {
            return gs_error_set(error, GS_ERROR_INPUT, "%s: %s", path, cause.message);
        }
        g_ptr_array_add(games, (void *)list(i));
    }
    return GS_OK;
}

/* The loader gives no cause when it cannot map a file. */
static GsStatus refuse_file(const char *path, const char *reason, GsError *error)
{
    void *room = gs_pages_map(MODULE_BYTES);
    if (room) {
        gs_pages_unmap(room, MODULE_BYTES);
    }
    if (!room || strstr(reason, g_strerror(ENOMEM))) {
        return gs_error_set(error, GS_ERROR_MEMORY, "out of memory loading %s", reason);
    }
    return gs_error_set(error, GS_ERROR_INPUT, "%s is not a game plug-in: %s", path, reason);
}

/* Appends the games of one plug-in. */
static GsStatus load_file(const char *path, GPtrArray *games, GsError *error)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        return gs_error_set(error, GS_ERROR_INPUT, "there is no plug-in file %s", path);
    }
    if (gs_module_is_cut_short(path)) {
        return gs_error_set(error, GS_ERROR_INPUT,
                            "%s is not a game plug-in: the file is cut short", path);
    }
    g_autofree char *absolute = realpath(path, NULL);
    GModule *module = g_module_open(absolute ? absolute : path, G_MODULE_BIND_LOCAL);
    if (!module) {
        return refuse_file(path, g_module_error(), error);
    }
    void *symbol = NULL;
    GsStatus status = GS_OK;
    if (g_module_symbol(module, "gs_plugin_v1", &symbol) && symbol) {
        g_module_make_resident(module);
        status = add_games(symbol, path, games, error);
    } else {
        status = refuse_module(module, path, error);
    }
    g_module_close(module);
    return status;
}

static const GsGame *find_game(const GPtrArray *games, const char *name)
{
    for (guint i = 0; i < games->len; i++) {
        const GsGame *game = games->pdata[i];
        if (g_ascii_strcasecmp(game->name, name) == 0) {
            return game;
        }
    }
    return NULL;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static int compare_games(const void *a, const void *b)
{
    return strcmp((*(const GsGame *const *)a)->name, (*(const GsGame *const *)b)->name);
}

static void add_folder(GsCatalog *catalog, const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
        if (g_str_has_suffix(name, SUFFIX)) {
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
        }
    }
    g_ptr_array_sort(paths, compare_paths);
    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(GPtrArray) games = g_ptr_array_new();
        GsError error;
        if (load_file(paths->pdata[i], games, &error) != GS_OK) {
            g_ptr_array_add(catalog->problems, g_strdup(error.message));
        }
        for (guint j = 0; j < games->len; j++) {
            if (!find_game(catalog->games, ((const GsGame *)games->pdata[j])->name)) {
                g_ptr_array_add(catalog->games, games->pdata[j]);
            }
        }
    }
}

static GsCatalog *empty_catalog(void)
{
    GsCatalog *catalog = g_new(GsCatalog, 1);
    catalog->games = g_ptr_array_new();
    catalog->problems = g_ptr_array_new_with_free_func(g_free);
    return catalog;
}

/* Stands in for a catalog when memory is so short that GLib might abort. */
static const GsCatalog starved = {
    .games = (GPtrArray *)&(const GPtrArray){NULL, 0},
    .problems = (GPtrArray *)&(
        const GPtrArray){(void **)(const char *const[]){"out of memory listing the games"}, 1},
};

GsCatalog *gs_catalog_new(void)
{
    if (gs_headroom_check(0, NULL) != GS_OK) {
        return (GsCatalog *)&starved;
    }
    GsCatalog *catalog = empty_catalog();
    g_autoptr(GPtrArray) folders = plugin_path();
    for (guint i = 0; i < folders->len; i++) {
        add_folder(catalog, folders->pdata[i]);
    }
    g_ptr_array_sort(catalog->games, compare_games);
    return catalog;
}

void gs_catalog_free(GsCatalog *catalog)
{
    if (catalog && catalog != &starved) {
        g_ptr_array_unref(catalog->games);
        g_ptr_array_unref(catalog->problems);
        g_free(catalog);
    }
}

const GsGame *gs_catalog_game(const GsCatalog *catalog, uint32_t index)
{
    return index < catalog->games->len ? catalog->games->pdata[index] : NULL;
}

const char *gs_catalog_problem(const GsCatalog *catalog, uint32_t index)
{
    return index < catalog->problems->len ? catalog->problems->pdata[index] : NULL;
}

static GsStatus refuse_name(GPtrArray *games, const char *name, GsError *error)
{
    g_ptr_array_sort(games, compare_games);
    g_autofree const char **names = g_new0(const char *, games->len + 1);
    for (guint i = 0; i < games->len; i++) {
        names[i] = ((const GsGame *)games->pdata[i])->name;
    }
    const char *nearest = gs_text_nearest(name, names);
    if (nearest) {
        return gs_error_set(error, GS_ERROR_INPUT, "unknown game '%.60s'; did you mean '%s'?", name,
                            nearest);
    }
    g_autofree char *list = g_strjoinv(", ", (char **)names);
    return gs_error_set(error, GS_ERROR_INPUT, "unknown game '%.60s'; %s%s", name,
                        games->len ? "there are: " : "none is installed, or on GAMESOLVE_PATH",
                        list);
}

typedef struct {
    const char *source;
    GPtrArray *games;
} Compiled;

/* The user knows the plug-in by its source, and not by its place in the cache. */
static GsStatus load_compiled(const char *path, void *data, GsError *error)
{
    Compiled *compiled = data;
    g_ptr_array_set_size(compiled->games, 0);
    GsError cause;
    if (load_file(path, compiled->games, &cause) == GS_OK) {
        return GS_OK;
    }
    g_autoptr(GString) message = g_string_new(cause.message);
    g_string_replace(message, path, compiled->source, 0);
    return gs_error_set(error, cause.status, "%s", message->str);
}

static bool is_source(const char *path)
{
    bool may_be_folder = strchr(path, '/') || g_str_equal(path, ".");
    return g_str_has_suffix(path, ".c") || (may_be_folder && g_file_test(path, G_FILE_TEST_IS_DIR));
}

static bool is_path(const char *name)
{
    return strchr(name, '/') || g_str_has_suffix(name, SUFFIX) || is_source(name);
}

/* The colon of PATH:NAME, or NULL. */
static const char *find_colon(const char *name)
{
    const char *colon = g_file_test(name, G_FILE_TEST_EXISTS) ? NULL : strrchr(name, ':');
    g_autofree char *path = colon ? g_strndup(name, colon - name) : NULL;
    return path && (g_str_has_suffix(path, SUFFIX) || is_source(path)) ? colon : NULL;
}

/* The game named after the file or folder, if there is one, is the plug-in's default. */
static GsStatus load_by_path(const char *name, const GsGame **game, GsError *error)
{
    const char *colon = find_colon(name);
    g_autofree char *path = colon ? g_strndup(name, colon - name) : g_strdup(name);
    g_autoptr(GPtrArray) games = g_ptr_array_new();
    GsStatus status =
        is_source(path) ? gs_compile_and_load(path, load_compiled, &(Compiled){path, games}, error)
                        : load_file(path, games, error);
    if (status != GS_OK) {
        return status;
    }
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *stem = g_path_get_basename(absolute);
    stem[strcspn(stem, ".")] = '\0';
    const char *wanted = colon ? colon + 1 : stem;
    *game = find_game(games, wanted);
    if (!*game && !colon) {
        *game = games->pdata[0];
    }
    return *game ? GS_OK : refuse_name(games, wanted, error);
}

/* A bare name never runs code from the current folder, as a saved table can give that name. */
static GsStatus refuse_bare_name(GPtrArray *games, const char *name, GsError *error)
{
    static const char *const endings[] = {SUFFIX, ".c", "/"};
    for (size_t i = 0; *name && i < G_N_ELEMENTS(endings); i++) {
        g_autofree char *nearby = g_strconcat("./", name, endings[i], NULL);
        if (g_file_test(nearby, G_FILE_TEST_EXISTS)) {
            return gs_error_set(error, GS_ERROR_INPUT,
                                "unknown game '%.60s'; for the one in this folder, write %s", name,
                                nearby);
        }
    }
    return refuse_name(games, name, error);
}

/* A game usually lies in the file of its name, which spares loading the rest of the folder. */
static GsStatus load_by_name(const char *name, GsCatalog *seen, const GsGame **game, GsError *error)
{
    g_autoptr(GPtrArray) folders = plugin_path();
    for (guint i = 0; i < folders->len; i++) {
        g_autofree char *path = g_strconcat(folders->pdata[i], "/", name, SUFFIX, NULL);
        GsStatus status =
            g_file_test(path, G_FILE_TEST_EXISTS) ? load_file(path, seen->games, error) : GS_OK;
        if (status != GS_OK) {
            return status;
        }
        if (!find_game(seen->games, name)) {
            add_folder(seen, folders->pdata[i]);
        }
        *game = find_game(seen->games, name);
        if (*game) {
            return GS_OK;
        }
    }
    return refuse_bare_name(seen->games, name, error);
}

GsStatus gs_game_load(const char *name, const GsGame **game, GsError *error)
{
    *game = NULL;
    if (!name) {
        return gs_error_set(error, GS_ERROR_INPUT, "the game's name is NULL");
    }
    if (gs_headroom_check(strlen(name) * 8, error) != GS_OK) {
        return GS_ERROR_MEMORY;
    }
    if (is_path(name) || find_colon(name)) {
        return load_by_path(name, game, error);
    }
    GsCatalog *seen = empty_catalog();
    GsStatus status = load_by_name(name, seen, game, error);
    gs_catalog_free(seen);
    return status;
}
