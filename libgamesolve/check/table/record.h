/* The user's record of the saved tables that have been verified, and against which code.
 *
 * It is a folder of empty files in the user's cache, so a table on read-only media needs verifying
 * only once too. A file's name is a digest of the table's checksums and of the game's code, so the
 * table may be moved or copied. */
#ifndef GS_CHECK_TABLE_RECORD_H
#define GS_CHECK_TABLE_RECORD_H

#include "store/table.h"

/* Verifying a table with fewer positions than this is too quick to deserve a notice. */
enum { GS_LARGE_TABLE = 1 << 20 };

/* Always false for a table without a file, and for rules whose code cannot be identified. */
bool gs_record_has(const GsTable *table, GsRules *rules);

/* Gives a notice if the record cannot be written, which is no failure. */
void gs_record_add(const GsTable *table, GsRules *rules, GsRun *run);

#endif
