/* Opening the saved table that a command is given as its one argument. */
#ifndef CLI_SAVED_H
#define CLI_SAVED_H

#include "support/all.h"

/* Rows for a table of options. `name` is a `const char **`, and `options` a `GsOptions *`. */
/* clang-format off */
#define SAVED_GAME_OPTION(name) \
    {"game", "GAME", "The table's game, if that is not on the plug-in path", .text = (name)}
#define TRUST_OPTION(options) \
    {"trust", NULL, "Do not verify saved work that another build of the game has made", \
     .bits = &(options)->flags, .bit = GS_OPTION_TRUST}
/* clang-format on */

/* `game` is the value of --game, or NULL. */
GsTable *saved_open(Cli *cli, const char *game);

#endif
