/* The whole of `gamesolve` but its main(). */
#ifndef CLI_DISPATCH_H
#define CLI_DISPATCH_H

#include "support/game.h"

/* Runs a command line, and returns the exit status. `load` replaces gs_game_load() for a GAME of
 * the form `game.py[:Class]`. Python calls this in the module `commands`, so that its games get the
 * very same commands. */
GS_API int gamesolve_commands_main(int argc, char **argv, CliLoadFunc load);

#endif
