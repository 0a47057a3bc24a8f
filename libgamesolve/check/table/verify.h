/* The verifier, for use inside the library. */
#ifndef GS_CHECK_TABLE_VERIFY_H
#define GS_CHECK_TABLE_VERIFY_H

#include "store/table.h"

/* Proves a table from `rules`, which must fit its shape, and records that. A wrong entry fails the
 * run with GS_ERROR_DAMAGED; or, if other code made the table, with GS_ERROR_INPUT. */
bool gs_table_prove(GsTable *table, GsRules *rules, bool made_by_other_code, GsRun *run);

#endif
