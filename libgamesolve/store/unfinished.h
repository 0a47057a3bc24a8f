/* The unfinished files that other builds of a game have left for the same work.
 *
 * Such a file's header differs from this save's only in the digest of the game's code. Its tiers
 * may follow other rules, and solving them again is cheaper than verifying them. */
#ifndef GS_STORE_UNFINISHED_H
#define GS_STORE_UNFINISHED_H

#include "store/file.h"

/* The longest of them, with its header read; or NULL. It does not fail the run. */
GsFile *gs_unfinished_find(const GsHeader *header, const char *destination, GsRun *run);

/* Removes those that nobody is writing, once `destination` is complete. */
void gs_unfinished_remove(const GsHeader *header, const char *destination, GsRun *run);

#endif
