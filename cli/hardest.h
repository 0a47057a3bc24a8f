/* --hardest: the won positions of greatest distance. */
#ifndef CLI_HARDEST_H
#define CLI_HARDEST_H

#include "support/all.h"

/* A row for a table of options. */
/* clang-format off */
#define HARDEST_OPTION(wanted) \
    {"hardest", NULL, "List the positions that are furthest from the goal", .flag = (wanted)}
/* clang-format on */

/* Prints those of `cli->options.table`, or else of all that the position of `where` leads to. */
bool hardest_print(Cli *cli, GsRules *rules, const CliWhere *where);

#endif
