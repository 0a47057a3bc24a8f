/* What `gamesolve` and the example programs share. A command reads:
 *
 *     Cli cli;
 *     if (cli_begin(&cli, &usage, argc, argv)) {
 *         work(&cli);
 *     }
 *     return cli_end(&cli);
 *
 * A function that returns false or NULL has already told the user why and set the exit status. */
#ifndef CLI_SUPPORT_H
#define CLI_SUPPORT_H

#include "support/command.h"
#include "support/game.h"
#include "support/json.h"
#include "support/positions.h"
#include "support/table.h"
#include "support/words.h"

#endif
