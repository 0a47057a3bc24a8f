/* Nim-values of games without cycles, by searching "position plus a nim heap". */
#ifndef GS_GRUNDY_COUPLES_H
#define GS_GRUNDY_COUPLES_H

#include "solvers/grundy/parts.h"

typedef struct GsCouples GsCouples;

/* The table must outlive it. */
GsCouples *gs_couples_new(GsPartTable *table);
void gs_couples_free(GsCouples *search);

/* As gs_mex_solve(), these return false with the run unfailed if the game proves to have a cycle
 * that its flags allow. */
bool gs_couples_value(GsCouples *search, const uint64_t *position, uint64_t *value);
bool gs_couples_equal(GsCouples *search, const uint64_t *position, uint64_t value, bool *equal);

/* Whether the table shows already that a position has this value. */
bool gs_couples_known(GsCouples *search, const uint64_t *position, uint64_t value);

#endif
