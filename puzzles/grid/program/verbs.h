/* The verbs of `gamesolve queens` and `gamesolve tango`. `argv[0]` is the verb. */
#ifndef GRID_PROGRAM_VERBS_H
#define GRID_PROGRAM_VERBS_H

#include "job.h"

int verb_solve(int argc, char **argv);
int verb_count(int argc, char **argv);
int verb_hint(int argc, char **argv);
int verb_generate(int argc, char **argv);
int verb_draw(int argc, char **argv);
int verb_page(int argc, char **argv);
int verb_ideal(int argc, char **argv);
int verb_basis(int argc, char **argv);
int verb_certificate(int argc, char **argv);

#endif
