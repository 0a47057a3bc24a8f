/* A board as SVG. A glued border has an arrow, which points the same way as its partner's once the
 * two are joined, and beyond it a faint strip of the cells that it meets. */
#include "svg.h"

extern const char gs_resource_board_css[];
extern const char gs_resource_pieces_svg[];

enum { CELL = 40, HALF = CELL / 2, STRIP = 26, ARROW_GAP = 9, NUMBER_GAP = 13, PAD = 8 };

#define put g_string_append_printf

typedef struct {
    GString *text;
    const GsGrid *grid;
    const GsGridView *view;
    int n;
    bool glued[2]; /* by Side */
    uint32_t colours[MAX_SIZE];
} Picture;

void gs_grid_put_escaped(GString *text, const char *plain)
{
    g_autofree char *escaped = g_markup_escape_text(plain, -1);
    g_string_append(text, escaped);
}

/* Where a row or column begins, and its breadth. Those beyond the board are narrower. */
static int start_of(int place)
{
    return place < 0 ? -STRIP : place * CELL;
}

static int breadth_of(const Picture *picture, int place)
{
    return place < 0 || place >= picture->n ? STRIP : CELL;
}

static void put_label(const Picture *picture, int cell, int x, int y)
{
    const char *label = gs_grid_region(picture->grid, cell);
    long length = g_utf8_strlen(label, -1);
    put(picture->text, "<text class=\"gq-label\" x=\"%d\" y=\"%d\"", x + 4, y + 11);
    if (length > 5) {
        put(picture->text, " style=\"font-size:%ldpx\"", MAX(2, 56 / length));
    }
    g_string_append_c(picture->text, '>');
    gs_grid_put_escaped(picture->text, label);
    g_string_append(picture->text, "</text>");
}

static void put_cell(const Picture *picture, int row, int col)
{
    static const char *const pieces[][3] = {
        [GS_GRID_QUEENS] = {"open", "queen", "cross"}, [GS_GRID_TANGO] = {"open", "sun", "moon"}};
    const GsGrid *grid = picture->grid;
    GString *text = picture->text;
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
    put(text, "<g class=\"cell%s%s\" data-cell=\"%d\">", size < CELL ? " ghost" : "",
        !queens && grid->marks[cell] ? " given" : "", cell);
    put(text, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"", x, y, width, height);
    if (queens) {
        put(text, " style=\"fill:#%06x\"", picture->colours[grid->regions[cell]]);
    }
    g_string_append(text, "/>");
    if (queens && size == CELL) {
        put_label(picture, cell, x, y);
    }
    put(text, "<use href=\"#gq-%s\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/></g>",
        pieces[grid->game][gs_grid_view_mark(picture->view, grid, cell)], x + (width - size) / 2,
        y + (height - size) / 2, size, size);
}

static void put_cells(const Picture *picture)
{
    int n = picture->n;
    g_string_append(picture->text, "<g class=\"gq-beyond\" aria-hidden=\"true\">");
    for (int row = -1; row <= n; row++) {
        for (int col = -1; col <= n; col += row < 0 || row == n ? 1 : n + 1) {
            put_cell(picture, row, col);
        }
    }
    g_string_append(picture->text, "</g>\n<g class=\"gq-cells\">");
    for (int row = 0; row < n; row++) {
        g_string_append(picture->text, "<g>");
        for (int col = 0; col < n; col++) {
            put_cell(picture, row, col);
        }
        g_string_append(picture->text, "</g>\n");
    }
    g_string_append(picture->text, "</g>");
}

static void put_edges(const Picture *picture, Edge kind, const char *class)
{
    put(picture->text, "<path class=\"%s\" d=\"M0 0", class);
    for (int across = -1; across < picture->n; across++) {
        for (int along = 0; along < picture->n; along++) {
            if (gs_grid_edge_at(picture->grid, along, across, RIGHT) == kind) {
                put(picture->text, "M%d %dv%d", (across + 1) * CELL, along * CELL, CELL);
            }
            if (gs_grid_edge_at(picture->grid, across, along, BELOW) == kind) {
                put(picture->text, "M%d %dh%d", along * CELL, (across + 1) * CELL, CELL);
            }
        }
    }
    g_string_append(picture->text, "\"/>\n");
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
                put(picture->text, "<use class=\"gq-sign\" href=\"#gq-%s\" x=\"%d\" y=\"%d\"/>",
                    sign == '=' ? "same" : "differ", col * CELL + (side == RIGHT ? CELL : HALF),
                    row * CELL + (side == BELOW ? CELL : HALF));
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
        put(picture->text, "<text class=\"gq-number\" x=\"%d\" y=\"%d\">%d</text>",
            place[side == BELOW], place[side == RIGHT] + 4, (i < n ? along : met) + 1);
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
        put(picture->text, "<path class=\"gq-arrow gq-%s\"%s d=\"M%d 0v%d",
            side == RIGHT ? "across" : "down",
            side == RIGHT ? "" : " transform=\"matrix(0 1 1 0 0 0)\"", across, length);
        for (int head = 0; head <= (int)side; head++) {
            int tip = length / 2 + way * (5 + 4 * (int)side - 8 * head);
            put(picture->text, "M%d %dl6 %dl6 %d", across - 6, tip - way * 9, way * 9, -way * 9);
        }
        g_string_append(picture->text, "\"/>\n");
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
    put(picture->text,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"gq gq-%s\" viewBox=\"%d %d %d %d\" "
        "width=\"%d\" height=\"%d\" role=\"img\">\n<title>",
        gs_grid_game_name(grid->game), -before[RIGHT], -before[BELOW], extent[RIGHT], extent[BELOW],
        extent[RIGHT], extent[BELOW]);
    gs_grid_put_escaped(picture->text, grid->name);
    put(picture->text, "%s%s on %s</title>\n<style>\n%s</style>\n%s", grid->name[0] ? ": " : "",
        gs_grid_game_title(grid->game), gs_grid_surface_phrase(grid->surface),
        gs_resource_board_css, gs_resource_pieces_svg);
    put(picture->text, "<rect class=\"gq-paper\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/>\n",
        -before[RIGHT], -before[BELOW], extent[RIGHT], extent[BELOW]);
}

void gs_grid_svg_put(GString *text, const GsGrid *grid, const GsGridView *view)
{
    int n = grid->size;
    Picture picture = {text, grid, view, n, {board_at(grid, 0, n) >= 0, board_at(grid, n, 0) >= 0},
                       {0}};
    for (int region = 0; grid->game == GS_GRID_QUEENS && region < n; region++) {
        picture.colours[region] = gs_grid_region_colour(grid, region);
    }
    put_opening(&picture);
    put_cells(&picture);
    g_string_append(text, "<g class=\"gq-lines\" aria-hidden=\"true\">");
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
            put(text, "<use href=\"#gq-ring\" x=\"%d\" y=\"%d\"/>", cell % n * CELL,
                cell / n * CELL);
        }
    }
    g_string_append(text, "</g>\n</svg>\n");
}

GsStatus gs_grid_svg(const GsGrid *grid, const GsGridView *view, char **text, GsError *error)
{
    *text = NULL;
    GsGridView known;
    GsStatus status = gs_grid_view_take(&known, view, error);
    if (status != GS_OK) {
        return status;
    }
    GString *made = g_string_new(NULL);
    gs_grid_svg_put(made, grid, &known);
    return gs_grid_give_text(made, text, error);
}
