/* gs_output_check(): whether writing a file would destroy work. */
#include "base/error.h"
#include "base/output.h"
#include "store/format.h"

#include <fcntl.h>
#include <glib.h>
#include <sys/stat.h>
#include <unistd.h>

/* What the file is, if no picture, page or list should replace such a file; otherwise NULL. */
static const char *precious_kind(const char *path)
{
    static const char *const sources[] = {".c", ".h", ".cc", ".cpp", ".hpp", ".py"};
    g_autofree char *target = gs_output_target(path);
    for (size_t i = 0; target && i < G_N_ELEMENTS(sources); i++) {
        if (g_str_has_suffix(target, sources[i])) {
            return "source code";
        }
    }
    char start[GS_MAGIC_BYTES + 1] = {0};
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return NULL;
    }
    ssize_t length = read(descriptor, start, GS_MAGIC_BYTES);
    close(descriptor);
    if (length > 0 && g_str_has_prefix(start, "\177ELF")) {
        return "a plug-in or a program";
    }
    if (strcmp(start, GS_HEAPS_MAGIC) == 0) {
        return "a file of saved nim-values";
    }
    return strcmp(start, GS_FILE_MAGIC) == 0 ? "a saved table" : NULL;
}

GsStatus gs_output_check(const char *path, const char *const *inputs, bool table, GsError *error)
{
    struct stat output, input;
    if (stat(path, &output) != 0 || !S_ISREG(output.st_mode) || gs_output_descriptor(path) >= 0) {
        return GS_OK;
    }
    const char *kind = table || output.st_size == 0 ? NULL : precious_kind(path);
    for (; inputs && *inputs; inputs++) {
        if (stat(*inputs, &input) == 0 && input.st_dev == output.st_dev &&
            input.st_ino == output.st_ino) {
            kind = "also an input";
        }
    }
    return !kind ? GS_OK
                 : gs_error_set(error, GS_ERROR_INPUT,
                                "'%s' is %s, and the output would destroy it; choose another name, "
                                "or force the output to replace it (--force)",
                                path, kind);
}
