/* The file that a table is saved in, and what the table may replace there.
 *
 * Without GS_OPTION_FORCE it replaces only an empty file, a table whose header is damaged, or a
 * table of the same game and parameters that holds nothing more than itself. Calls return false or
 * NULL after failing the run. */
#ifndef GS_STORE_DESTINATION_H
#define GS_STORE_DESTINATION_H

#include "store/file.h"

/* Checks all that can be known before the table is complete, and begins its file. */
GsFile *gs_destination_open(const GsTable *table, GsRun *run, const char *path);

/* Checks the rest, ends the file and moves it to its destination. It can still be read. */
bool gs_destination_finish(GsFile *file, GsRules *rules, GsRun *run);

#endif
