/* A board as SVG. A glued border has an arrow, which points the same way as its partner's once the
 * two are joined, and beyond it a faint strip of the cells that it meets. */
#include "svg.h"

#include "base/text/svg.h"

extern const char gs_resource_board_css[];
extern const char gs_resource_pieces_svg[];

enum { CELL = 40, HALF = CELL / 2, STRIP = 26, ARROW_GAP = 9, NUMBER_GAP = 13, PAD = 8 };

typedef struct {
    GsTextWriter *out;
    const GsGrid *grid;
    const GsGridView *view;
    int n;
    bool glued[2]; /* by Side */
    uint32_t colours[MAX_SIZE];
} Picture;

/* Where a row or column begins, and its breadth. Those beyond the board are narrower. */
static int start_of(int place)
{
    return place < 0 ? -STRIP : place * CELL;
}

static int breadth_of(const Picture *picture, int place)
{
    return place < 0 || place >= picture->n ? STRIP : CELL;
}

/* Places one of the drawings of web/pieces.svg. */
static void put_symbol(const Picture *picture, const char *class, const char *name, GsSvgBox box)
{
    char link[32];
    (void)snprintf(link, sizeof link, " href=\"#gq-%s\"", name);
    gs_svg_box(picture->out, "use", class, box, link);
}

static void put_label(const Picture *picture, int cell, int x, int y)
{
    const char *label = gs_grid_region(picture->grid, cell);
    long length = g_utf8_strlen(label, -1);
    char smaller[48];
    (void)snprintf(smaller, sizeof smaller, " style=\"font-size:%ldpx\"",
                   MAX(2, 56 / MAX(length, 1)));
    gs_svg_text(picture->out, "gq-label", x + 4, y + 11, length > 5 ? smaller : "", label);
}

static void put_cell(const Picture *picture, int row, int col)
{
    static const char *const pieces[][3] = {
        [GS_GRID_QUEENS] = {"open", "queen", "cross"}, [GS_GRID_TANGO] = {"open", "sun", "moon"}};
    const GsGrid *grid = picture->grid;
    GsTextWriter *out = picture->out;
    int cell = board_at(grid, row, col);
    if (cell < 0) {
        return;
    }
    int x = start_of(col);
    int y = start_of(row);
    int width = breadth_of(picture, col);
    int height = breadth_of(picture, row);
    int size = MIN(width, height);
    bool queens = grid->game == GS_GRID_QUEENS;
    gs_write_format(out, "<g class=\"cell%s%s\" data-cell=\"%d\">", size < CELL ? " ghost" : "",
                    !queens && grid->marks[cell] ? " given" : "", cell);
    char fill[32];
    (void)snprintf(fill, sizeof fill, " style=\"fill:#%06x\"",
                   picture->colours[grid->regions[cell]]);
    gs_svg_box(out, "rect", NULL, (GsSvgBox){x, y, width, height}, queens ? fill : "");
    if (queens && size == CELL) {
        put_label(picture, cell, x, y);
    }
    put_symbol(picture, NULL, pieces[grid->game][gs_grid_view_mark(picture->view, grid, cell)],
               (GsSvgBox){x + (width - size) / 2, y + (height - size) / 2, size, size});
    gs_write(out, "</g>");
}

static void put_cells(const Picture *picture)
{
    int n = picture->n;
    gs_write(picture->out, "<g class=\"gq-beyond\" aria-hidden=\"true\">");
    for (int row = -1; row <= n; row++) {
        for (int col = -1; col <= n; col += row < 0 || row == n ? 1 : n + 1) {
            put_cell(picture, row, col);
        }
    }
    gs_write(picture->out, "</g>\n<g class=\"gq-cells\">");
    for (int row = 0; row < n; row++) {
        gs_write(picture->out, "<g>");
        for (int col = 0; col < n; col++) {
            put_cell(picture, row, col);
        }
        gs_write(picture->out, "</g>\n");
    }
    gs_write(picture->out, "</g>");
}

static void put_edges(const Picture *picture, Edge kind, const char *class)
{
    gs_svg_open_path(picture->out, class, "");
    gs_write(picture->out, "M0 0");
    for (int across = -1; across < picture->n; across++) {
        for (int along = 0; along < picture->n; along++) {
            if (gs_grid_edge_at(picture->grid, along, across, RIGHT) == kind) {
                gs_write_format(picture->out, "M%d %dv%d", (across + 1) * CELL, along * CELL, CELL);
            }
            if (gs_grid_edge_at(picture->grid, across, along, BELOW) == kind) {
                gs_write_format(picture->out, "M%d %dh%d", along * CELL, (across + 1) * CELL, CELL);
            }
        }
    }
    gs_svg_close(picture->out);
}

/* A sign on a glued border shows on both of its sides. */
static void put_signs(const Picture *picture, Side side)
{
    for (int across = -1; across < picture->n; across++) {
        for (int along = 0; along < picture->n; along++) {
            int row = side == RIGHT ? along : across;
            int col = side == RIGHT ? across : along;
            int cell = board_at(picture->grid, row, col);
            char sign = cell < 0 ? '\0' : picture->grid->signs[side][cell];
            if (sign) {
                put_symbol(picture, "gq-sign", sign == '=' ? "same" : "differ",
                           (GsSvgBox){.x = col * CELL + (side == RIGHT ? CELL : HALF),
                                      .y = row * CELL + (side == BELOW ? CELL : HALF)});
            }
        }
    }
}

/* How far the numbers of the rows (RIGHT) or columns stand from the board. */
static int number_offset(const Picture *picture, Side side)
{
    return NUMBER_GAP + (picture->glued[side] ? STRIP + 2 * ARROW_GAP - 2 : 0);
}

/* Before the board stand its own numbers, and after a glued border those of what it meets. */
static void put_numbers(const Picture *picture, Side side)
{
    int n = picture->n;
    int offset = number_offset(picture, side);
    for (int i = 0; i < (picture->glued[side] ? 2 * n : n); i++) {
        int along = i % n;
        int met = side == RIGHT ? board_at(picture->grid, along, n) / n
                                : board_at(picture->grid, n, along) % n;
        int place[] = {i < n ? -offset : n * CELL + offset, along * CELL + HALF};
        char number[16];
        (void)snprintf(number, sizeof number, "%d", (i < n ? along : met) + 1);
        gs_svg_text(picture->out, "gq-number", place[side == BELOW], place[side == RIGHT] + 4, "",
                    number);
    }
}

static void put_arrows(const Picture *picture, Side side)
{
    int length = picture->n * CELL;
    int corner = side == RIGHT ? board_at(picture->grid, 0, picture->n)
                               : board_at(picture->grid, picture->n, 0);
    for (int far = 0; far < 2; far++) {
        int way = far && corner != 0 ? -1 : 1;
        int across = far ? length + STRIP + ARROW_GAP : -STRIP - ARROW_GAP;
        gs_svg_open_path(picture->out, side == RIGHT ? "gq-arrow gq-across" : "gq-arrow gq-down",
                         side == RIGHT ? "" : " transform=\"matrix(0 1 1 0 0 0)\"");
        gs_write_format(picture->out, "M%d 0v%d", across, length);
        for (int head = 0; head <= (int)side; head++) {
            int tip = length / 2 + way * (5 + 4 * (int)side - 8 * head);
            gs_write_format(picture->out, "M%d %dl6 %dl6 %d", across - 6, tip - way * 9, way * 9,
                            -way * 9);
        }
        gs_svg_close(picture->out);
    }
}

static void put_opening(const Picture *picture)
{
    const GsGrid *grid = picture->grid;
    int before[2];
    int extent[2];
    for (Side side = RIGHT; side <= BELOW; side++) {
        before[side] = number_offset(picture, side) + PAD + 2;
        extent[side] =
            before[side] + picture->n * CELL + (picture->glued[side] ? before[side] : PAD);
    }
    char kind[64];
    (void)snprintf(kind, sizeof kind, "%s on %s", gs_grid_game_title(grid->game),
                   gs_grid_surface_phrase(grid->surface));
    const GsSvgDocument document = {
        .class = grid->game == GS_GRID_QUEENS ? "gq gq-queens" : "gq gq-tango",
        .title = {grid->name, grid->name[0] ? ": " : "", kind},
        .view = {-before[RIGHT], -before[BELOW], extent[RIGHT], extent[BELOW]},
        .width = extent[RIGHT],
        .height = extent[BELOW],
        .css = gs_resource_board_css,
    };
    gs_svg_begin(picture->out, &document);
    gs_write(picture->out, gs_resource_pieces_svg);
    gs_svg_box(picture->out, "rect", "gq-paper", document.view, "");
}

void gs_grid_svg_put(GsTextWriter *out, const GsGrid *grid, const GsGridView *view)
{
    int n = grid->size;
    Picture picture = {out, grid, view, n, {board_at(grid, 0, n) >= 0, board_at(grid, n, 0) >= 0},
                       {0}};
    for (int region = 0; grid->game == GS_GRID_QUEENS && region < n; region++) {
        picture.colours[region] = gs_grid_region_colour(grid, region);
    }
    put_opening(&picture);
    put_cells(&picture);
    gs_write(out, "<g class=\"gq-lines\" aria-hidden=\"true\">");
    put_edges(&picture, EDGE_SEAM, "gq-seam");
    put_edges(&picture, EDGE_WALL, "gq-wall");
    for (Side side = RIGHT; side <= BELOW; side++) {
        put_signs(&picture, side);
        put_numbers(&picture, side);
        if (picture.glued[side]) {
            put_arrows(&picture, side);
        }
    }
    for (int cell = 0; view->highlight && cell < n * n; cell++) {
        if (view->highlight[cell]) {
            put_symbol(&picture, NULL, "ring",
                       (GsSvgBox){.x = (long)(cell % n) * CELL, .y = (long)(cell / n) * CELL});
        }
    }
    gs_write(out, "</g>\n");
    gs_svg_end(out);
}

GsStatus gs_grid_svg(const GsGrid *grid, const GsGridView *view, char **text, GsError *error)
{
    *text = NULL;
    GsGridView known;
    GsStatus status = gs_grid_view_take(&known, view, error);
    if (status != GS_OK) {
        return status;
    }
    GsTextWriter made = {0};
    gs_grid_svg_put(&made, grid, &known);
    return gs_text_writer_finish(&made, text, error);
}
