/* A table's file: a header, sections of compressed blocks, and an end record.
 *
 * Each record's checksum continues the one before, and covers the checksums of what it indexes, so
 * nothing can be altered, moved or dropped unnoticed. Calls return false or NULL after failing the
 * run. Threads may share a file for reading. */
#ifndef GS_STORE_FILE_H
#define GS_STORE_FILE_H

#include "store/codec.h"
#include "store/crc.h"
#include "store/format.h"

struct GsFile {
    int descriptor;
    char *path;      /* for messages */
    uint64_t length; /* when it was opened */
    GsHeader header;
    GsSection *sections; /* by tier */
    uint32_t *order;     /* the tiers, in their order in the file */
    uint32_t section_count;
    uint64_t block_count;
    size_t largest_block; /* unpacked */
    uint64_t end;         /* where the next record begins */
    uint32_t sum;         /* of the last record */
    char *destination;    /* what a file that is being saved will be called */
};

/* Fails the run unless this build and this machine can use files. */
bool gs_file_supported(GsRun *run);

/* A file with no descriptor yet. */
GsFile *gs_file_new(const char *path, GsRun *run);
/* Removes an unfinished file that has no section. Accepts NULL. */
void gs_file_free(GsFile *file);

/* Reads the header alone. */
GsFile *gs_file_open(const char *path, GsRun *run);
/* Parses a header whose bytes are in place, and allocates room for the sections. */
bool gs_file_begin(GsFile *file, GsRun *run);
/* Reads every section's head and index, and the end record. */
bool gs_file_read_sections(GsFile *file, GsRun *run);
/* Reads sections for as long as they are whole, blocks included. */
bool gs_file_read_whole_sections(GsFile *file, GsRun *run);
/* Takes over the next section, whose head has the checksum `sum`. */
void gs_file_add_section(GsFile *file, const GsSection *section, uint32_t sum);

/* A head's checksum, as the next record of the file. */
static inline uint32_t gs_file_sum(const GsFile *file, const uint8_t *head)
{
    return gs_crc(file->sum, head, GS_SECTION_BYTES - GS_SUM_BYTES);
}

bool gs_file_read(const GsFile *file, GsRun *run, uint64_t offset, void *bytes, size_t length);
/* Writes gs_block_bytes() bytes. */
bool gs_file_read_block(const GsFile *file, GsRun *run, GsCodec *codec, const GsSection *section,
                        uint64_t block, void *plain);
/* Unpacks the blocks from `first` up to `end`, on all the run's threads. */
bool gs_file_read_blocks(const GsFile *file, GsRun *run, const GsSection *section, uint64_t first,
                         uint64_t end, void *plain);

static inline bool gs_file_read_section(const GsFile *file, GsRun *run, const GsSection *section,
                                        void *plain)
{
    return gs_file_read_blocks(file, run, section, 0, gs_section_blocks(section), plain);
}

/* Fails the run with GS_ERROR_DAMAGED, naming the file. Returns false. */
bool gs_file_damaged(const GsFile *file, GsRun *run, const char *how);

#endif
