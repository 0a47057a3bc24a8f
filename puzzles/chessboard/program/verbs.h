/* The verbs of `gamesolve chessboard`, and the key=value words that they take. */
#ifndef CHESSBOARD_VERBS_H
#define CHESSBOARD_VERBS_H

#include "support/all.h"

/* `argv[0]` is the verb. Each returns the exit status. */
int verb_independent(int argc, char **argv);
int verb_dominate(int argc, char **argv);
int verb_no_three(int argc, char **argv);
int verb_tour(int argc, char **argv);
int verb_values(int argc, char **argv);

/* Set one of the targets, which keeps its value unless the key is given. */
typedef struct {
    const char *name;
    uint32_t *number; /* from `min` to `max`, or the index among `choices` */
    uint32_t min, max;
    const char *const *choices; /* ended by NULL; a plural is understood too */
    const char **text;          /* points into argv */
} VerbKey;

/* Reads every word of `cli` as one of `keys`, which end with {0}. */
bool verb_read_keys(Cli *cli, const VerbKey *keys);

#endif
