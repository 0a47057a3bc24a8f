/* bench-query FILE: times random queries of a saved dense table, and decompressing all of it.
 * The baseline reads the file as docs/reference/tables.md describes it, and checks no checksum. */
#include <gamesolve/gamesolve.h>

#include <glib.h>
#include <stdlib.h>
#include <zstd.h>

enum { QUERIES = 20000, OPENINGS = 200, MOST_MOVES = 1024 };
enum { HEAD_BYTES = 80, INDEX_BYTES = 12, MOST_BLOCK_BYTES = 1 << 21 };

static GsError error;

static void check(GsStatus status)
{
    if (status != GS_OK) {
        g_printerr("bench-query: %s\n", error.message);
        exit(1);
    }
}

static double now(void)
{
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

static uint64_t number_at(const char *bytes, size_t length)
{
    uint64_t number = 0;
    memcpy(&number, bytes, length);
    return number;
}

static double time_decompressing(const char *path)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    static char plain[MOST_BLOCK_BYTES];
    ZSTD_DCtx *context = ZSTD_createDCtx();
    double began = now();
    const char *head = g_mapped_file_get_contents(file);
    for (head += number_at(head + 12, 4); number_at(head, 4) != UINT32_MAX;) {
        uint64_t entries = number_at(head + 12, 4);
        uint64_t count = (number_at(head + 16, 8) + entries - 1) / entries;
        const char *blocks = head + HEAD_BYTES + count * INDEX_BYTES;
        uint64_t start = 0;
        for (uint64_t i = 0; i < count; i++) {
            uint64_t end = number_at(head + HEAD_BYTES + i * INDEX_BYTES, 8);
            if (ZSTD_isError(ZSTD_decompressDCtx(context, plain, MOST_BLOCK_BYTES, blocks + start,
                                                 end - start))) {
                g_error("%s is not a dense table", path);
            }
            start = end;
        }
        head = blocks + start;
    }
    ZSTD_freeDCtx(context);
    return now() - began;
}

/* Positions from random games, shuffled so that neighbours share no block. */
static char *random_positions(GsRules *rules, size_t size)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree void *position = g_malloc(size);
    char *positions = g_malloc0(QUERIES * size);
    uint64_t total = 0;
    GsMove moves[MOST_MOVES];
    for (int i = 0; i < QUERIES; i++) {
        if (total == 0) {
            check(gs_position_start(rules, position, &error));
        } else {
            GsMove move = moves[g_rand_int_range(random, 0, MIN(total, MOST_MOVES))];
            check(gs_position_play(rules, position, move, NULL, NULL, &error));
        }
        check(gs_position_moves(rules, position, 0, moves, MOST_MOVES, &total, &error));
        char *place = positions + g_rand_int_range(random, 0, i + 1) * size;
        memmove(positions + i * size, place, size);
        memcpy(place, position, size);
    }
    return positions;
}

/* Seconds a query, with the table opened afresh for every `each` of them. */
static double time_queries(const char *path, GsRules *rules, const char *positions, int count,
                           int each, uint64_t cache_bytes)
{
    GsOptions options = {.struct_size = sizeof options, .cache_bytes = cache_bytes};
    size_t size = gs_rules_position_size(rules);
    double began = now();
    for (int first = 0; first < count; first += each) {
        GsTable *table;
        check(gs_table_open(path, rules, &options, &table, &error));
        for (int i = first; i < first + each; i++) {
            GsResult result = {.struct_size = sizeof result};
            check(gs_table_lookup(table, positions + i * size, &result, &error));
        }
        gs_table_free(table);
    }
    return (now() - began) / count;
}

int main(int argc, char **argv)
{
    GsRules *rules;
    const char *path = argc == 2 ? argv[1] : NULL;
    check(gs_rules_from_table(path, NULL, NULL, &rules, &error));
    g_autofree char *positions = random_positions(rules, gs_rules_position_size(rules));
    g_print("{\"opened\":%g,", time_queries(path, rules, positions, OPENINGS, 1, 0));
    g_print("\"uncached\":%g,", time_queries(path, rules, positions, QUERIES, QUERIES, 1));
    g_print("\"cached\":%g,", time_queries(path, rules, positions, QUERIES, QUERIES, 0));
    g_print("\"whole\":%g}\n", time_decompressing(path));
    gs_rules_free(rules);
    return 0;
}
