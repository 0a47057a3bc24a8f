/* Writing a table's file, a section at a time.
 *
 * A file grows beside its destination, under a name that comes from its header, and is renamed when
 * it is whole. So the destination is never half written, and only the same work by the same code
 * finds the sections that an interrupted writer left. Calls return false or NULL after failing the
 * run. */
#ifndef GS_STORE_WRITER_H
#define GS_STORE_WRITER_H

#include "store/file.h"
#include "store/packer.h"

/* Begins to save `table` at `path`, with any sections that are there already. */
GsFile *gs_writer_open(const GsTable *table, GsRun *run, const char *path);

/* A nameless file in the folder for temporary files. */
GsFile *gs_writer_temporary(const GsTable *table, GsRun *run);

/* Appends a section. `shape` has the members up to `counts`, and `key_size`. */
bool gs_writer_add(GsFile *file, GsRun *run, const GsSection *shape, GsBlockSource source);

/* The same in steps: begin with a copy of the shape, append the batches in order, and after a
 * successful beginning always end. */
bool gs_writer_begin(const GsFile *file, GsRun *run, GsSection *section);
bool gs_writer_append(GsFile *file, GsRun *run, GsSection *section, uint64_t first, uint64_t end,
                      const uint8_t *batch);
bool gs_writer_end(GsFile *file, GsRun *run, GsSection *section);

/* Appends the end record to a file from gs_writer_open(). */
bool gs_writer_seal(GsFile *file, GsRun *run);

/* Moves a sealed file to its destination. It can still be read. */
bool gs_writer_publish(GsFile *file, GsRun *run);

#endif
