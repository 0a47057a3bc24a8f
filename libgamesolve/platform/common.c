/* Calls that every system has, though a C library older than POSIX.1-2024 declares some of them
 * only among its extensions. */
#include "platform/common.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum { PIECE_BYTES = 1 << 20 }; /* a multiple of every size of page */

uint64_t gs_resource_limit(int resource)
{
    struct rlimit limit;
    bool set = getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
    return set ? limit.rlim_cur : UINT64_MAX;
}

uint64_t gs_physical_memory(void)
{
#ifdef _SC_PHYS_PAGES
    long pages = sysconf(_SC_PHYS_PAGES);
    if (pages > 0) {
        return (uint64_t)pages * (uint64_t)sysconf(_SC_PAGESIZE);
    }
#endif
    return UINT64_MAX;
}

uint32_t gs_online_cores(void)
{
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 0 ? (uint32_t)cores : 1;
}

void *gs_pages_map_plain(size_t bytes)
{
    void *pages = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

void gs_pages_unmap(void *pages, size_t bytes)
{
    (void)munmap(pages, bytes);
}

void *gs_pages_move(void *target, void *pages, size_t before, size_t bytes)
{
    char *moved = target;
    for (size_t at = 0; moved && at < before; at += PIECE_BYTES) {
        size_t piece = before - at < PIECE_BYTES ? before - at : PIECE_BYTES;
        if (at < bytes) {
            memcpy(moved + at, (char *)pages + at, bytes - at < piece ? bytes - at : piece);
        }
        gs_pages_unmap((char *)pages + at, piece);
    }
    return moved;
}

int gs_terminal_columns(int descriptor)
{
    struct winsize window = {0};
    return ioctl(descriptor, TIOCGWINSZ, &window) == 0 ? window.ws_col : 0;
}

char *gs_split_off(char **rest, const char *separators)
{
    char *part = *rest;
    if (part) {
        char *end = part + strcspn(part, separators);
        *rest = *end ? end + 1 : NULL;
        *end = '\0';
    }
    return part;
}

void gs_sort(void *items, size_t count, size_t size,
             int (*compare)(const void *a, const void *b, void *data), void *data)
{
    qsort_r(items, count, size, compare, data);
}
