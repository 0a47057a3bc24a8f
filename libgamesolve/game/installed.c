/* Finding the files that come with the library. Each lies at a fixed way from the library's own
 * folder, so a prefix can move. A build tree instead has a file there that names its checkout. */
#include <gamesolve/catalog.h>

#include "platform/platform.h"

#include <glib.h>
#include <stdlib.h>

static const struct {
    const char *installed, *in_checkout, *in_build;
} ways[] = {
    [GS_INSTALLED_HEADERS] = {INCLUDE_FROM_LIB, .in_checkout = "include"},
    [GS_INSTALLED_KIT] = {"libgamesolve-kit.a", .in_build = "kit/libgamesolve-kit.a"},
    [GS_INSTALLED_EXAMPLES] = {EXAMPLES_FROM_LIB, .in_checkout = "examples"},
};

char *gs_installed_path(GsInstalled what)
{
    g_autofree char *module = gs_module_path(GS_VERSION);
    g_autofree char *library = module ? realpath(module, NULL) : NULL;
    if (!library || what >= G_N_ELEMENTS(ways)) {
        return NULL;
    }
    g_autofree char *folder = g_path_get_dirname(library);
    g_autofree char *note = g_build_filename(folder, "gamesolve-checkout", NULL);
    g_autofree char *checkout = NULL;
    g_autofree char *path = NULL;
    if (!g_file_get_contents(note, &checkout, NULL, NULL)) {
        path = g_canonicalize_filename(ways[what].installed, folder);
    } else if (ways[what].in_checkout) {
        path = g_build_filename(checkout, ways[what].in_checkout, NULL);
    } else {
        path = g_build_filename(folder, ways[what].in_build, NULL);
    }
    return g_file_test(path, G_FILE_TEST_EXISTS) ? g_steal_pointer(&path) : NULL;
}
