/* The parts from which each system builds its answers. */
#ifndef GS_PLATFORM_COMMON_H
#define GS_PLATFORM_COMMON_H

#include "platform/platform.h"

/* A resource limit such as RLIMIT_AS, or UINT64_MAX if it is not set. */
uint64_t gs_resource_limit(int resource);

/* All the machine's memory, or UINT64_MAX if the system does not say. */
uint64_t gs_physical_memory(void);

uint32_t gs_online_cores(void);

/* Anonymous pages with no advice on their use; or NULL. */
void *gs_pages_map_plain(size_t bytes);

/* gs_pages_resize() by copying, which gives each piece back as soon as it is copied. `target`
 * is the new mapping, or NULL if there was no room for one. */
void *gs_pages_move(void *target, void *pages, size_t before, size_t bytes);

#endif
