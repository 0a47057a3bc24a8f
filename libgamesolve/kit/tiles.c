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

/* The number of a tile, 0 for the gap, or `size` if the word is neither. */
static uint32_t read_tile(const char *word, size_t length, uint32_t size)
{
    if ((strchr("_.-*xX", *word) && strspn(word, (const char[]){*word, '\0'}) >= length) ||
        (length == 2 && strncmp(word, "-1", 2) == 0)) {
        return 0;
    }
    uint32_t tile = 0;
    for (size_t i = 0; i < length && tile < size; i++) {
        tile = word[i] >= '0' && word[i] <= '9' ? 10 * tile + (uint32_t)(word[i] - '0') : size;
    }
    return tile < size ? tile : size;
}

/* Below ten tiles, cells may be packed into one word, or into one for each row. */
static bool is_packed(const char *text, uint32_t size, uint32_t cols)
{
    uint32_t words = count_words(text);
    bool packed = size <= 10 && words < size && (words == 1 || words * cols == size);
    while (packed && *(text += strspn(text, separators))) {
        size_t length = strcspn(text, separators);
        packed = length * words == size;
        text += length;
    }
    return packed;
}

bool gs_tiles_read(GsContext *ctx, const char *text, uint32_t size, uint32_t cols, uint8_t *cells)
{
    bool packed = is_packed(text, size, cols);
    if (!packed && count_words(text) != size) {
        return gs_fail(ctx,
                       "expected %u cells, counting _ or 0 for the gap, and there are %u; the "
                       "game's parameters set the size",
                       size, count_words(text));
    }
    bool seen[256] = {false};
    uint32_t row_ends = 0;
    bool misplaced = false;
    for (uint32_t cell = 0; cell < size; cell++) {
        size_t gap = strspn(text, separators);
        bool ends_row = cell > 0 && strcspn(text, "\n/|;])}") < gap;
        row_ends += ends_row;
        misplaced |= ends_row && cell % cols;
        text += gap;
        size_t length = packed ? 1 : strcspn(text, separators);
        uint32_t tile = read_tile(text, length, size);
        if (tile == size) {
            return gs_fail(ctx,
                           "the numbers run from 1 to %u, with _ or 0 for the gap, and %.*s is not "
                           "one",
                           size - 1, (int)(packed ? strcspn(text, separators) : length), text);
        }
        if (seen[tile]) {
            return tile ? gs_fail(ctx, "%u is there twice; there are %u cells", tile, size)
                        : gs_fail(ctx, "there are two gaps");
        }
        seen[tile] = true;
        cells[cell] = (uint8_t)tile;
        text += length;
    }
    /* A mark that stands between every two cells says nothing of the rows. */
    return !misplaced || row_ends == size - 1 ||
           gs_fail(ctx, "expected rows of %u cells; the game's parameters set the size", cols);
}

bool gs_tiles_parse(GsContext *ctx, const char *text, void *position)
{
    return gs_tiles_read(ctx, text, ctx->position_size, ctx->position_size, position);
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
