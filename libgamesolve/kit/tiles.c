/* Numbered tiles and one gap: moving them, and their text. */
#include <gamesolve/kit/tiles.h>

GsTurn gs_tiles_play(GsContext *ctx, void *position, GsMove move)
{
    uint8_t *cells = position;
    cells[move >> 8] = cells[gs_tiles_source(move)];
    cells[gs_tiles_source(move)] = 0;
    return GS_TURN_AGAIN;
}

void gs_tiles_move_name(GsContext *ctx, const void *position, GsMove move, GsText *text)
{
    gs_print(text, "%d", ((const uint8_t *)position)[gs_tiles_source(move)]);
}

static const char separators[] = " \t\r\n,;/|()[]{}\"";

static uint32_t count_words(const char *text)
{
    uint32_t count = 0;
    for (text += strspn(text, separators); *text; text += strspn(text, separators)) {
        text += strcspn(text, separators);
        count++;
    }
    return count;
}

static bool fail_size(GsContext *ctx, uint32_t count)
{
    return gs_fail(ctx,
                   "expected %u cells, counting _ or 0 for the gap, and there are %u; the game's "
                   "parameters set the size",
                   ctx->position_size, count);
}

bool gs_tiles_parse(GsContext *ctx, const char *text, void *position)
{
    uint8_t *cells = position;
    uint32_t size = ctx->position_size;
    uint32_t count = 0;
    bool seen[256] = {false};
    if (count_words(text) > size) {
        return fail_size(ctx, count_words(text));
    }
    for (text += strspn(text, separators); *text; text += strspn(text, separators)) {
        size_t digits = strspn(text, "0123456789");
        digits = size <= 10 && digits > 1 ? 1 : digits;
        if (digits == 0 && !strchr("_.-*xX", *text)) {
            return gs_fail(ctx, "expected numbers, and _ or 0 for the gap");
        }
        uint32_t tile = 0;
        for (size_t i = 0; i < digits && tile < size; i++) {
            tile = 10 * tile + (uint32_t)(text[i] - '0');
        }
        if (tile >= size) {
            return gs_fail(ctx, "the numbers run from 1 to %u, and %.*s is not one", size - 1,
                           (int)digits, text);
        }
        if (seen[tile]) {
            return tile ? gs_fail(ctx, "%u is there twice; there are %u cells", tile, size)
                        : gs_fail(ctx, "there are two gaps");
        }
        seen[tile] = true;
        cells[count++] = (uint8_t)tile;
        text += digits ? digits : strspn(text, (const char[]){*text, '\0'});
    }
    return count == size || fail_size(ctx, count);
}

void gs_tiles_print(GsContext *ctx, const void *position, uint32_t cols, int width,
                    const char *row_end, GsText *text)
{
    const uint8_t *cells = position;
    for (uint32_t cell = 0; cell < ctx->position_size; cell++) {
        if (cell > 0) {
            gs_print(text, "%s", cell % cols ? " " : row_end);
        }
        if (cells[cell]) {
            gs_print(text, "%*d", width, cells[cell]);
        } else {
            gs_print(text, "%*s", width, "_");
        }
    }
}
