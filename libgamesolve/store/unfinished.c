/* Looking through the destination's folder for files named DESTINATION.XXXXXXXX.part. */
#include "store/unfinished.h"

#include "platform/platform.h"

#include <fcntl.h>
#include <glib.h>
#include <unistd.h>

static bool is_same_work(const GsHeader *one, const GsHeader *other)
{
    return one->traits == other->traits && one->position_size == other->position_size &&
           one->tier_count == other->tier_count &&
           strcmp(one->fingerprint, other->fingerprint) == 0 &&
           memcmp(one->root, other->root, one->position_size) == 0;
}

static GsFile *next_file(GDir *listing, const GsHeader *header, const char *destination, GsRun *run)
{
    g_autofree char *own = g_path_get_basename(destination);
    size_t length = strlen(own);
    for (const char *name; listing && gs_run_ok(run) && (name = g_dir_read_name(listing));) {
        if (strncmp(name, own, length) != 0 || strlen(name + length) != strlen(".XXXXXXXX.part") ||
            !g_str_has_suffix(name, ".part")) {
            continue;
        }
        g_autofree char *path = g_strconcat(destination, name + length, NULL);
        GsFile *file = gs_file_open(path, run);
        if (file && is_same_work(header, &file->header)) {
            return file;
        }
        gs_file_free(file);
        gs_run_recover(run);
    }
    return NULL;
}

static GDir *list_folder(const char *destination)
{
    g_autofree char *folder = g_path_get_dirname(destination);
    return g_dir_open(folder, 0, NULL);
}

GsFile *gs_unfinished_find(const GsHeader *header, const char *destination, GsRun *run)
{
    g_autoptr(GDir) listing = list_folder(destination);
    GsFile *longest = NULL;
    for (GsFile *file; (file = next_file(listing, header, destination, run));) {
        bool longer = file->length > (longest ? longest->length : file->header.length);
        gs_file_free(longer ? longest : file);
        longest = longer ? file : longest;
    }
    return longest;
}

void gs_unfinished_remove(const GsHeader *header, const char *destination, GsRun *run)
{
    g_autoptr(GDir) listing = list_folder(destination);
    for (GsFile *file; (file = next_file(listing, header, destination, run));) {
        int descriptor = open(file->path, O_RDWR | O_CLOEXEC | O_NOFOLLOW);
        if (descriptor >= 0) {
            if (gs_lock_take(descriptor)) {
                unlink(file->path);
            }
            close(descriptor);
        }
        gs_file_free(file);
    }
}
