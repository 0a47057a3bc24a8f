/* The file in which a heap game's values are saved. docs/study/impartial.md gives its layout. */
#ifndef GS_GRUNDY_HEAP_FILE_H
#define GS_GRUNDY_HEAP_FILE_H

#include "solvers/grundy/heap_rule.h"
#include "solvers/grundy/values.h"

/* It heeds no limit, since it is how work that meets one is kept. Without GS_OPTION_FORCE it
 * replaces only a file that has no more values, of the same rule. */
GsStatus gs_heap_file_write(const char *path, const GsHeapRule *rule, const GsValues *values,
                            const GsOptions *options, GsError *error);

/* Fills empty `values`, which need clearing even on failure. */
bool gs_heap_file_read(const char *path, const GsHeapRule *rule, GsRun *run, GsValues *values);

#endif
