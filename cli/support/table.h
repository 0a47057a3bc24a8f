/* Laying text out: tables with aligned columns, boards and paragraphs. */
#ifndef CLI_TABLE_H
#define CLI_TABLE_H

#include "support/command.h"

typedef struct CliTable CliTable;

/* The columns' headings, ended by NULL. A first '>' aligns a column to the right. If all are "",
 * there is no row of headings. */
CliTable *cli_table_new(const char *heading, ...);
void cli_table_free(CliTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CliTable, cli_table_free)

/* Adds a column, before any cell is added. */
void cli_table_add_column(CliTable *table, const char *heading);

/* Adds the next cell, in reading order. It may hold cli_colour() sequences. */
GS_PRINTF(2, 3) void cli_table_add(CliTable *table, const char *format, ...);

/* A column with a heading and no text in any cell is left out. The table is emptied and may be
 * filled again: its headings are then repeated only if a column has grown. */
void cli_table_print(Cli *cli, CliTable *table);

/* Prints each line of `text` a little way in, as for a board. */
void cli_print_indented(Cli *cli, const char *text);

/* Prints `text` and a newline, breaking long lines at spaces. */
void cli_print_wrapped(Cli *cli, const char *text);

#endif
