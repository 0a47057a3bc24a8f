/* The source code of the shipped games, for `gamesolve new --from`. */
#ifndef CLI_SHIPPED_H
#define CLI_SHIPPED_H

#include "support/command.h"

/* A file of a new project. */
typedef struct ProjectFile {
    char *name, *text;
} ProjectFile;

/* Appends to an array of ProjectFile the sources of `game`, which is renamed to `name`. The file
 * that has the descriptor comes first, and if it is the only one it is NAME.c. */
bool shipped_copy(Cli *cli, const char *game, const char *name, GArray *files);

#endif
