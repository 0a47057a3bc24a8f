/* A board of free cells as a picture. The pieces themselves are left to `draw_played`. */
#include <gamesolve/kit/packing.h>
#include <gamesolve/kit/sketch.h>

/* The centre of a half turn, and each free cell whose image under it is not free. */
static void draw_mirror(const Cells *cells, const void *position, GsCanvas *canvas)
{
    double x = (cells->cols - 1) / 2.0;
    double y = (cells->rows - 1) / 2.0;
    for (int row = 0; row < cells->rows; row++) {
        for (int col = 0; col < cells->cols; col++) {
            int image = (cells->rows - 1 - row) * cells->stride + cells->cols - 1 - col;
            if (cells_is_free(position, row * cells->stride + col) &&
                !cells_is_free(position, image)) {
                gs_sketch_flag(canvas, col, row);
            }
        }
    }
    GsShape centre = gs_shape(GS_SHAPE_CROSS, x, y, 0.24, GS_STYLE_ACCENT);
    gs_draw(canvas, &centre);
    gs_sketch_caption(canvas, -0.5, cells->rows + 0.75, "Red corners: free cells whose");
    gs_sketch_caption(canvas, -0.5, cells->rows + 1.1, "opposite cells are not free");
}

void cells_draw(GsContext *ctx, const void *position, GsCanvas *canvas)
{
    const Cells *cells = ctx->rules;
    bool spreads = cells->contact == CELLS_BY_CORNERS;
    gs_draw_grid(canvas, cells->cols, cells->rows);
    gs_draw_coordinates(canvas, cells->cols, cells->rows, false);
    for (int row = 0; row < cells->rows; row++) {
        for (int col = 0; col < cells->cols; col++) {
            if (!cells_is_free(position, row * cells->stride + col)) {
                gs_draw_cell(canvas, col, row, GS_STYLE_SHADED);
            }
        }
    }
    gs_sketch_tile(canvas, -0.35, cells->rows + 0.3, 0.3, 0.3, GS_STYLE_SHADED, NULL);
    gs_sketch_caption(canvas, -0.05, cells->rows + 0.3, spreads ? "no room here" : "covered");
    if (canvas->flags & GS_DRAW_EXPLAIN) {
        draw_mirror(cells, position, canvas);
    }
}

void cells_find_ends(const Cells *cells, GsMove move, double ends[4])
{
    for (size_t end = 0; end < 2; end++) {
        int cell = end ? cells_last(move) : cells_first(move);
        int row = cell / cells->stride;
        ends[2 * end] = cell % cells->stride;
        ends[2 * end + 1] = row;
    }
}

/* A piece is clicked on its one cell, or on the border after its first. */
void cells_draw_move(GsContext *ctx, const void *position, GsMove move, GsCanvas *canvas)
{
    double ends[4];
    cells_find_ends(ctx->rules, move, ends);
    double col = ends[0];
    double row = ends[1];
    bool across = ends[2] > col;
    bool down = ends[3] > row;
    if (down || across) {
        gs_sketch_tile(canvas, col + 0.5 * across, row + 0.5 * down, down ? 0.4 : 0.52,
                       down ? 0.52 : 0.4, GS_STYLE_SPOT, NULL);
    } else {
        gs_draw_disc(canvas, col, row, 0.46, GS_STYLE_SPOT, NULL);
    }
}
