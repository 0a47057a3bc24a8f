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

enum { MOST_LINKS = 40 };

/* What the symbolic link at `path` names, for g_free(); NULL if it is no link. */
static char *follow_link(const char *path)
{
    g_autofree char *text = g_file_read_link(path, NULL);
    if (!text || g_path_is_absolute(text)) {
        return g_steal_pointer(&text);
    }
    g_autofree char *folder = g_path_get_dirname(path);
    return g_build_filename(folder, text, NULL);
}

char *gs_output_target(const char *path)
{
    char *resolved = realpath(path, NULL);
    if (resolved) {
        return resolved;
    }
    g_autofree char *end = g_strdup(path);
    char *next;
    for (int links = 0; links < MOST_LINKS && (next = follow_link(end)); links++) {
        g_free(end);
        end = next;
    }
    return strdup(end);
}

int gs_output_descriptor(const char *path)
{
    g_autofree char *descriptors = realpath("/dev/fd", NULL);
    g_autofree char *step = g_strdup(path);
    for (int links = 0; descriptors && step && links < MOST_LINKS; links++) {
        g_autofree char *folder = g_path_get_dirname(step);
        g_autofree char *real_folder = realpath(folder, NULL);
        g_autofree char *name = g_path_get_basename(step);
        gint64 number;
        if (g_strcmp0(real_folder, descriptors) == 0 &&
            g_ascii_string_to_signed(name, 10, 0, G_MAXINT, &number, NULL)) {
            return (int)number;
        }
        g_autofree char *link = step;
        step = follow_link(link);
    }
    return -1;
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

/* Takes over the descriptor, which may be the -1 of a call that failed. */
static GsStatus open_stream(GsOutput *output, int descriptor, GsError *error)
{
    output->stream = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (output->stream) {
        return GS_OK;
    }
    GsStatus status = give_up(output, error);
    if (descriptor >= 0) {
        close(descriptor);
    }
    return status;
}

GsStatus gs_output_open(GsOutput *output, const char *path, GsError *error)
{
    *output = (GsOutput){.path = path};
    int shared = gs_output_descriptor(path);
    if (shared >= 0) {
        /* Opened again by its name, a file would lose what has been written to it. */
        (void)fflush(stdout);
        return open_stream(output, fcntl(shared, F_DUPFD_CLOEXEC, 0), error);
    }
    struct stat status;
    if (!*path || (stat(path, &status) == 0 && !S_ISREG(status.st_mode))) {
        output->stream = fopen(path, "we");
        return output->stream ? GS_OK : give_up(output, error);
    }
    output->target = gs_output_target(path);
    int descriptor = output->target && gs_output_may_replace(path) ? open_draft(output) : -1;
    if (descriptor >= 0) {
        gs_output_inherit(descriptor, path);
    }
    return open_stream(output, descriptor, error);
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
