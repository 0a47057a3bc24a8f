/* Results and moves in words. Text is returned for g_free(). */
#ifndef CLI_PHRASES_H
#define CLI_PHRASES_H

#include "support/all.h"

/* "The first player wins in 8 plies." `player` moves, and is -1 if not known. */
char *phrase_verdict(const GsRules *rules, int32_t player, GsOutcome outcome,
                     const GsResult *result);

/* "win in 8", "loss by 2", in colour. */
char *phrase_result(const Cli *cli, const GsResult *result);

/* The first `most` names as --moves reads them, and how many more there are. */
char *phrase_moves(char *const *names, guint most);

/* Columns for all that a result may hold, and one result's cells. Unused ones are not printed. */
void phrase_add_result_columns(CliTable *table);
void phrase_add_result_cells(const Cli *cli, CliTable *table, const GsResult *result);

#endif
