/* The limits of Linux's control groups, which is how containers and schedulers set them. */
#ifndef GS_PLATFORM_LINUX_LIMITS_H
#define GS_PLATFORM_LINUX_LIMITS_H

#include <stdint.h>

/* Each is UINT64_MAX where nothing is limited. `root` is "", or a folder with copies of the
 * kernel's files under proc and sys. */
uint64_t gs_control_group_memory(const char *root);
uint64_t gs_control_group_cores(const char *root);

#endif
