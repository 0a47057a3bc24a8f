/* Vetting a shared module's file before the dynamic loader maps it. */
#ifndef GS_GAME_MODULE_H
#define GS_GAME_MODULE_H

#include <stdbool.h>

/* Whether the file's headers promise more bytes than it has. The loader does not look, and the
 * process would die of SIGBUS. Every other fault is left for the loader to name. */
bool gs_module_is_cut_short(const char *path);

#endif
