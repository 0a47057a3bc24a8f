/* A board as text, in a lattice of cells, the edges between them and the corners between those. */
#include "view.h"

typedef struct {
    const GsGrid *grid;
    GsGridView view;
    GsTextWriter *out;
    int width, margin; /* of a cell's contents, and of a row's number */
    int shades[MAX_SIZE];
} Diagram;

static int display_width(const char *text)
{
    int width = 0;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        width += g_unichar_iszerowidth(letter) ? 0 : 1 + g_unichar_iswide(letter);
    }
    return width;
}

/* The nearest of a terminal's 6x6x6 colours. */
static int shade_of(uint32_t colour)
{
    int shade = 0;
    for (int shift = 16; shift >= 0; shift -= 8) {
        shade = shade * 6 + MAX(0, (int)(colour >> shift & 0xff) - 35) / 40;
    }
    return 16 + shade;
}

static void paint(const Diagram *diagram, int cell)
{
    if (!(diagram->view.flags & GS_GRID_VIEW_COLOUR)) {
        return;
    }
    const GsGrid *grid = diagram->grid;
    GsMark mark = gs_grid_view_mark(&diagram->view, grid, cell);
    if (grid->game == GS_GRID_QUEENS) {
        gs_write_format(diagram->out, "\033[48;5;%d;38;5;%dm", diagram->shades[grid->regions[cell]],
                        mark ? 16 : 240);
    } else if (mark) {
        gs_write_format(diagram->out, "\033[%s%dm", grid->marks[cell] ? "1;" : "",
                        mark == GS_MARK_TRUE ? 33 : 34);
    }
}

static void unpaint(const Diagram *diagram)
{
    gs_write(diagram->out, diagram->view.flags & GS_GRID_VIEW_COLOUR ? "\033[0m" : "");
}

static void put_centred(GsTextWriter *out, const char *middle, const char *filler, int width)
{
    int spare = MAX(0, width - display_width(middle));
    for (int i = 0; i <= spare; i++) {
        gs_write(out, i == spare / 2 ? middle : "");
        gs_write(out, i < spare ? filler : "");
    }
}

/* Inside a region, the gaps between cells have its colour too. */
static void put_gap(const Diagram *diagram, int row, int col, int width)
{
    bool painted = diagram->grid->game == GS_GRID_QUEENS;
    if (painted) {
        paint(diagram, board_at(diagram->grid, row, col));
    }
    put_centred(diagram->out, "", " ", width);
    if (painted) {
        unpaint(diagram);
    }
}

static void put_edge(const Diagram *diagram, int row, int col, Side side)
{
    static const char *const strokes[][3] = {[RIGHT] = {" ", "┊", "│"}, [BELOW] = {" ", "┄", "─"}};
    const GsGrid *grid = diagram->grid;
    int width = side == RIGHT ? 1 : diagram->width + 2;
    Edge edge = gs_grid_edge_at(grid, row, col, side);
    int cell = board_at(grid, row, col);
    char sign[] = {cell < 0 ? '\0' : grid->signs[side][cell], '\0'};
    if (edge == EDGE_NONE && !sign[0]) {
        put_gap(diagram, row, col, width);
    } else {
        put_centred(diagram->out, sign, strokes[side][edge], width);
    }
}

/* The corner below and to the right of a place. */
static void put_corner(const Diagram *diagram, int row, int col)
{
    static const char *const joints[] = {" ", "│", "│", "│", "─", "┘", "┐", "┤",
                                         "─", "└", "┌", "├", "─", "┴", "┬", "┼"};
    const GsGrid *grid = diagram->grid;
    const Edge arms[] = {
        gs_grid_edge_at(grid, row, col, RIGHT), gs_grid_edge_at(grid, row + 1, col, RIGHT),
        gs_grid_edge_at(grid, row, col, BELOW), gs_grid_edge_at(grid, row, col + 1, BELOW)};
    int joint = 0;
    bool walled = false;
    for (int i = 0; i < 4; i++) {
        joint |= (arms[i] != EDGE_NONE) << i;
        walled |= arms[i] == EDGE_WALL;
    }
    if (!joint) {
        put_gap(diagram, row, col, 1);
    } else if (!walled && (joint == 3 || joint == 12)) {
        gs_write(diagram->out, joint == 3 ? "┊" : "┄");
    } else {
        gs_write(diagram->out, joints[joint]);
    }
}

static void put_cell(const Diagram *diagram, int cell)
{
    const GsGrid *grid = diagram->grid;
    const char *const queens[] = {gs_grid_region(grid, cell), "♛", "×"};
    const char *const tango[] = {"·", "S", "M"};
    GsMark mark = gs_grid_view_mark(&diagram->view, grid, cell);
    bool marked = diagram->view.highlight && diagram->view.highlight[cell];
    paint(diagram, cell);
    gs_write_char(diagram->out, marked ? '[' : ' ');
    put_centred(diagram->out, (grid->game == GS_GRID_QUEENS ? queens : tango)[mark], " ",
                diagram->width);
    gs_write_char(diagram->out, marked ? ']' : ' ');
    unpaint(diagram);
}

/* The numbers of the columns in a row, which may be the one beyond the bottom. */
static void put_numbers(const Diagram *diagram, int row)
{
    int n = diagram->grid->size;
    gs_write_format(diagram->out, "%*s", diagram->margin + 1, "");
    for (int col = 0; col < n; col++) {
        g_autofree char *number = g_strdup_printf("%d", board_at(diagram->grid, row, col) % n + 1);
        gs_write_char(diagram->out, ' ');
        put_centred(diagram->out, number, " ", diagram->width + 2);
    }
    while (g_str_has_suffix(gs_text_writer_string(diagram->out), " ")) {
        diagram->out->bytes[--diagram->out->length] = '\0';
    }
    gs_write_char(diagram->out, '\n');
}

static void put_row(const Diagram *diagram, int row)
{
    int n = diagram->grid->size;
    gs_write_format(diagram->out, "%*d ", diagram->margin, row + 1);
    put_edge(diagram, row, -1, RIGHT);
    for (int col = 0; col < n; col++) {
        put_cell(diagram, row * n + col);
        put_edge(diagram, row, col, RIGHT);
    }
    int beyond = board_at(diagram->grid, row, n);
    if (beyond >= 0) {
        gs_write_format(diagram->out, " %d", beyond / n + 1);
    }
    gs_write_char(diagram->out, '\n');
}

static void put_rule(const Diagram *diagram, int row)
{
    gs_write_format(diagram->out, "%*s", diagram->margin + 1, "");
    put_corner(diagram, row, -1);
    for (int col = 0; col < diagram->grid->size; col++) {
        put_edge(diagram, row, col, BELOW);
        put_corner(diagram, row, col);
    }
    gs_write_char(diagram->out, '\n');
}

GsStatus gs_grid_diagram(const GsGrid *grid, const GsGridView *view, char **text, GsError *error)
{
    *text = NULL;
    int n = grid->size;
    Diagram diagram = {.grid = grid, .width = 1, .margin = n < 10 ? 1 : 2};
    GsStatus status = gs_grid_view_take(&diagram.view, view, error);
    if (status != GS_OK) {
        return status;
    }
    for (int region = 0; grid->game == GS_GRID_QUEENS && region < n; region++) {
        diagram.width = MAX(diagram.width, display_width(grid->labels[region]));
        diagram.shades[region] = shade_of(gs_grid_region_colour(grid, region));
    }
    diagram.out = &(GsTextWriter){0};
    put_numbers(&diagram, 0);
    put_rule(&diagram, -1);
    for (int row = 0; row < n; row++) {
        put_row(&diagram, row);
        put_rule(&diagram, row);
    }
    if (board_at(grid, n, 0) >= 0) {
        put_numbers(&diagram, n);
    }
    return gs_text_writer_finish(diagram.out, text, error);
}
