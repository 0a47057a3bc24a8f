/* Memory, files and loading on Linux. */
#include "platform/common.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>

#define OWN_FILES "/proc/self/fd/"

#if defined(__SANITIZE_THREAD__)
#define UNDER_THREAD_SANITIZER 1
#elif defined(__has_feature)
#define UNDER_THREAD_SANITIZER __has_feature(thread_sanitizer)
#else
#define UNDER_THREAD_SANITIZER 0
#endif

enum { HUGE_BYTES = 4 << 20 };

static void *prefer_huge_pages(void *pages, size_t bytes)
{
    if (pages && bytes >= HUGE_BYTES) {
        (void)madvise(pages, bytes, MADV_HUGEPAGE);
    }
    return pages;
}

void *gs_pages_map(size_t bytes)
{
    return prefer_huge_pages(gs_pages_map_plain(bytes), bytes);
}

void *gs_pages_resize(void *pages, size_t before, size_t bytes)
{
    /* ThreadSanitizer does not follow mremap, and would see races on the addresses it frees. */
    if (UNDER_THREAD_SANITIZER) {
        return gs_pages_move(gs_pages_map(bytes), pages, before, bytes);
    }
    char *moved = mremap(pages, before, bytes, MREMAP_MAYMOVE);
    if (moved == MAP_FAILED) {
        return NULL;
    }
    if (bytes < before) {
        /* The rest of the last page stays mapped, and must read as zero if the block regrows. */
        size_t page = (size_t)sysconf(_SC_PAGESIZE);
        memset(moved + bytes, 0, (page - bytes % page) % page);
    }
    return prefer_huge_pages(moved, bytes);
}

int gs_nameless_open(const char *folder)
{
    bool can_link = access(OWN_FILES, X_OK) == 0;
    return can_link ? open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666) : -1;
}

bool gs_nameless_link(int descriptor, const char *path)
{
    char link[sizeof OWN_FILES + 16];
    (void)snprintf(link, sizeof link, OWN_FILES "%d", descriptor);
    return linkat(AT_FDCWD, link, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

bool gs_lock_take(int descriptor)
{
    return flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

void gs_lock_release(int descriptor)
{
    (void)flock(descriptor, LOCK_UN);
}

/* For a program, dladdr() would give only its argv[0]. */
char *gs_module_path(const void *address)
{
    Dl_info module, program;
    const void *in_program = GSIZE_TO_POINTER(getauxval(AT_PHDR));
    bool shared = dladdr(address, &module) && dladdr(in_program, &program) &&
                  module.dli_fbase != program.dli_fbase;
    return shared ? g_strdup(module.dli_fname) : g_file_read_link("/proc/self/exe", NULL);
}
