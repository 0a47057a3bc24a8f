/* Making a plug-in from source code, by way of a cache. */
#ifndef GS_GAME_COMPILE_H
#define GS_GAME_COMPILE_H

#include <gamesolve/base.h>

/* Loads the plug-in at `path`. */
typedef GsStatus (*GsPluginLoad)(const char *path, void *data, GsError *error);

/* Gives `load` the plug-in of a C file, or of a folder of them. It is compiled unless the cache has
 * one that `load` accepts. Any number of threads and processes may do this at once. */
GsStatus gs_compile_and_load(const char *source, GsPluginLoad load, void *data, GsError *error);

#endif
