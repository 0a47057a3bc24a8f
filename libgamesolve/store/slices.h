/* Tiers that a cluster's ranks hold in slices (cluster/stripes.h), to and from rank 0's file.
 *
 * Both calls are collective. `file` is NULL on the other ranks. */
#ifndef GS_STORE_SLICES_H
#define GS_STORE_SLICES_H

#include "store/file.h"

/* Appends a tier, the whole of which has this shape. All ranks pack, and the bytes are those that
 * one machine would write. */
bool gs_slices_write(GsFile *file, GsRun *run, const GsSection *shape, const void *slice);

/* Fills `slice`, unless that is NULL. */
bool gs_slices_read(const GsFile *file, GsRun *run, uint32_t tier, void *slice);

#endif
