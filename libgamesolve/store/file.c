/* Opening a table's file, and reading its header, its index and its blocks. */
#include "store/file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* A file this small has all its blocks checked when it is opened, since that costs nothing. */
enum { SMALL_FILE_BYTES = 1 << 20 };

bool gs_file_supported(GsRun *run)
{
    if (G_BYTE_ORDER != G_LITTLE_ENDIAN) {
        return gs_run_fail(run, GS_ERROR_UNSUPPORTED, "saved tables need a little-endian machine");
    }
    return GS_CAN_PACK ||
           gs_run_fail(run, GS_ERROR_UNSUPPORTED,
                       "this build cannot save or open tables: it was made without zstd");
}

GsFile *gs_file_new(const char *path, GsRun *run)
{
    GsFile *file = calloc(1, sizeof *file);
    if (!file || !(file->path = strdup(path))) {
        free(file);
        gs_run_fail_memory(run);
        return NULL;
    }
    file->descriptor = -1;
    return file;
}

void gs_file_free(GsFile *file)
{
    if (!file) {
        return;
    }
    if (file->destination && file->section_count == 0) {
        unlink(file->path);
    }
    if (file->descriptor >= 0) {
        close(file->descriptor);
    }
    for (uint32_t i = 0; i < file->section_count; i++) {
        gs_block_free(file->sections[file->order[i]].index);
    }
    gs_block_free(file->sections);
    gs_block_free(file->order);
    gs_header_clear(&file->header);
    free(file->destination);
    free(file->path);
    free(file);
}

bool gs_file_damaged(const GsFile *file, GsRun *run, const char *how)
{
    return gs_run_fail(run, GS_ERROR_DAMAGED,
                       "'%s' is damaged: %s; restore it from a copy, or solve the game again",
                       file->path, how);
}

static bool truncated(const GsFile *file, GsRun *run)
{
    return gs_file_damaged(file, run, "it is truncated, or its writing was never finished");
}

bool gs_file_read(const GsFile *file, GsRun *run, uint64_t offset, void *bytes, size_t length)
{
    for (size_t done = 0; done < length;) {
        ssize_t got =
            pread(file->descriptor, (char *)bytes + done, length - done, (off_t)(offset + done));
        if (got == 0) {
            return truncated(file, run);
        }
        if (got < 0 && errno != EINTR) {
            return gs_run_fail(run, GS_ERROR_IO, "cannot read '%s': %s", file->path,
                               g_strerror(errno));
        }
        done += got > 0 ? (size_t)got : 0;
    }
    return true;
}

/* Whether a file's first bytes show it to be no table, not even an empty or damaged one. */
static bool is_foreign(const uint8_t *prefix, size_t length)
{
    size_t compared = MIN(length, GS_MAGIC_BYTES);
    size_t wrong = 0;
    for (size_t i = 0; i < compared; i++) {
        wrong += prefix[i] != (uint8_t)GS_FILE_MAGIC[i];
    }
    return wrong * 2 > compared;
}

static bool check_magic(const GsFile *file, GsRun *run, const uint8_t *prefix, size_t length)
{
    if (is_foreign(prefix, length)) {
        return gs_run_fail(run, GS_ERROR_INPUT, "'%s' is not a saved table", file->path);
    }
    if (memcmp(prefix, GS_FILE_MAGIC, MIN(length, GS_MAGIC_BYTES)) != 0) {
        return gs_file_damaged(file, run, "its first bytes are altered");
    }
    return length == GS_PREFIX_BYTES || truncated(file, run);
}

static bool read_header(GsFile *file, GsRun *run)
{
    uint8_t prefix[GS_PREFIX_BYTES] = {0};
    size_t length = MIN(file->length, sizeof prefix);
    if (!gs_file_read(file, run, 0, prefix, length) || !check_magic(file, run, prefix, length)) {
        return false;
    }
    GsHeader *header = &file->header;
    uint32_t version = gs_get_number(prefix + GS_MAGIC_BYTES, 4);
    header->length = gs_get_number(prefix + GS_MAGIC_BYTES + 4, 4);
    if (header->length < GS_PREFIX_BYTES + GS_SUM_BYTES || header->length > file->length) {
        return gs_file_damaged(file, run, "its header is truncated or altered");
    }
    header->bytes = gs_run_alloc(run, header->length, 1);
    if (!header->bytes || !gs_file_read(file, run, 0, header->bytes, header->length)) {
        return false;
    }
    size_t summed = header->length - GS_SUM_BYTES;
    if (gs_crc(0, header->bytes, summed) != gs_get_number(header->bytes + summed, GS_SUM_BYTES)) {
        return gs_file_damaged(file, run, "its header fails its checksum");
    }
    if (version == 0 || version > GS_FILE_VERSION) {
        return gs_run_fail(run, GS_ERROR_INPUT,
                           "'%s' is in version %u of the table format, and this library reads "
                           "up to version %d; use a newer libgamesolve",
                           file->path, version, GS_FILE_VERSION);
    }
    return gs_file_begin(file, run);
}

bool gs_file_begin(GsFile *file, GsRun *run)
{
    GsHeader *header = &file->header;
    if (!gs_header_parse(header, run)) {
        return gs_file_damaged(file, run, "its header makes no sense");
    }
    file->end = header->length;
    file->sum = gs_get_number(header->bytes + header->length - GS_SUM_BYTES, GS_SUM_BYTES);
    file->sections = gs_run_alloc(run, header->tier_count, sizeof *file->sections);
    file->order = gs_run_alloc(run, header->tier_count, sizeof *file->order);
    return file->sections && file->order;
}

static bool open_descriptor(GsFile *file, GsRun *run)
{
    struct stat about;
    file->descriptor = open(file->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); /* for a pipe's sake */
    if (file->descriptor < 0 || fstat(file->descriptor, &about) != 0) {
        return gs_run_fail(run, GS_ERROR_INPUT, "cannot open '%s': %s", file->path,
                           g_strerror(errno));
    }
    if (!S_ISREG(about.st_mode)) {
        return gs_run_fail(run, GS_ERROR_INPUT, "'%s' is not a saved table: it is no ordinary file",
                           file->path);
    }
    file->length = about.st_size;
    return true;
}

GsFile *gs_file_open(const char *path, GsRun *run)
{
    if (!path) {
        gs_run_fail(run, GS_ERROR_INPUT, "no table's file was named");
        return NULL;
    }
    GsFile *file = gs_file_supported(run) ? gs_file_new(path, run) : NULL;
    if (file && !(open_descriptor(file, run) && read_header(file, run))) {
        gs_file_free(file);
        return NULL;
    }
    return file;
}

static uint64_t block_start(const GsSection *section, uint64_t block)
{
    return block ? gs_get_number(gs_section_record(section, block - 1), 8) : 0;
}

/* Leaves the `*length` packed bytes of a block in the codec's room. */
static bool read_packed(const GsFile *file, GsRun *run, GsCodec *codec, const GsSection *section,
                        uint64_t block, size_t *length)
{
    const uint8_t *record = gs_section_record(section, block);
    uint64_t start = block_start(section, block);
    *length = gs_get_number(record, 8) - start;
    if (*length && (!gs_codec_room(codec, run, *length) ||
                    !gs_file_read(file, run, section->start + start, codec->packed, *length))) {
        return false;
    }
    return gs_crc(0, codec->packed, *length) == gs_get_number(record + 8, GS_SUM_BYTES) ||
           gs_file_damaged(file, run, "a block of entries fails its checksum");
}

bool gs_file_read_block(const GsFile *file, GsRun *run, GsCodec *codec, const GsSection *section,
                        uint64_t block, void *plain)
{
    size_t length;
    if (!read_packed(file, run, codec, section, block, &length)) {
        return false;
    }
    if (length == 0) {
        memset(plain, 0, gs_block_bytes(section, block));
        return true;
    }
    return gs_codec_unpack(codec, run, codec->packed, length, plain,
                           gs_block_bytes(section, block)) ||
           gs_file_damaged(file, run, "a block of entries cannot be decompressed");
}

typedef struct Unpacking {
    const GsFile *file;
    GsRun *run;
    const GsSection *section;
    uint8_t *plain;
    uint64_t first, end;
    _Atomic uint64_t next;
} Unpacking;

static void unpack_blocks(void *data, uint32_t worker)
{
    Unpacking *job = data;
    GsCodec codec = {0};
    uint64_t block;
    while ((block = job->next++) < job->end && gs_run_advance(job->run, 0)) {
        gs_file_read_block(job->file, job->run, &codec, job->section, block,
                           job->plain + (block - job->first) * gs_block_bytes(job->section, 0));
    }
    gs_codec_clear(&codec);
}

bool gs_file_read_blocks(const GsFile *file, GsRun *run, const GsSection *section, uint64_t first,
                         uint64_t end, void *plain)
{
    Unpacking job = {file, run, section, plain, first, end, first};
    uint32_t workers = MIN(run->options.threads, (end - first) / 8 + 1);
    return gs_run_parallel(run, workers, unpack_blocks, &job);
}

static bool check_blocks(const GsFile *file, GsRun *run, const GsSection *section)
{
    GsCodec codec = {0};
    size_t length;
    for (uint64_t block = 0; block < gs_section_blocks(section) && gs_run_advance(run, 1);
         block++) {
        read_packed(file, run, &codec, section, block, &length);
    }
    gs_codec_clear(&codec);
    return gs_run_ok(run);
}

static bool index_makes_sense(const GsSection *section)
{
    uint64_t blocks = gs_section_blocks(section);
    for (uint64_t block = 0; block < blocks; block++) {
        uint64_t length = block_start(section, block + 1) - block_start(section, block);
        if (length > gs_codec_bound(gs_block_bytes(section, block))) {
            return false;
        }
    }
    return block_start(section, blocks) == section->packed_bytes;
}

static bool read_index(const GsFile *file, GsRun *run, GsSection *section)
{
    uint64_t at = file->end + GS_SECTION_BYTES;
    uint64_t left = file->length > at ? file->length - at : 0;
    if (gs_section_blocks(section) > left / (GS_INDEX_BYTES + section->key_size)) {
        return truncated(file, run);
    }
    uint64_t length = gs_section_index_bytes(section);
    if (section->packed_bytes > left - length) {
        return truncated(file, run);
    }
    section->start = at + length;
    section->index = gs_run_alloc(run, length + 1, 1);
    if (!section->index || !gs_file_read(file, run, at, section->index, length)) {
        return false;
    }
    return (gs_crc(0, section->index, length) == section->index_sum &&
            index_makes_sense(section)) ||
           gs_file_damaged(file, run, "an index of blocks is altered");
}

void gs_file_add_section(GsFile *file, const GsSection *section, uint32_t sum)
{
    file->sections[section->tier] = *section;
    file->sections[section->tier].first_block = file->block_count;
    file->order[file->section_count++] = section->tier;
    file->block_count += gs_section_blocks(section);
    file->largest_block = MAX(file->largest_block, gs_block_bytes(section, 0));
    file->end = section->start + section->packed_bytes;
    file->sum = sum;
}

/* Reads and adds the next section. False after failing the run, and at the end record. */
static bool read_section(GsFile *file, GsRun *run, bool with_blocks)
{
    uint8_t head[GS_SECTION_BYTES];
    if (!gs_file_read(file, run, file->end, head, sizeof head)) {
        return false;
    }
    uint32_t sum = gs_file_sum(file, head);
    if (sum != gs_get_number(head + sizeof head - GS_SUM_BYTES, GS_SUM_BYTES)) {
        return gs_file_damaged(file, run, "the record of a tier fails its checksum");
    }
    const GsHeader *header = &file->header;
    GsSection section = {.key_size = header->traits & GS_TABLE_DENSE ? 0 : header->position_size};
    bool sensible = gs_section_decode(&section, head);
    if (section.tier == GS_FILE_END) {
        return false;
    }
    if (!sensible || section.tier >= header->tier_count || file->sections[section.tier].index) {
        return gs_file_damaged(file, run, "the record of a tier makes no sense");
    }
    if (!read_index(file, run, &section) || (with_blocks && !check_blocks(file, run, &section))) {
        gs_block_free(section.index);
        return false;
    }
    gs_file_add_section(file, &section, sum);
    return true;
}

bool gs_file_read_sections(GsFile *file, GsRun *run)
{
    while (read_section(file, run, file->length <= SMALL_FILE_BYTES)) {
    }
    return gs_run_ok(run) && (file->end + GS_SECTION_BYTES == file->length ||
                              gs_file_damaged(file, run, "more bytes follow its end"));
}

bool gs_file_read_whole_sections(GsFile *file, GsRun *run)
{
    gs_run_phase(run, "resuming", 0);
    while (read_section(file, run, true)) {
    }
    if (run->status == GS_ERROR_DAMAGED) {
        gs_run_recover(run);
    }
    return gs_run_ok(run);
}
