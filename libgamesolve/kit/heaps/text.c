/* Heaps and their moves as text, and as fields. */
#include "kit/heaps/game.h"
#include "kit/supply.h"

#include <inttypes.h>

static void format(GsContext *ctx, const void *position, GsText *text)
{
    const uint64_t *sizes = position;
    gs_print(text, "%" PRIu64, sizes[0]);
    for (uint32_t i = 1, count = gs_heap_count(ctx->rules, sizes); i < count; i++) {
        gs_print(text, ",%" PRIu64, sizes[i]);
    }
}

static bool parse(GsContext *ctx, const char *text, void *position)
{
    const GsHeapGame *heaps = ctx->rules;
    uint64_t *sizes = position;
    uint32_t count = 0;
    do {
        uint64_t size = 0;
        if (count > 0 && *text == '0' && strspn(text, "0123456789") == 3) {
            return gs_fail(ctx,
                           "'%.3s' may be a heap or the end of a number such as 1,000; write "
                           "each heap in plain digits",
                           text);
        }
        if (!gs_heap_read_number(&text, &size)) {
            return gs_fail(ctx, "expected heaps from 0 to 10^18, as in 14,11,5");
        }
        if (count == heaps->room) {
            return gs_fail(ctx, "these parameters leave room for only %u heap%s", count,
                           count == 1 ? "" : "s");
        }
        if (heaps->dense && size > heaps->first[count]) {
            return gs_fail(ctx, "with these parameters heap %u has at most %" PRIu64, count + 1,
                           heaps->first[count]);
        }
        sizes[count] = size;
        count += size > 0 || !heaps->breaks;
        text += strspn(text, ",;+ \t");
    } while (*text);
    return gs_heap_check_size(ctx, sizes, count);
}

static void diagram(GsContext *ctx, const void *position, GsText *text)
{
    static const char strokes[] = "||||| ||||| ||||| ||||| ||||| ||||| ||||| |||||";
    enum { MOST_STROKES = 40, MOST_ROWS = 12 };
    const uint64_t *sizes = position;
    uint32_t count = gs_heap_count(ctx->rules, sizes);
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

static void move_name(GsContext *ctx, const void *position, GsMove move, GsText *text)
{
    uint32_t place = 0;
    GsHeapMove left = gs_heap_decode(ctx->rules, position, move, &place);
    if (gs_heap_count(ctx->rules, position) > 1) {
        gs_print(text, "%u:", place + 1);
    }
    if (left.taken > 0) {
        gs_print(text, "%" PRIu64 "%s", left.taken, left.smaller > 0 ? "/" : "");
    }
    if (left.smaller > 0) {
        gs_print(text, "%" PRIu64 "+%" PRIu64, left.smaller, left.larger);
    }
}

static void own_move_name(GsContext *ctx, const void *position, GsMove move, GsText *text)
{
    uint64_t taken[GS_MOST_DENSE_HEAPS] = {0};
    gs_heap_unpack(ctx->rules, move, taken);
    format(ctx, taken, text);
}

/* Reads a number if `mark` follows it, and steps past both. */
static bool read_before(const char **text, char mark, uint64_t *number)
{
    const char *rest = *text;
    uint64_t value = 0;
    if (!gs_heap_read_number(&rest, &value) || *rest != mark) {
        return false;
    }
    *text = mark ? rest + 1 : rest;
    *number = value;
    return true;
}

static bool parse_move(GsContext *ctx, const void *position, const char *text, GsMove *move)
{
    const GsHeapGame *heaps = ctx->rules;
    const uint64_t *sizes = position;
    uint32_t count = gs_heap_count(heaps, sizes);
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

static void each_heap(GsContext *ctx, const void *position, int64_t *values)
{
    memcpy(values, position, ctx->position_size);
}

static void totals(GsContext *ctx, const void *position, int64_t *values)
{
    const uint64_t *sizes = position;
    uint32_t count = gs_heap_count(ctx->rules, sizes);
    uint64_t counters = 0;
    for (uint32_t i = 0; i < count; i++) {
        counters += sizes[i];
    }
    values[0] = count;
    values[1] = (int64_t)counters;
}

static bool supply_fields(GsContext *ctx, GsGame *game, const GsHeapGame *heaps)
{
    if (heaps->breaks) {
        static const char *const total_names[] = {"heaps", "counters", NULL};
        game->field_names = total_names;
        game->fields = totals;
        return true;
    }
    const char **names = gs_alloc(ctx, (heaps->room + 1) * sizeof *names);
    char(*spellings)[16] = gs_alloc(ctx, heaps->room * sizeof *spellings);
    for (uint32_t i = 0; names && spellings && i < heaps->room; i++) {
        (void)snprintf(spellings[i], sizeof spellings[i], "heap%u", i + 1);
        names[i] = spellings[i];
    }
    game->field_names = names;
    game->fields = each_heap;
    return names && spellings;
}

bool gs_heap_supply_text(GsContext *ctx, GsGame *game, const GsHeapGame *heaps)
{
    GS_SUPPLY(game, format, format);
    GS_SUPPLY(game, parse, parse);
    GS_SUPPLY(game, diagram, diagram);
    if (!heaps->own_moves && !game->move_name) {
        GS_SUPPLY(game, parse_move, parse_move);
    }
    GS_SUPPLY(game, move_name, heaps->own_moves ? own_move_name : move_name);
    return game->fields || supply_fields(ctx, game, heaps);
}
