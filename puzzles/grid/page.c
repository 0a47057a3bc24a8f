/* The playable page: web/play.html with its blanks filled in. */
#include "rules.h"
#include "svg.h"
#include "watch.h"

extern const char gs_resource_play_html[];
extern const char gs_resource_play_css[];
extern const char gs_resource_play_js[];

#define put g_string_append_printf

typedef struct {
    const GsGrid *grid;
    int solutions; /* 2 for several */
    uint8_t found[2 * MAX_CELLS];
} Page;

/* A JSON string that cannot end its `script` element. */
static void put_string(GString *text, const char *plain)
{
    g_string_append_c(text, '"');
    for (; *plain; plain++) {
        put(text, strchr("\"\\<>&", *plain) ? "\\u%04x" : "%c", *plain);
    }
    g_string_append_c(text, '"');
}

static void put_digits(GString *text, const char *key, const uint8_t *digits, int count)
{
    put(text, ",\"%s\":\"", key);
    for (int i = 0; i < count; i++) {
        g_string_append_c(text, '0' + digits[i]);
    }
    g_string_append_c(text, '"');
}

/* A comma, unless a list has just begun. */
static const char *comma(const GString *text)
{
    return text->str[text->len - 1] == '[' ? "" : ",";
}

static bool put_rule(const Rule *rule, void *data)
{
    static const char *const kinds[] = {"row",    "column", "region", "touch",
                                        "triple", "same",   "differ"};
    GString *text = data;
    put(text, "%s[\"%s\",%d,%d,%d,[", comma(text), kinds[rule->kind], rule->number, rule->lo,
        rule->hi);
    for (int i = 0; i < rule->count; i++) {
        put(text, "%s%d", comma(text), rule->literals[i]);
    }
    g_string_append(text, "]]");
    return true;
}

static void put_data(GString *text, const Page *page)
{
    const GsGrid *grid = page->grid;
    int n = grid->size;
    bool queens = grid->game == GS_GRID_QUEENS;
    put(text, "{\"game\":\"%s\",\"size\":%d,\"solutions\":%d", gs_grid_game_name(grid->game), n,
        page->solutions);
    put_digits(text, "marks", grid->marks, n * n);
    put_digits(text, "solution", page->found, page->solutions == 1 ? n * n : 0);
    g_string_append(text, ",\"labels\":[");
    for (int region = 0; queens && region < n; region++) {
        g_string_append(text, comma(text));
        put_string(text, grid->labels[region]);
    }
    g_string_append(text, "],\"regions\":[");
    for (int cell = 0; queens && cell < n * n; cell++) {
        put(text, "%s%d", comma(text), grid->regions[cell]);
    }
    g_string_append(text, "],\"beyond\":[[");
    for (int i = 0; i < 2 * n; i++) {
        g_string_append(text, i == n ? "],[" : "");
        put(text, "%s%d", comma(text), i < n ? board_at(grid, i, n) : board_at(grid, n, i - n));
    }
    g_string_append(text, "]],\"rules\":[");
    gs_grid_rules_list(grid, put_rule, text);
    g_string_append(text, "]}");
}

static void fill_blank(GString *text, const Page *page, const char *blank)
{
    const GsGrid *grid = page->grid;
    if (g_str_has_prefix(blank, "title")) {
        gs_grid_put_escaped(text, grid->name[0] ? grid->name : gs_grid_game_title(grid->game));
    } else if (g_str_has_prefix(blank, "kind")) {
        put(text, "%s, %d × %d, on %s", gs_grid_game_title(grid->game), grid->size, grid->size,
            gs_grid_surface_phrase(grid->surface));
    } else if (g_str_has_prefix(blank, "game")) {
        g_string_append(text, gs_grid_game_name(grid->game));
    } else if (g_str_has_prefix(blank, "board")) {
        gs_grid_svg_put(text, grid, &(GsGridView){0});
    } else if (g_str_has_prefix(blank, "data")) {
        put_data(text, page);
    } else {
        g_string_append(text, g_str_has_prefix(blank, "style") ? gs_resource_play_css
                                                               : gs_resource_play_js);
    }
}

/* The marks on a Queens board are the player's, and may be wrong. */
static bool solve(Page *page, Watch *watch)
{
    g_autoptr(GsPuzzle) puzzle = NULL;
    if (!gs_grid_watch_check(watch, gs_grid_puzzle(page->grid, &puzzle, watch->error))) {
        return false;
    }
    for (int cell = 0; page->grid->game == GS_GRID_QUEENS && cell < board_cells(page->grid);
         cell++) {
        gs_puzzle_mark(puzzle, cell, GS_MARK_OPEN, NULL);
    }
    page->solutions = gs_grid_watch_solve(watch, puzzle, 2, page->found);
    return watch->status == GS_OK;
}

GsStatus gs_grid_page(const GsGrid *grid, const GsOptions *options, char **text, GsError *error)
{
    *text = NULL;
    Page page = {.grid = grid};
    Watch watch;
    if (!gs_grid_watch_begin(&watch, options, "solving", error) || !solve(&page, &watch)) {
        return watch.status;
    }
    GString *made = g_string_new(NULL);
    const char *rest = gs_resource_play_html;
    for (const char *blank; (blank = strstr(rest, "{{")); rest = strstr(blank, "}}") + 2) {
        g_string_append_len(made, rest, blank - rest);
        fill_blank(made, &page, blank + 2);
    }
    g_string_append(made, rest);
    return gs_grid_give_text(made, text, error);
}
