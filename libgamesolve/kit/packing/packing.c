/* A board of free cells: its layout and its text. */
#include <gamesolve/kit/packing.h>

static void set_free(void *position, int cell)
{
    ((uint64_t *)position)[cell / 64] |= UINT64_C(1) << (cell % 64);
}

static void fields(GsContext *ctx, const void *position, int64_t *values)
{
    const uint64_t *words = position;
    values[0] = 0;
    for (size_t i = 0; i < ctx->position_size / sizeof *words; i++) {
        values[0] += __builtin_popcountll(words[i]);
    }
}

void cells_setup(GsContext *ctx, GsGame *game, int rows, int cols, CellsContact contact)
{
    static const char *const field_names[] = {"free", NULL};
    Cells *cells = gs_alloc(ctx, sizeof *cells);
    if (!cells) {
        return;
    }
    int stride = rows <= 8 && cols <= 8 ? 8 : cols;
    *cells = (Cells){.rows = rows, .cols = cols, .stride = stride, .contact = contact};
    ctx->rules = cells;
    game->position_size = (uint32_t)(rows * stride + 63) / 64 * sizeof(uint64_t);
    game->field_names = field_names;
    game->fields = fields;
    if (rows * stride <= 64) {
        cells_add_regions(cells, game);
    }
}

void cells_start(GsContext *ctx, void *position)
{
    const Cells *cells = ctx->rules;
    for (int row = 0; row < cells->rows; row++) {
        for (int col = 0; col < cells->cols; col++) {
            set_free(position, row * cells->stride + col);
        }
    }
}

static char mark(const Cells *cells, const void *position, int row, int col)
{
    return cells_is_free(position, row * cells->stride + col) ? '.' : 'x';
}

void cells_format(GsContext *ctx, const void *position, GsText *text)
{
    const Cells *cells = ctx->rules;
    for (int row = 0; row < cells->rows; row++) {
        for (int col = 0; col < cells->cols; col++) {
            gs_print(text, "%s%c", row > 0 && col == 0 ? "/" : "", mark(cells, position, row, col));
        }
    }
}

bool cells_parse(GsContext *ctx, const char *text, void *position)
{
    const Cells *cells = ctx->rules;
    int row = 0;
    for (; row < cells->rows && strspn(text, ".xX#") == (size_t)cells->cols; row++) {
        for (int col = 0; col < cells->cols; col++) {
            if (*text++ == '.') {
                set_free(position, row * cells->stride + col);
            }
        }
        text += strspn(text, "/, \t\n");
    }
    return (row == cells->rows && !*text) ||
           gs_fail(ctx, "expected %d rows of %d cells joined by /, with . free and x taken",
                   cells->rows, cells->cols);
}

/* a to z, then aa, ab, ... */
static void print_column(GsText *text, int col)
{
    if (col >= 26) {
        gs_print(text, "%c", 'a' + col / 26 - 1);
    }
    gs_print(text, "%c", 'a' + col % 26);
}

void cells_diagram(GsContext *ctx, const void *position, GsText *text)
{
    const Cells *cells = ctx->rules;
    gs_print(text, "  ");
    for (int col = 0; col < cells->cols; col++) {
        gs_print(text, " ");
        print_column(text, col);
    }
    for (int row = 0; row < cells->rows; row++) {
        gs_print(text, "\n%2d", row + 1);
        for (int col = 0; col < cells->cols; col++) {
            gs_print(text, "%*c", col < 26 ? 2 : 3, mark(cells, position, row, col));
        }
    }
    gs_print(text, "\n");
}

static void print_cell(const Cells *cells, GsText *text, int cell)
{
    print_column(text, cell % cells->stride);
    gs_print(text, "%d", cell / cells->stride + 1);
}

void cells_move_name(GsContext *ctx, const void *position, GsMove move, GsText *text)
{
    print_cell(ctx->rules, text, cells_first(move));
    if (cells_last(move) != cells_first(move)) {
        gs_print(text, "-");
        print_cell(ctx->rules, text, cells_last(move));
    }
}
