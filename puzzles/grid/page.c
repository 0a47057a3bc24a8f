/* The playable page: web/play.html with its marks filled in. */
#include "base/text/json.h"
#include "base/text/template.h"
#include "rules.h"
#include "solutions.h"
#include "svg.h"

extern const char gs_resource_play_html[];
extern const char gs_resource_play_css[];
extern const char gs_resource_play_js[];

typedef struct {
    const GsGrid *grid;
    int solutions; /* 2 for several */
    uint8_t found[2 * MAX_CELLS];
} Page;

static void put_digits(GsJson *json, const char *key, const uint8_t *digits, int count)
{
    char text[MAX_CELLS + 1] = "";
    for (int i = 0; i < count; i++) {
        text[i] = (char)('0' + digits[i]);
    }
    gs_json_string(json, key, text);
}

/* A rule is [kind, number, least, most, literals]. */
static bool put_rule(const Rule *rule, void *json)
{
    static const char *const kinds[] = {"row",    "column", "region", "touch",
                                        "triple", "same",   "differ"};
    gs_json_array(json, NULL);
    gs_json_string(json, NULL, kinds[rule->kind]);
    gs_json_int(json, NULL, rule->number);
    gs_json_int(json, NULL, rule->lo);
    gs_json_int(json, NULL, rule->hi);
    gs_json_array(json, NULL);
    for (int i = 0; i < rule->count; i++) {
        gs_json_int(json, NULL, rule->literals[i]);
    }
    gs_json_close(json);
    gs_json_close(json);
    return true;
}

/* For each row and then each column, the cell that lies beyond its end, or -1. */
static void put_beyond(GsJson *json, const GsGrid *grid)
{
    int n = grid->size;
    gs_json_array(json, "beyond");
    for (Side side = RIGHT; side <= BELOW; side++) {
        gs_json_array(json, NULL);
        for (int i = 0; i < n; i++) {
            gs_json_int(json, NULL, side == RIGHT ? board_at(grid, i, n) : board_at(grid, n, i));
        }
        gs_json_close(json);
    }
    gs_json_close(json);
}

static void put_data(GsTextWriter *out, const char *argument, void *data)
{
    const Page *page = data;
    const GsGrid *grid = page->grid;
    int n = grid->size;
    bool queens = grid->game == GS_GRID_QUEENS;
    GsJson json = {.out = out};
    gs_json_object(&json, NULL);
    gs_json_string(&json, "game", gs_grid_game_name(grid->game));
    gs_json_int(&json, "size", n);
    gs_json_bool(&json, "takuzu", grid->takuzu);
    gs_json_int(&json, "solutions", page->solutions);
    put_digits(&json, "marks", grid->marks, n * n);
    put_digits(&json, "solution", page->found, page->solutions == 1 ? n * n : 0);
    gs_json_array(&json, "labels");
    for (int region = 0; queens && region < n; region++) {
        gs_json_string(&json, NULL, grid->labels[region]);
    }
    gs_json_close(&json);
    gs_json_array(&json, "regions");
    for (int cell = 0; queens && cell < n * n; cell++) {
        gs_json_int(&json, NULL, grid->regions[cell]);
    }
    gs_json_close(&json);
    put_beyond(&json, grid);
    gs_json_array(&json, "rules");
    gs_grid_rules_list(grid, put_rule, &json);
    gs_json_close(&json);
    gs_json_close(&json);
}

static void put_board(GsTextWriter *out, const char *argument, void *page)
{
    gs_grid_svg_put(out, ((const Page *)page)->grid, &(GsGridView){0});
}

/* The marks on a Queens board are the player's, and may be wrong. */
static GsStatus solve(Page *page, const GsOptions *options, GsError *error)
{
    GsRun run;
    GsStatus status = gs_run_init(&run, options, error);
    if (status != GS_OK) {
        return status;
    }
    g_autoptr(GsPuzzle) puzzle = gs_grid_constraints(&run, page->grid);
    for (int cell = 0;
         puzzle && page->grid->game == GS_GRID_QUEENS && cell < board_cells(page->grid); cell++) {
        gs_puzzle_mark(puzzle, cell, GS_MARK_OPEN, NULL);
    }
    page->solutions = gs_grid_solutions(&run, puzzle, 2, page->found);
    status = gs_run_end(&run, error);
    gs_run_clear(&run);
    return status;
}

GsStatus gs_grid_page(const GsGrid *grid, const GsOptions *options, char **text, GsError *error)
{
    *text = NULL;
    Page page = {.grid = grid};
    GsStatus status = solve(&page, options, error);
    if (status != GS_OK) {
        return status;
    }
    char kind[96];
    (void)snprintf(kind, sizeof kind, "%s, %d × %d, on %s", gs_grid_game_title(grid->game),
                   grid->size, grid->size, gs_grid_surface_phrase(grid->surface));
    const GsTemplateMark marks[] = {
        {"title", .text = grid->name[0] ? grid->name : gs_grid_game_title(grid->game)},
        {"kind", .text = kind},
        {"game", .text = gs_grid_game_name(grid->game)},
        {"takuzu", .text = grid->takuzu ? " No two rows are the same, and no two columns." : ""},
        {"style", .raw = gs_resource_play_css},
        {"script", .raw = gs_resource_play_js},
        {"board", .write = put_board},
        {"data", .write = put_data},
        {0},
    };
    GsTextWriter made = {0};
    gs_template_fill(&made, gs_resource_play_html, marks, &page);
    return gs_text_writer_finish(&made, text, error);
}
