/* Writing a table's file. */
#include "store/writer.h"

#include "base/output.h"
#include "platform/platform.h"
#include "store/unfinished.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* A flush cannot be cancelled, so no more than this waits for one. */
enum { FLUSH_BYTES = 32 << 20 };

static bool cannot_write(GsRun *run, GsStatus status, const char *path)
{
    return gs_run_fail(run, status, "cannot write '%s': %s", path, g_strerror(errno));
}

static bool write_at(GsFile *file, GsRun *run, uint64_t offset, const void *bytes, size_t length)
{
    for (size_t done = 0; done < length;) {
        ssize_t put = pwrite(file->descriptor, (const char *)bytes + done, length - done,
                             (off_t)(offset + done));
        if (put < 0 && errno != EINTR) {
            return cannot_write(run, GS_ERROR_IO, file->path);
        }
        done += put > 0 ? (size_t)put : 0;
    }
    bool due = file->destination && offset / FLUSH_BYTES != (offset + length) / FLUSH_BYTES;
    return !due || fdatasync(file->descriptor) == 0 || cannot_write(run, GS_ERROR_IO, file->path);
}

static GsFile *file_with_header(const GsTable *table, GsRun *run, const char *path)
{
    GsFile *file = gs_file_new(path, run);
    if (file && gs_header_make(&file->header, table, run)) {
        uint8_t *bytes = file->header.bytes;
        size_t summed = file->header.length - GS_SUM_BYTES;
        gs_put_number(bytes + summed, GS_SUM_BYTES, gs_crc(0, bytes, summed));
        if (gs_file_begin(file, run)) {
            return file;
        }
    }
    gs_file_free(file);
    return NULL;
}

/* Opens and locks the unfinished file. Another writer may rename it between those two steps. */
static bool open_and_lock(GsFile *file, GsRun *run, const char *destination)
{
    struct stat opened;
    struct stat named;
    file->descriptor = open(file->path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
    if (file->descriptor < 0 || fstat(file->descriptor, &opened) != 0) {
        return cannot_write(run, GS_ERROR_IO, file->path);
    }
    bool locked_out = !gs_lock_take(file->descriptor);
    if (locked_out || lstat(file->path, &named) != 0 || named.st_ino != opened.st_ino) {
        return gs_run_fail(run, GS_ERROR_IO, "cannot write '%s': another solve is writing it",
                           destination);
    }
    file->length = named.st_size;
    return true;
}

/* Keeps the sections that are whole. Their checksums continue the header's, but two headers may
 * share a checksum, so the bytes are compared. */
static bool resume(GsFile *file, GsRun *run)
{
    const GsHeader *header = &file->header;
    if (file->length <= header->length) {
        return true;
    }
    if (!header->code && !(run->options.flags & GS_OPTION_TRUST)) {
        gs_run_notice(run,
                      "not resuming '%s': the rules of '%s' may depend on more than its code, so "
                      "unfinished work is resumed only on trust (--trust)",
                      file->path, header->name);
        return gs_run_ok(run);
    }
    uint8_t *found = gs_run_alloc(run, header->length, 1);
    if (found && gs_file_read(file, run, 0, found, header->length) &&
        memcmp(found, header->bytes, header->length) == 0) {
        gs_file_read_whole_sections(file, run);
    }
    gs_block_free(found);
    if (file->section_count > 0) {
        gs_run_notice(run, "resuming '%s', which has %u finished tier%s", file->path,
                      file->section_count, file->section_count == 1 ? "" : "s");
    }
    return gs_run_ok(run);
}

/* On trust, the file takes the header of other code's unfinished work, and so continues that. */
static void consider_other_code(GsFile *file, GsRun *run, const char *destination)
{
    GsFile *other = gs_unfinished_find(&file->header, destination, run);
    if (other && run->options.flags & GS_OPTION_TRUST) {
        GsHeader own = file->header;
        file->header = other->header;
        other->header = own;
        file->end = other->end;
        file->sum = other->sum;
    } else if (other && other->sum != file->sum) {
        gs_run_notice(run,
                      "not resuming '%s': another build of '%s' made it, whose rules may differ",
                      other->path, file->header.name);
    }
    gs_file_free(other);
}

GsFile *gs_writer_open(const GsTable *table, GsRun *run, const char *path)
{
    GsFile *file = file_with_header(table, run, path);
    if (!file) {
        return NULL;
    }
    char *destination = gs_output_target(path);
    if (destination) {
        consider_other_code(file, run, destination);
    }
    char *unfinished = destination ? g_strdup_printf("%s.%08x.part", destination, file->sum) : NULL;
    if (!unfinished) {
        gs_run_fail_memory(run);
    } else {
        free(file->path);
        file->path = unfinished;
        if (gs_run_ok(run) && open_and_lock(file, run, path) && resume(file, run)) {
            file->destination = g_steal_pointer(&destination);
            if (ftruncate(file->descriptor, (off_t)file->end) == 0) {
                write_at(file, run, 0, file->header.bytes, file->header.length);
            } else {
                cannot_write(run, GS_ERROR_IO, file->path);
            }
        }
    }
    free(destination);
    if (!gs_run_ok(run)) {
        gs_file_free(file);
        return NULL;
    }
    return file;
}

GsFile *gs_writer_temporary(const GsTable *table, GsRun *run)
{
    g_autofree char *pattern = g_build_filename(g_get_tmp_dir(), "gamesolve-XXXXXX", NULL);
    GsFile *file = file_with_header(table, run, pattern);
    if (!file) {
        return NULL;
    }
    file->descriptor = g_mkstemp_full(file->path, O_RDWR | O_CLOEXEC, 0600);
    if (file->descriptor < 0) {
        gs_run_fail(run, GS_ERROR_MEMORY,
                    "the table does not fit in memory, and no temporary file can be made in '%s': "
                    "%s; allow more memory, or set TMPDIR",
                    g_get_tmp_dir(), g_strerror(errno));
        gs_file_free(file);
        return NULL;
    }
    unlink(file->path);
    return file;
}

static bool write_head(GsFile *file, GsRun *run, const GsSection *section, uint32_t *sum)
{
    uint8_t head[GS_SECTION_BYTES];
    gs_section_encode(section, head);
    *sum = gs_file_sum(file, head);
    gs_put_number(head + sizeof head - GS_SUM_BYTES, GS_SUM_BYTES, *sum);
    return write_at(file, run, file->end, head, sizeof head);
}

bool gs_writer_begin(const GsFile *file, GsRun *run, GsSection *section)
{
    uint64_t index_bytes = gs_section_index_bytes(section);
    section->start = file->end + GS_SECTION_BYTES + index_bytes;
    section->packed_bytes = 0;
    section->index = gs_run_alloc(run, index_bytes + 1, 1);
    return section->index != NULL;
}

bool gs_writer_append(GsFile *file, GsRun *run, GsSection *section, uint64_t first, uint64_t end,
                      const uint8_t *batch)
{
    size_t record_bytes = GS_INDEX_BYTES + section->key_size;
    uint64_t before = section->packed_bytes;
    for (uint64_t block = first; block < end; block++, batch += record_bytes) {
        section->packed_bytes = before + gs_get_number(batch, 8);
        gs_put_number(memcpy(gs_section_record(section, block), batch, record_bytes), 8,
                      section->packed_bytes);
    }
    return write_at(file, run, section->start + before, batch, section->packed_bytes - before);
}

bool gs_writer_end(GsFile *file, GsRun *run, GsSection *section)
{
    uint64_t index_bytes = gs_section_index_bytes(section);
    uint32_t sum;
    section->index_sum = gs_crc(0, section->index, index_bytes);
    if (gs_run_ok(run) &&
        write_at(file, run, file->end + GS_SECTION_BYTES, section->index, index_bytes) &&
        write_head(file, run, section, &sum)) {
        gs_file_add_section(file, section, sum);
        return true;
    }
    gs_block_free(section->index);
    return false;
}

bool gs_writer_add(GsFile *file, GsRun *run, const GsSection *shape, GsBlockSource source)
{
    GsSection section = *shape;
    if (!gs_writer_begin(file, run, &section)) {
        return false;
    }
    uint64_t blocks = gs_section_blocks(shape), round = gs_packer_round(run, shape);
    GsPacker *packer = gs_packer_new(run, shape, source, round);
    for (uint64_t first = 0; first < blocks && gs_run_ok(run); first += round) {
        uint64_t end = MIN(first + round, blocks);
        size_t length;
        const uint8_t *batch = gs_packer_pack(packer, first, end, &length);
        if (batch) {
            gs_writer_append(file, run, &section, first, end, batch);
        }
    }
    gs_packer_free(packer);
    return gs_writer_end(file, run, &section);
}

/* Makes the new name outlast a power cut, where the file system can. */
static void flush_folder(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

bool gs_writer_seal(GsFile *file, GsRun *run)
{
    uint32_t sum;
    return write_head(file, run, &(GsSection){.tier = GS_FILE_END}, &sum);
}

bool gs_writer_publish(GsFile *file, GsRun *run)
{
    gs_output_inherit(file->descriptor, file->destination);
    if (fsync(file->descriptor) != 0 || rename(file->path, file->destination) != 0) {
        return cannot_write(run, GS_ERROR_IO, file->destination);
    }
    gs_lock_release(file->descriptor);
    free(file->path);
    file->path = g_steal_pointer(&file->destination);
    flush_folder(file->path);
    gs_unfinished_remove(&file->header, file->path, run);
    return gs_run_ok(run);
}
