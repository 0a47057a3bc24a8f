/* No table answers for rules that it may not follow.
 *
 * A table is believed if the very code that asks has made it, or has verified it before. Any other
 * is verified first, in full, because an edit may have changed one rare move. */
#ifndef GS_CHECK_TABLE_TRUST_H
#define GS_CHECK_TABLE_TRUST_H

#include "store/table.h"

/* Fails the run with GS_ERROR_INPUT unless a table that is open, or in memory, may answer for these
 * rules. They need not be the table's own. */
bool gs_table_suits(GsTable *table, GsRules *rules, GsRun *run);

#endif
