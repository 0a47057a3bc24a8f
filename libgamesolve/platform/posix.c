/* The platform on a system of which only POSIX is known. */
#include "platform/common.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdlib.h>
#include <sys/resource.h>

/* POSIX does not say how much is in use, so these two give the limits whole. */
uint64_t gs_machine_addresses(void)
{
    return MIN(gs_resource_limit(RLIMIT_AS), gs_resource_limit(RLIMIT_DATA));
}

uint64_t gs_machine_memory(void)
{
    return MIN(gs_physical_memory(), gs_machine_addresses());
}

uint32_t gs_machine_cores(void)
{
    return gs_online_cores();
}

void *gs_pages_map(size_t bytes)
{
    return gs_pages_map_plain(bytes);
}

void *gs_pages_resize(void *pages, size_t before, size_t bytes)
{
    return gs_pages_move(gs_pages_map(bytes), pages, before, bytes);
}

int gs_nameless_open(const char *folder)
{
    return -1;
}

bool gs_nameless_link(int descriptor, const char *path)
{
    errno = ENOTSUP;
    return false;
}

/* The lock belongs to the open file, not to the process, so it keeps other threads out too. */
static int set_lock(int descriptor, short type)
{
    return fcntl(descriptor, F_OFD_SETLK, &(struct flock){.l_type = type, .l_whence = SEEK_SET});
}

bool gs_lock_take(int descriptor)
{
    return set_lock(descriptor, F_WRLCK) == 0 || (errno != EAGAIN && errno != EACCES);
}

void gs_lock_release(int descriptor)
{
    (void)set_lock(descriptor, F_UNLCK);
}

/* For a program the loader may give the name that it was called by, which PATH then explains. */
char *gs_module_path(const void *address)
{
    Dl_info module;
    if (!dladdr(address, &module)) {
        return NULL;
    }
    g_autofree char *found = strchr(module.dli_fname, '/')
                                 ? g_strdup(module.dli_fname)
                                 : g_find_program_in_path(module.dli_fname);
    return found ? realpath(found, NULL) : NULL;
}
