/* A program whose first argument is a verb, as in `gamesolve NAME VERB ...`. */
#ifndef CLI_VERBS_H
#define CLI_VERBS_H

#include "support/command.h"

typedef struct CliVerb {
    const char *name;
    int (*run)(int argc, char **argv); /* `argv[0]` is the verb */
    const char *summary;
} CliVerb;

/* Runs the verb that `argv[1]` names, or lists them all, and returns the exit status. `verbs` ends
 * with {0}. Of `program`, the name, the arguments and the summary count. */
int cli_run_verb(const CliUsage *program, const CliVerb *verbs, int argc, char **argv);

#endif
