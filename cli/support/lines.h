/* The lines of a text file, cleaned as by gs_text_load(). A pipe's come as soon as they arrive. */
#ifndef CLI_LINES_H
#define CLI_LINES_H

#include "support/command.h"

typedef struct CliLines CliLines;

/* `path` may be "-" for standard input. */
CliLines *cli_lines_open(Cli *cli, const char *path);
void cli_lines_free(CliLines *lines);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CliLines, cli_lines_free)

/* The next line without its end, valid until the next call. NULL after the last or a failure. */
char *cli_lines_next(CliLines *lines);

/* The number of the latest line, from 1. */
uint64_t cli_lines_number(const CliLines *lines);

/* "FILE, line N", for g_free(). */
char *cli_lines_place(const CliLines *lines);

#endif
