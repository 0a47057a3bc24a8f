/* Writing a file that appears whole or not at all. */
#ifndef GS_BASE_OUTPUT_H
#define GS_BASE_OUTPUT_H

#include <gamesolve/base.h>

#include <stdio.h>

typedef struct GsOutput {
    FILE *stream;
    const char *path;
    char *target;    /* NULL for a pipe or device, which is written directly */
    char *temporary; /* the unfinished file's name, once it has one */
} GsOutput;

GsStatus gs_output_open(GsOutput *output, const char *path, GsError *error);

/* After a successful open, call one of these. The first reports any write that failed. */
GsStatus gs_output_commit(GsOutput *output, GsError *error);
void gs_output_abandon(GsOutput *output);

/* The rest serve a writer that keeps its unfinished file. */

/* Through a symbolic link, it is the target that gets replaced or created. For free(). */
char *gs_output_target(const char *path);

/* The open descriptor that a name such as /dev/stdout stands for, or -1. */
int gs_output_descriptor(const char *path);

/* False, with `errno` set, for a file that is protected from writing. */
bool gs_output_may_replace(const char *path);

/* Gives a new file the group and permissions of any at `path`. */
void gs_output_inherit(int descriptor, const char *path);

#endif
