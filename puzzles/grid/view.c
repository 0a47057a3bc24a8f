/* Which marks and edges to show, and the colours of regions. */
#include "view.h"

GsStatus gs_grid_view_take(GsGridView *view, const GsGridView *given, GsError *error)
{
    *view = (GsGridView){.struct_size = sizeof *view};
    GsStatus status = gs_grid_take_struct(view, given, "GsGridView", error);
    if (status == GS_OK && view->flags & ~(uint32_t)GS_GRID_VIEW_COLOUR) {
        return gs_error_set(error, GS_ERROR_INPUT, "a view has no flags %#x", view->flags);
    }
    return status;
}

GsMark gs_grid_view_mark(const GsGridView *view, const GsGrid *grid, int cell)
{
    if (grid->marks[cell] || !view->solution) {
        return grid->marks[cell];
    }
    bool shown = view->solution[cell] || grid->game == GS_GRID_TANGO;
    return shown ? mark_of(view->solution[cell]) : GS_MARK_OPEN;
}

Edge gs_grid_edge_at(const GsGrid *grid, int row, int col, Side side)
{
    int n = grid->size;
    int across = side == RIGHT ? col : row;
    int along = side == RIGHT ? row : col;
    if (along < 0 || along >= n) {
        return EDGE_NONE;
    }
    int near = board_at(grid, row, col);
    int far = board_at(grid, row + (side == BELOW), col + (side == RIGHT));
    if (near < 0 || far < 0 || grid->regions[near] != grid->regions[far]) {
        return EDGE_WALL;
    }
    return across < 0 || across == n - 1 ? EDGE_SEAM : EDGE_NONE;
}

/* Each is a colour of the 256 that terminals have. */
static const struct {
    const char *emoji, *name;
    uint32_t colour;
} palette[] = {
    {"🟦", "blue", 0x87afff},   {"🟧", "orange", 0xffaf5f}, {"🟩", "green", 0xafd787},
    {"🟪", "purple", 0xd7afff}, {"🟨", "yellow", 0xffff87}, {"🟥", "red", 0xff8787},
    {"", "teal", 0x87d7d7},       {"🟫", "brown", 0xd7af87},  {"", "pink", 0xffafd7},
    {"⬛", "grey", 0xafafaf},      {"", "mint", 0xafffd7},       {"", "olive", 0xafaf5f},
    {"", "sky", 0xafd7ff},        {"", "violet", 0xaf87d7},     {"", "peach", 0xffd7af},
    {"", "jade", 0x5fd787},       {"", "gold", 0xffd700},       {"", "rose", 0xd787af},
    {"", "lime", 0xd7ff5f},       {"", "steel", 0x87afaf},      {"⬜", "white", 0xffffff},
};
enum { COLOURS = G_N_ELEMENTS(palette) };

static int find_colour(const char *label)
{
    for (int i = 0; i < COLOURS; i++) {
        if (g_ascii_strcasecmp(label, palette[i].name) == 0 ||
            (palette[i].emoji[0] && g_str_has_prefix(label, palette[i].emoji))) {
            return i;
        }
    }
    return -1;
}

/* A region that is named for a colour has it, and the others take those that are left. */
uint32_t gs_grid_region_colour(const GsGrid *grid, int region)
{
    int own = find_colour(grid->labels[region]);
    if (own >= 0) {
        return palette[own].colour;
    }
    bool taken[COLOURS] = {false};
    int place = 0;
    int left = COLOURS;
    for (int other = 0; other < grid->size; other++) {
        int named = find_colour(grid->labels[other]);
        place += named < 0 && other < region;
        if (named >= 0 && !taken[named] && left > 1) {
            taken[named] = true;
            left--;
        }
    }
    int index = 0;
    for (place %= left; taken[index] || place > 0; index++) {
        place -= !taken[index];
    }
    return palette[index].colour;
}
