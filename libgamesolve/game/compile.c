/* The cache of compiled games.
 *
 * Invariant: DIGEST.so was made by the command and from the files whose SHA-256 is DIGEST. It gets
 * that name by a rename, once it is whole and its inputs are seen not to have changed meanwhile, so
 * no lock is needed.
 *
 * COMMAND.inputs lists the files that a command last read, so that a hit runs no compiler. A stale
 * list does no harm: a file that includes something new has new contents, and so a new digest. */
#include "game/compile.h"

#include "base/error.h"
#include "game/compiler.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <time.h>
#include <unistd.h>
#include <utime.h>

enum { DAYS_KEPT = 30 };

typedef struct {
    GsCompiler compiler;
    char *folder;
    char *command; /* a digest of all that decides the plug-in, apart from the inputs' contents */
} Cache;

static void clear_cache(Cache *cache)
{
    gs_compiler_clear(&cache->compiler);
    g_free(cache->folder);
    g_free(cache->command);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Cache, clear_cache)

static char *entry_path(const Cache *cache, const char *digest, const char *suffix)
{
    return g_strconcat(cache->folder, "/", digest, suffix, NULL);
}

static void digest_bytes(GChecksum *sum, const void *bytes, size_t length)
{
    g_checksum_update(sum, (const guchar *)&length, sizeof length);
    g_checksum_update(sum, bytes, (gssize)length);
}

static void digest_text(void *text, void *sum)
{
    digest_bytes(sum, text ? text : "", text ? strlen(text) : 0);
}

static bool digest_file(GChecksum *sum, const char *path)
{
    g_autofree char *bytes = NULL;
    size_t length = 0;
    if (!g_file_get_contents(path, &bytes, &length, NULL)) {
        return false;
    }
    digest_bytes(sum, bytes, length);
    return true;
}

/* A program, which may be the compiler behind a wrapper, is known by its size and date. */
static void digest_program(GChecksum *sum, const char *word)
{
    g_autofree char *program = g_find_program_in_path(word);
    GStatBuf facts;
    if (program && g_stat(program, &facts) == 0) {
        const int64_t identity[] = {facts.st_size, facts.st_mtime};
        digest_text(program, sum);
        digest_bytes(sum, identity, sizeof identity);
    }
}

static char *digest_command(const GsCompiler *compiler)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_ptr_array_foreach(compiler->compile, digest_text, sum);
    g_ptr_array_foreach(compiler->link, digest_text, sum);
    digest_text((char *)g_getenv("CPATH"), sum);
    digest_text((char *)g_getenv("C_INCLUDE_PATH"), sum);
    for (char **word = (char **)compiler->compile->pdata; **word != '-'; word++) {
        digest_program(sum, *word);
    }
    /* The kit, and any object or archive that $LDFLAGS names. */
    for (guint i = 0; i < compiler->link->len; i++) {
        (void)digest_file(sum, compiler->link->pdata[i]);
    }
    return g_strdup(g_checksum_get_string(sum));
}

/* Where the plug-in of these inputs belongs, as they are now; NULL if one cannot be read. */
static char *plugin_path(const Cache *cache, const char *inputs)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    digest_text(cache->command, sum);
    digest_text((char *)inputs, sum);
    g_auto(GStrv) paths = g_strsplit(inputs, "\n", 0);
    for (char **path = paths; *path && **path; path++) {
        if (!digest_file(sum, *path)) {
            return NULL;
        }
    }
    return *inputs ? entry_path(cache, g_checksum_get_string(sum), ".so") : NULL;
}

/* Removes the cache's own files that have not been used for long. */
static void prune(const Cache *cache)
{
    g_autoptr(GDir) listing = g_dir_open(cache->folder, 0, NULL);
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = entry_path(cache, name, "");
        GStatBuf facts;
        if (g_regex_match_simple("^[0-9a-f]{64}\\.(so|inputs|log|new-)", name, G_REGEX_RAW, 0) &&
            g_stat(path, &facts) == 0 && time(NULL) - facts.st_mtime > DAYS_KEPT * 86400L) {
            (void)g_remove(path);
        }
    }
}

static GsStatus refuse_folder(const Cache *cache, GsError *error)
{
    return gs_error_set(error, GS_ERROR_IO,
                        "cannot keep the compiled %s in %s: %s; name another folder in "
                        "$XDG_CACHE_HOME",
                        cache->compiler.name, cache->folder, g_strerror(errno));
}

static bool flush_to_disk(const char *path)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return false;
    }
    bool flushed = fsync(file) == 0;
    return close(file) == 0 && flushed;
}

/* Where a new plug-in goes. If its inputs have changed since `expected` was worked out, or cannot
 * be named, it is called after its own bytes, where no later run will look. */
static char *final_path(const Cache *cache, const char *expected, const char *fresh)
{
    g_autofree char *inputs = NULL;
    bool listed = expected && gs_compiler_list_inputs(&cache->compiler, &inputs, NULL) == GS_OK;
    g_autofree char *now = listed ? plugin_path(cache, inputs) : NULL;
    if (now && g_str_equal(now, expected)) {
        return g_steal_pointer(&now);
    }
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    (void)digest_file(sum, fresh);
    return entry_path(cache, g_checksum_get_string(sum), ".so");
}

static GsStatus build_and_load(const Cache *cache, const char *expected, GsPluginLoad load,
                               void *data, GsError *error)
{
    g_autofree char *fresh = entry_path(cache, cache->command, ".new-XXXXXX");
    int file = g_mkdir_with_parents(cache->folder, 0700) == 0 ? g_mkstemp(fresh) : -1;
    if (file < 0) {
        return refuse_folder(cache, error);
    }
    close(file);
    prune(cache);
    GsStatus status = gs_compiler_build(&cache->compiler, fresh, error);
    g_autofree char *plugin = status == GS_OK ? final_path(cache, expected, fresh) : NULL;
    if (plugin && flush_to_disk(fresh) && g_rename(fresh, plugin) == 0) {
        return load(plugin, data, error);
    }
    status = plugin ? refuse_folder(cache, error) : status;
    (void)g_remove(fresh);
    return status;
}

static bool load_kept(const char *plugin, GsPluginLoad load, void *data)
{
    if (!plugin || load(plugin, data, NULL) != GS_OK) {
        return false;
    }
    (void)g_utime(plugin, NULL);
    return true;
}

GsStatus gs_compile_and_load(const char *source, GsPluginLoad load, void *data, GsError *error)
{
    g_auto(Cache) cache = {0};
    GsStatus status = gs_compiler_init(&cache.compiler, source, error);
    if (status != GS_OK) {
        return status;
    }
    cache.folder = g_build_filename(g_get_user_cache_dir(), "gamesolve", "games", NULL);
    cache.command = digest_command(&cache.compiler);
    cache.compiler.log = entry_path(&cache, cache.command, ".log");

    g_autofree char *list = entry_path(&cache, cache.command, ".inputs");
    g_autofree char *last_inputs = NULL;
    g_autofree char *last_plugin = g_file_get_contents(list, &last_inputs, NULL, NULL)
                                       ? plugin_path(&cache, last_inputs)
                                       : NULL;
    if (load_kept(last_plugin, load, data)) {
        return GS_OK;
    }

    g_autofree char *inputs = NULL;
    status = gs_compiler_list_inputs(&cache.compiler, &inputs, error);
    if (status != GS_OK) {
        return status;
    }
    g_autofree char *plugin = plugin_path(&cache, inputs);
    if (!load_kept(plugin, load, data)) {
        status = build_and_load(&cache, plugin, load, data, error);
    }
    (void)g_file_set_contents(list, inputs, -1, NULL);
    return status;
}
