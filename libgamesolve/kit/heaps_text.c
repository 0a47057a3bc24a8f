/* Heaps and their moves as text. */
#include <gamesolve/kit/heaps.h>

#include <inttypes.h>

bool heaps_read_number(const char **text, uint64_t *number)
{
    const char *first = *text;
    for (*number = 0; **text >= '0' && **text <= '9'; ++*text) {
        *number = *number * 10 + (uint64_t)(**text - '0');
        if (*number > HEAPS_LARGEST) {
            return false;
        }
    }
    return *text > first;
}

void heaps_format(GsContext *ctx, const void *position, GsText *text)
{
    const uint64_t *sizes = position;
    gs_print(text, "%" PRIu64, sizes[0]);
    for (uint32_t i = 1, count = heaps_count(ctx->rules, sizes); i < count; i++) {
        gs_print(text, ",%" PRIu64, sizes[i]);
    }
}

bool heaps_parse(GsContext *ctx, const char *text, void *position)
{
    const Heaps *heaps = ctx->rules;
    uint64_t *sizes = position;
    uint32_t count = 0;
    do {
        uint64_t size = 0;
        if (!heaps_read_number(&text, &size)) {
            return gs_fail(ctx, "expected heaps from 0 to 10^18, as in 14,11,5");
        }
        if (count == heaps->room) {
            return gs_fail(ctx, "these parameters leave room for only %u heap%s", count,
                           count == 1 ? "" : "s");
        }
        sizes[count] = size;
        count += size > 0 || !heaps->breaks;
        text += strspn(text, ",;+ \t");
    } while (*text);
    return heaps_check_size(ctx, sizes, count);
}

void heaps_diagram(GsContext *ctx, const void *position, GsText *text)
{
    static const char strokes[] = "||||| ||||| ||||| ||||| ||||| ||||| ||||| |||||";
    enum { MOST_STROKES = 40, MOST_ROWS = 12 };
    const uint64_t *sizes = position;
    uint32_t count = heaps_count(ctx->rules, sizes);
    for (uint32_t i = 0; i < count && i < MOST_ROWS; i++) {
        gs_print(text, "heap %u: %2" PRIu64, i + 1, sizes[i]);
        if (sizes[i] > 0 && sizes[i] <= MOST_STROKES) {
            gs_print(text, "  %.*s", (int)(sizes[i] + (sizes[i] - 1) / 5), strokes);
        }
        gs_print(text, "\n");
    }
    if (count > MOST_ROWS) {
        gs_print(text, "and %u more\n", count - MOST_ROWS);
    } else if (count == 0) {
        gs_print(text, "no heaps\n");
    }
}

void heaps_move_name(GsContext *ctx, const void *position, GsMove move, GsText *text)
{
    uint32_t place = 0;
    GsHeapMove left = heaps_decode(ctx->rules, position, move, &place);
    if (heaps_count(ctx->rules, position) > 1) {
        gs_print(text, "%u:", place + 1);
    }
    if (left.taken > 0) {
        gs_print(text, "%" PRIu64 "%s", left.taken, left.smaller > 0 ? "/" : "");
    }
    if (left.smaller > 0) {
        gs_print(text, "%" PRIu64 "+%" PRIu64, left.smaller, left.larger);
    }
}

/* Reads a number if `mark` follows it, and steps past both. */
static bool read_before(const char **text, char mark, uint64_t *number)
{
    const char *rest = *text;
    uint64_t value = 0;
    if (!heaps_read_number(&rest, &value) || *rest != mark) {
        return false;
    }
    *text = mark ? rest + 1 : rest;
    *number = value;
    return true;
}

bool heaps_parse_move(GsContext *ctx, const void *position, const char *text, GsMove *move)
{
    const Heaps *heaps = ctx->rules;
    const uint64_t *sizes = position;
    uint32_t count = heaps_count(heaps, sizes);
    uint64_t heap = count == 1 ? 1 : 0;
    read_before(&text, ':', &heap);
    if (heap == 0 || heap > count) {
        return false;
    }
    uint64_t taken = 0;
    uint64_t one = 0;
    uint64_t other = 0;
    if (!read_before(&text, '\0', &taken)) {
        read_before(&text, '/', &taken);
        if (!read_before(&text, '+', &one) || !read_before(&text, '\0', &other) ||
            taken + one + other != sizes[heap - 1]) {
            return false;
        }
    }
    *move = gs_heap_move_index(&heaps->rule, sizes[heap - 1], taken, one < other ? one : other);
    if (*move == UINT64_MAX) {
        return false;
    }
    for (uint64_t i = 0; i + 1 < heap; i++) {
        *move += gs_heap_move_count(&heaps->rule, sizes[i]);
    }
    return true;
}
