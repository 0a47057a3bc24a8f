/* What differs between systems. linux.c and linux_limits.c serve Linux, and posix.c any system with
 * POSIX.1-2024; the other files serve both. Only this folder sees the system's extensions. */
#ifndef GS_PLATFORM_PLATFORM_H
#define GS_PLATFORM_PLATFORM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* The machine's limits */

/* The bytes that the resource limits still let this process map; UINT64_MAX if there are none. */
uint64_t gs_machine_addresses(void);

/* The bytes that it may still use: the least that the machine, its container and its resource
 * limits have left. */
uint64_t gs_machine_memory(void);

/* The cores that it may run on and that its container gives it time for; at least 1. */
uint32_t gs_machine_cores(void);

/* Memory */

/* Zeroed pages, which cost nothing until they are touched; or NULL. */
void *gs_pages_map(size_t bytes);
void gs_pages_unmap(void *pages, size_t bytes);

/* As realloc, for such pages, but it never holds two copies of them in memory. */
void *gs_pages_resize(void *pages, size_t before, size_t bytes);

/* Files */

/* Opens a file in `folder` for writing that has no name, so that a killed process leaves nothing
 * behind. Returns -1 where the system or the file system has no such files. */
int gs_nameless_open(const char *folder);

/* Gives such a file a name that is not in use. Sets `errno` on failure. */
bool gs_nameless_link(int descriptor, const char *path);

/* Locks a file that is open for writing. False only if another thread or process holds the lock,
 * so that a file system without locks can still be used. */
bool gs_lock_take(int descriptor);
void gs_lock_release(int descriptor);

/* The width of a terminal, or 0 if `descriptor` is not one. */
int gs_terminal_columns(int descriptor);

/* Loading */

/* The program or shared library that holds the constant at `address`, for g_free(); or NULL. */
char *gs_module_path(const void *address);

/* Whether a shared library's file lacks its end, which would crash the dynamic loader. Always false
 * without libelf. */
bool gs_module_is_cut_short(const char *path);

/* What C lacks */

/* As strsep(): ends `*rest` at its first separator, moves it past that, and returns the part. */
char *gs_split_off(char **rest, const char *separators);

/* qsort() with an argument for the comparison. */
void gs_sort(void *items, size_t count, size_t size,
             int (*compare)(const void *a, const void *b, void *data), void *data);

#endif
