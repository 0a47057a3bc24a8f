/* A file is written in the folder of its place, flushed to the disk and then renamed. Where the
 * file system allows, it has no name until it is whole, so that a killed process leaves nothing. */
#include "base/output.h"

#include "base/error.h"
#include "platform/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

void gs_output_abandon(GsOutput *output)
{
    if (output->stream) {
        (void)fclose(output->stream);
    }
    if (output->temporary) {
        unlink(output->temporary);
    }
    g_free(output->temporary);
    free(output->target);
}

static GsStatus give_up(GsOutput *output, GsError *error)
{
    int cause = errno;
    gs_output_abandon(output);
    return gs_error_set(error, cause == ENOMEM ? GS_ERROR_MEMORY : GS_ERROR_IO,
                        "cannot write '%s': %s", output->path, g_strerror(cause));
}

char *gs_output_target(const char *path)
{
    char *resolved = realpath(path, NULL);
    return resolved ? resolved : strdup(path);
}

bool gs_output_may_replace(const char *path)
{
    return faccessat(AT_FDCWD, path, W_OK, AT_EACCESS) == 0 || errno == ENOENT;
}

void gs_output_inherit(int descriptor, const char *path)
{
    struct stat old;
    if (stat(path, &old) == 0) {
        bool same_group = fchown(descriptor, (uid_t)-1, old.st_gid) == 0;
        (void)fchmod(descriptor, old.st_mode & (S_IRWXU | (same_group ? S_IRWXG : 0) | S_IRWXO));
    }
}

/* A name beside the target that is not in use, but for a chance of one in 2^64. */
static char *draft_name(const GsOutput *output)
{
    g_autofree char *folder = g_path_get_dirname(output->target);
    /* Forked children draw the same random numbers. */
    return g_strdup_printf("%s/gamesolve-%08x%08x.tmp", folder, g_random_int(),
                           g_random_int() ^ (guint32)getpid());
}

static int open_draft(GsOutput *output)
{
    g_autofree char *folder = g_path_get_dirname(output->target);
    int nameless = gs_nameless_open(folder);
    if (nameless >= 0) {
        return nameless;
    }
    g_autofree char *name = draft_name(output);
    int descriptor = open(name, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
    output->temporary = descriptor < 0 ? NULL : g_steal_pointer(&name);
    return descriptor;
}

static bool name_draft(GsOutput *output)
{
    if (output->temporary) {
        return true;
    }
    g_autofree char *name = draft_name(output);
    if (!gs_nameless_link(fileno(output->stream), name)) {
        return false;
    }
    output->temporary = g_steal_pointer(&name);
    return true;
}

GsStatus gs_output_open(GsOutput *output, const char *path, GsError *error)
{
    *output = (GsOutput){.path = path};
    struct stat status;
    if (!*path || (stat(path, &status) == 0 && !S_ISREG(status.st_mode))) {
        output->stream = fopen(path, "we");
        return output->stream ? GS_OK : give_up(output, error);
    }
    output->target = gs_output_target(path);
    int descriptor = output->target && gs_output_may_replace(path) ? open_draft(output) : -1;
    if (descriptor < 0) {
        return give_up(output, error);
    }
    gs_output_inherit(descriptor, path);
    output->stream = fdopen(descriptor, "w");
    if (!output->stream) {
        close(descriptor);
        return give_up(output, error);
    }
    return GS_OK;
}

GsStatus gs_output_commit(GsOutput *output, GsError *error)
{
    if (ferror(output->stream) || fflush(output->stream) != 0 ||
        (output->target && (fsync(fileno(output->stream)) != 0 || !name_draft(output))) ||
        fclose(g_steal_pointer(&output->stream)) != 0 ||
        (output->target && rename(output->temporary, output->target) != 0)) {
        return give_up(output, error);
    }
    g_free(output->temporary);
    free(output->target);
    return GS_OK;
}
