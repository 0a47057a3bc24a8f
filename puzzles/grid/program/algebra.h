/* What the verbs ideal, basis and certificate share. Their output is for programs as well as for
 * people, so a lone board gets no heading, and each of several gets a line "name: TITLE". */
#ifndef GRID_PROGRAM_ALGEBRA_H
#define GRID_PROGRAM_ALGEBRA_H

#include "job.h"

#include <gamesolve/ideal.h>

typedef struct {
    const char *field; /* --field, or NULL */
    GsRing ring;
    uint64_t headings;
} Algebra;

CliOption algebra_field_option(Algebra *algebra);

/* job_begin(), which also makes the ring: 0/1 cells for Queens, and +1/-1 for Tango. */
bool algebra_begin(Job *job, Algebra *algebra, CliUsage usage, int argc, char **argv);

/* The board's heading, with no newline. For g_free(). */
char *algebra_heading(const Job *job);
void algebra_print_heading(Job *job, Algebra *algebra);

/* job_json(), with the "field". */
GsJson *algebra_json(const Job *job, const Algebra *algebra);

/* Adds text with a polynomial a line as an array. */
void algebra_json_lines(GsJson *json, const char *key, const char *text);

/* job_check(), which after a limit also prints that `key` is unknown. */
bool algebra_check(Job *job, const Algebra *algebra, GsStatus status, const char *key);

#endif
