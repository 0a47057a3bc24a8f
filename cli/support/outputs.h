/* No output destroys an input, a table or another output, unless --force is given. */
#ifndef CLI_OUTPUTS_H
#define CLI_OUTPUTS_H

#include "support/command.h"

/* Checks the outputs that the command line names against its inputs. `options` are all the
 * command's, as `const CliOption *`. */
bool cli_outputs_check(Cli *cli, const GPtrArray *options);

/* The same for an input that comes to light later, such as a game's map. */
bool cli_outputs_spare(Cli *cli, const char *input);

#endif
