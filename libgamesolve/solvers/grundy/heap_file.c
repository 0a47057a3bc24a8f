/* Saved heap values: a head, the rule and the values, each followed by a running CRC-32.
 *
 * The period is not saved. It is proved again from the values. */
#include "solvers/grundy/heap_file.h"

#include "base/error.h"
#include "base/output.h"
#include "store/crc.h"
#include "store/format.h"

#include <errno.h>
#include <glib.h>
#include <string.h>
#include <sys/stat.h>

static const char magic[GS_MAGIC_BYTES] = GS_HEAPS_MAGIC;

enum { VERSION = 1, CHUNK_BYTES = 1 << 14, SUM_BYTES = 4 };

typedef struct File {
    FILE *stream;
    uint32_t sum; /* of all bytes so far but the sums */
    bool damaged;
} File;

typedef struct Head {
    uint64_t version, width, take_count, count;
} Head;

static void encode(uint8_t *bytes, uint64_t number, uint32_t width)
{
    for (uint32_t i = 0; i < width; i++) {
        bytes[i] = (uint8_t)(number >> 8 * i);
    }
}

static uint64_t decode(const uint8_t *bytes, uint32_t width)
{
    uint64_t number = 0;
    for (uint32_t i = 0; i < width; i++) {
        number |= (uint64_t)bytes[i] << 8 * i;
    }
    return number;
}

static void put_bytes(File *file, const void *bytes, size_t length)
{
    file->sum = gs_crc(file->sum, bytes, length);
    (void)fwrite(bytes, 1, length, file->stream);
}

static void put_number(File *file, uint64_t number, uint32_t width)
{
    uint8_t bytes[sizeof number];
    encode(bytes, number, width);
    put_bytes(file, bytes, width);
}

static void put_sum(File *file)
{
    uint32_t sum = file->sum;
    put_number(file, sum, SUM_BYTES);
    file->sum = sum;
}

static void put_values(File *file, const GsValues *values)
{
    uint8_t chunk[CHUNK_BYTES];
    for (uint64_t heap = 0; heap < values->count && !ferror(file->stream);) {
        size_t used = 0;
        for (; used < sizeof chunk && heap < values->count; used += values->width) {
            encode(chunk + used, gs_values_get(values, heap++), values->width);
        }
        put_bytes(file, chunk, used);
    }
}

static GsStatus write_file(const char *path, const GsHeapRule *rule, const GsValues *values,
                           GsError *error)
{
    GsOutput output;
    GsStatus status = gs_output_open(&output, path, error);
    if (status != GS_OK) {
        return status;
    }
    File file = {.stream = output.stream};
    put_bytes(&file, magic, sizeof magic);
    put_number(&file, VERSION, 4);
    put_number(&file, values->width, 4);
    put_number(&file, rule->take_count, 8);
    put_number(&file, values->count, 8);
    put_sum(&file);
    for (uint32_t i = 0; i < rule->take_count; i++) {
        put_number(&file, rule->takes[i].least, 8);
        put_number(&file, gs_take_most(&rule->takes[i]), 8);
        put_number(&file, rule->takes[i].leaves, 8);
    }
    put_sum(&file);
    put_values(&file, values);
    put_sum(&file);
    return gs_output_commit(&output, error);
}

static void get_bytes(File *file, void *bytes, size_t length)
{
    size_t got = fread(bytes, 1, length, file->stream);
    file->damaged |= got < length;
    file->sum = gs_crc(file->sum, bytes, got);
}

static uint64_t get_number(File *file, uint32_t width)
{
    uint8_t bytes[sizeof(uint64_t)] = {0};
    get_bytes(file, bytes, width);
    return decode(bytes, width);
}

static void get_sum(File *file)
{
    uint32_t sum = file->sum;
    bool differs = get_number(file, SUM_BYTES) != sum;
    file->damaged |= differs;
    file->sum = sum;
}

static Head get_head(File *file)
{
    Head head = {0};
    head.version = get_number(file, 4);
    head.width = get_number(file, 4);
    head.take_count = get_number(file, 8);
    head.count = get_number(file, 8);
    get_sum(file);
    return head;
}

/* Returns whether it is the given rule. */
static bool get_rule(File *file, const Head *head, const GsHeapRule *rule)
{
    bool same = head->take_count == rule->take_count;
    for (uint64_t i = 0; i < head->take_count && !file->damaged; i++) {
        uint64_t least = get_number(file, 8);
        uint64_t most = get_number(file, 8);
        uint64_t leaves = get_number(file, 8);
        same = same && least == rule->takes[i].least && most == gs_take_most(&rule->takes[i]) &&
               leaves == rule->takes[i].leaves;
    }
    get_sum(file);
    return same;
}

static bool get_values(File *file, const Head *head, GsRun *run, GsValues *values)
{
    uint32_t width = (uint32_t)head->width;
    file->damaged |= (width != 1 && width != 2 && width != 4) || head->count > GS_MAX_VALUES;
    bool ok = file->damaged || gs_values_reserve(values, run, head->count, 0);
    uint8_t chunk[CHUNK_BYTES];
    while (ok && !file->damaged && values->count < head->count) {
        size_t length = MIN(sizeof chunk, (head->count - values->count) * width);
        get_bytes(file, chunk, length);
        for (size_t at = 0; ok && !file->damaged && at < length; at += width) {
            ok = gs_values_append(values, run, (uint32_t)decode(chunk + at, width));
        }
        ok = ok && gs_run_advance(run, 0);
    }
    get_sum(file);
    file->damaged |= fgetc(file->stream) != EOF;
    return ok;
}

static bool get_all(File *file, const char *path, const GsHeapRule *rule, GsRun *run,
                    GsValues *values)
{
    char start[sizeof magic] = {0};
    get_bytes(file, start, sizeof start);
    if (memcmp(start, magic, sizeof magic) != 0) {
        return gs_run_fail(run, GS_ERROR_INPUT, "'%s' is not a file of saved nim-values", path);
    }
    Head head = get_head(file);
    if (!file->damaged && head.version != VERSION) {
        return gs_run_fail(run, GS_ERROR_INPUT, "'%s' has version %u of the format, not %d", path,
                           (unsigned)head.version, VERSION);
    }
    if (!get_rule(file, &head, rule) && !file->damaged) {
        return gs_run_fail(run, GS_ERROR_INPUT, "'%s' holds the nim-values of another rule", path);
    }
    return get_values(file, &head, run, values) &&
           (!file->damaged ||
            gs_run_fail(run, GS_ERROR_DAMAGED,
                        "'%s' is truncated or damaged; remove it to compute the values anew",
                        path));
}

bool gs_heap_file_read(const char *path, const GsHeapRule *rule, GsRun *run, GsValues *values)
{
    File file = {.stream = fopen(path, "rbe")};
    if (!file.stream) {
        GsStatus status = errno == ENOMEM ? GS_ERROR_MEMORY : GS_ERROR_INPUT;
        return gs_run_fail(run, status, "cannot read '%s': %s", path, g_strerror(errno));
    }
    bool ok = get_all(&file, path, rule, run, values);
    (void)fclose(file.stream);
    return ok;
}

/* Why these values may not replace what a file holds, or NULL if they may. */
static const char *objection(File *file, const GsHeapRule *rule, const GsValues *values)
{
    char start[sizeof magic] = {0};
    get_bytes(file, start, sizeof start);
    if (memcmp(start, magic, sizeof magic) != 0) {
        return "exists and is not a file of saved nim-values";
    }
    Head head = get_head(file);
    bool same_rule = get_rule(file, &head, rule) && head.version == VERSION;
    if (file->damaged) {
        return NULL;
    }
    if (!same_rule) {
        return "holds the nim-values of another rule";
    }
    return head.count > values->count ? "holds more nim-values" : NULL;
}

GsStatus gs_heap_file_write(const char *path, const GsHeapRule *rule, const GsValues *values,
                            const GsOptions *options, GsError *error)
{
    struct stat about;
    bool at_risk = !(options->flags & GS_OPTION_FORCE) && stat(path, &about) == 0 &&
                   S_ISREG(about.st_mode) && about.st_size > 0;
    File old = {.stream = at_risk ? fopen(path, "rbe") : NULL};
    const char *reason = at_risk ? "cannot be read" : NULL;
    if (old.stream) {
        reason = objection(&old, rule, values);
        (void)fclose(old.stream);
    }
    return !reason ? write_file(path, rule, values, error)
                   : gs_error_set(error, GS_ERROR_INPUT,
                                  "'%s' %s; choose another name, or force the save to replace it "
                                  "(--force)",
                                  path, reason);
}
