/* Running the user's C compiler on a game's source files. */
#include "game/compiler.h"

#include <gamesolve/bits.h>
#include <gamesolve/catalog.h>

#include "base/error.h"

#include <errno.h>
#include <stdlib.h>

static void add_words(GPtrArray *command, const char *const *words)
{
    for (; *words; words++) {
        g_ptr_array_add(command, g_strdup(*words));
    }
}

#define ADD(command, ...) add_words(command, (const char *const[]){__VA_ARGS__, NULL})

/* A variable such as CFLAGS holds words, with quotes as in a shell but nothing to expand. */
static bool add_variable(GPtrArray *command, const char *variable, GsError *error)
{
    const char *text = g_getenv(variable);
    g_auto(GStrv) words = NULL;
    g_autoptr(GError) cause = NULL;
    if (text && g_shell_parse_argv(text, NULL, &words, &cause)) {
        add_words(command, (const char *const *)words);
    } else if (cause && cause->code != G_SHELL_ERROR_EMPTY_STRING) {
        gs_error_set(error, GS_ERROR_INPUT, "cannot read $%s: %s", variable, cause->message);
        return false;
    }
    return true;
}

/* The processor's features are named, where -march=native would hide them, so that machines which
 * share a cache never get each other's code. The warnings that become errors are those of a hook
 * that would crash or return rubbish. */
static void add_flags(GPtrArray *command)
{
    ADD(command, "-O3", "-fPIC", "-fvisibility=hidden", "-Werror=implicit-function-declaration",
        "-Werror=incompatible-pointer-types", "-Werror=int-conversion", "-Werror=return-type");
    if (gs_cpu_features() & GS_CPU_BMI2) {
        ADD(command, "-mpopcnt", "-mbmi", "-mbmi2");
    }
    if (gs_cpu_features() & GS_CPU_AVX2) {
        ADD(command, "-mavx2");
    }
    g_autofree char *headers = gs_installed_path(GS_INSTALLED_HEADERS);
    if (headers) {
        ADD(command, "-I", headers);
    }
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Paths are made absolute, so that none passes for an option and the cache serves every folder. */
static GsStatus add_sources(GPtrArray *command, const char *name, GsError *error)
{
    bool is_file = g_file_test(name, G_FILE_TEST_IS_REGULAR);
    if (!is_file && !g_file_test(name, G_FILE_TEST_IS_DIR)) {
        return gs_error_set(error, GS_ERROR_INPUT, "there is no source file %s", name);
    }
    g_autofree char *given = is_file ? g_path_get_dirname(name) : g_strdup(name);
    g_autofree char *folder = realpath(given, NULL);
    g_autoptr(GDir) listing = folder && !is_file ? g_dir_open(folder, 0, NULL) : NULL;
    if (!folder || (!is_file && !listing)) {
        return gs_error_set(error, GS_ERROR_INPUT, "cannot read %s: %s", name, g_strerror(errno));
    }
    guint first = command->len;
    if (is_file) {
        g_autofree char *file = g_path_get_basename(name);
        g_ptr_array_add(command, g_build_filename(folder, file, NULL));
    }
    for (const char *file = NULL; listing && (file = g_dir_read_name(listing));) {
        if (*file != '.' && g_str_has_suffix(file, ".c")) {
            g_ptr_array_add(command, g_build_filename(folder, file, NULL));
        }
    }
    if (command->len == first) {
        return gs_error_set(error, GS_ERROR_INPUT, "the folder %s has no C file to compile", name);
    }
    qsort(command->pdata + first, command->len - first, sizeof(char *), compare_paths);
    return GS_OK;
}

GsStatus gs_compiler_init(GsCompiler *compiler, const char *name, GsError *error)
{
    *compiler = (GsCompiler){
        .name = name,
        .compile = g_ptr_array_new_with_free_func(g_free),
        .link = g_ptr_array_new_with_free_func(g_free),
        .kit = gs_installed_path(GS_INSTALLED_KIT),
    };
    if (!add_variable(compiler->compile, "CC", error)) {
        return GS_ERROR_INPUT;
    }
    if (compiler->compile->len == 0) {
        ADD(compiler->compile, "cc");
    }
    add_flags(compiler->compile);
    ADD(compiler->link, "-shared", compiler->kit);
    if (!add_variable(compiler->compile, "CFLAGS", error) ||
        !add_variable(compiler->link, "LDFLAGS", error)) {
        return GS_ERROR_INPUT;
    }
    ADD(compiler->link, "-lm");
    return add_sources(compiler->compile, name, error);
}

void gs_compiler_clear(GsCompiler *compiler)
{
    g_clear_pointer(&compiler->compile, g_ptr_array_unref);
    g_clear_pointer(&compiler->link, g_ptr_array_unref);
    g_clear_pointer(&compiler->kit, g_free);
    g_clear_pointer(&compiler->log, g_free);
}

/* The whole lines that fit in `room` bytes, from the first error on. */
static char *first_errors(const char *messages, size_t room)
{
    const char *from = strstr(messages, "error: ");
    for (from = from ? from : messages; from > messages && from[-1] != '\n';) {
        from--;
    }
    char *lines = g_strndup(from, room);
    char *end = strlen(from) > room ? strrchr(lines, '\n') : NULL;
    if (end) {
        *end = '\0';
    }
    return lines;
}

static GsStatus refuse(const GsCompiler *compiler, const char *said, GsError *error)
{
    enum { WORDING = 80, LEAST_ROOM = 200 };
    g_autofree char *current = g_get_current_dir();
    g_autofree char *here = g_strconcat(current, "/", NULL);
    g_autoptr(GString) messages = g_string_new(said);
    if (strlen(current) > 1) {
        g_string_replace(messages, here, "", 0);
    }
    g_strchomp(messages->str);
    size_t taken = WORDING + strlen(compiler->name) + (compiler->log ? strlen(compiler->log) : 0);
    size_t room = MAX(sizeof error->message, taken + LEAST_ROOM) - taken;
    if (strlen(messages->str) <= room) {
        return gs_error_set(error, GS_ERROR_INPUT, "%s does not compile:\n%s", compiler->name,
                            messages->str);
    }
    g_autofree char *lines = first_errors(messages->str, room);
    bool logged = compiler->log && g_file_set_contents(compiler->log, said, -1, NULL);
    return gs_error_set(error, GS_ERROR_INPUT, "%s does not compile:\n%s\n%s%s", compiler->name,
                        lines, logged ? "All of the compiler's messages are in " : "...",
                        logged ? compiler->log : "");
}

/* Runs the compiler with more words, and gives its standard output. */
static GsStatus run(const GsCompiler *compiler, GPtrArray *more, char **output, GsError *error)
{
    g_autoptr(GPtrArray) command = g_ptr_array_new();
    g_ptr_array_extend(command, compiler->compile, NULL, NULL);
    g_ptr_array_extend(command, more, NULL, NULL);
    g_ptr_array_add(command, NULL);
    g_autofree char *messages = NULL;
    g_autoptr(GError) cause = NULL;
    int ending = 0;
    if (!g_spawn_sync(NULL, (char **)command->pdata, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, output,
                      &messages, &ending, &cause)) {
        return gs_error_set(error, GS_ERROR_INPUT,
                            "%s needs a C compiler; install one, or name it in $CC: %s",
                            compiler->name, cause->message);
    }
    if (!g_spawn_check_wait_status(ending, &cause)) {
        return refuse(compiler, *messages ? messages : cause->message, error);
    }
    return GS_OK;
}

/* The compiler lists them as rules for make, in which a space, # or $ of a name is escaped. */
static char *read_rules(const char *rules)
{
    GString *inputs = g_string_new(NULL);
    for (const char *at = rules; *at;) {
        size_t start = inputs->len;
        for (; *at && !g_ascii_isspace(*at); at++) {
            at += (at[0] == '\\' && at[1] && strchr(" \t#", at[1])) || g_str_has_prefix(at, "$$");
            g_string_append_c(inputs, *at);
        }
        const char *word = inputs->str + start;
        if (!*word || g_str_equal(word, "\\") || g_str_equal(word, "game:")) {
            g_string_truncate(inputs, start);
        } else {
            g_string_append_c(inputs, '\n');
        }
        at += *at != '\0';
    }
    return g_string_free(inputs, FALSE);
}

GsStatus gs_compiler_list_inputs(const GsCompiler *compiler, char **inputs, GsError *error)
{
    g_autoptr(GPtrArray) more = g_ptr_array_new_with_free_func(g_free);
    ADD(more, "-M", "-MT", "game");
    g_autofree char *rules = NULL;
    GsStatus status = run(compiler, more, &rules, error);
    *inputs = status == GS_OK ? read_rules(rules) : NULL;
    return status;
}

GsStatus gs_compiler_build(const GsCompiler *compiler, const char *plugin, GsError *error)
{
    g_autoptr(GPtrArray) more = g_ptr_array_new();
    g_ptr_array_extend(more, compiler->link, NULL, NULL);
    g_ptr_array_add(more, "-o");
    g_ptr_array_add(more, (char *)plugin);
    g_autofree char *output = NULL;
    return run(compiler, more, &output, error);
}
