/* Identifying the code that is loaded. A module is a program or a shared library. */
#ifndef GS_PLATFORM_CODE_H
#define GS_PLATFORM_CODE_H

#include <glib.h>
#include <stdbool.h>

/* The digest of its own sources that our build gives a shipped plug-in, for the module that holds
 * `address`. NULL for any other module. */
const char *gs_module_sources(const void *address);

/* Adds to `checksum` the modules that hold these functions, the libraries that they use, and each
 * function's place. The module of `data` counts too, if that lies in one. The C and C++ run-time
 * libraries do not count.
 *
 * Returns false if that does not settle what the functions do: some code cannot be found, or a
 * module reads files or the environment, loads more code, or has a variable that the program could
 * set. It is always false without libelf, and on systems other than Linux. */
bool gs_modules_digest(GChecksum *checksum, const void *const *functions, size_t count,
                       const void *data);

#endif
