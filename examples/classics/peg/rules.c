/* Peg solitaire: the boards and the rules. */
#include "peg.h"

#include <gamesolve/kit/arrangement.h>

#include <stdlib.h>
#include <strings.h>

enum { BOARD, HOLE, FINISH };
enum { MAP_SIZE = 1024 };

static const GsParam params[] = {
    {.name = "board",
     .type = GS_PARAM_STRING,
     .fallback = "english",
     .help = "english, european, triangle, a size such as 4x6 or triangle6, or an outline"},
    {.name = "hole",
     .type = GS_PARAM_STRING,
     .fallback = "centre",
     .help = "the hole that starts empty: centre, top, or one such as c1"},
    {.name = "finish",
     .type = GS_PARAM_STRING,
     .fallback = "centre",
     .help = "where the last peg must stand: centre, top, any, or a hole"},
};

/* The map of a triangle of hexagons, with its top in the last column. */
static void draw_triangle(int side, char *map)
{
    for (int row = 0; row < side; row++) {
        for (int col = 0; col < side; col++) {
            *map++ = col < side - 1 - row ? '-' : '.';
        }
        *map++ = row + 1 < side ? '/' : '\0';
    }
}

/* Rows of holes, all drawn with one letter: two would be a position, which is given elsewhere. */
static bool read_outline(GsBoardSpec *spec, const char *text, char *map)
{
    const char *hole = strpbrk(text, ".oOxX");
    spec->rows = 1;
    for (int length = 0, col = 0; hole && *text && length < MAP_SIZE - 1; text++) {
        if (*text == '/' || *text == '\n') {
            spec->rows++;
            col = 0;
            map[length++] = '/';
        } else if (*text == *hole || strchr("-# ", *text)) {
            spec->cols = ++col > spec->cols ? col : spec->cols;
            map[length++] = *text == *hole ? '.' : '-';
        } else if (*text != '\r') {
            break;
        }
    }
    return hole && !*text;
}

/* A side, or 0 if the text has none here. */
static int read_side(const char **text)
{
    char *end = NULL;
    long side = strtol(*text, &end, 10);
    *text = end;
    return side > 0 && side <= PEG_MOST_SIDE ? (int)side : 0;
}

/* `map` is zeroed room for GsBoardSpec::map. */
static bool read_shape(GsBoardSpec *spec, const char *name, char *map)
{
    if (strcasecmp(name, "english") == 0) {
        name = "--.../--.../......./......./......./--.../--...";
    } else if (strcasecmp(name, "european") == 0) {
        name = "--.../-...../......./......./......./-...../--...";
    }
    if (strncasecmp(name, "triangle", strlen("triangle")) == 0) {
        name += strlen("triangle");
        spec->rows = spec->cols = *name ? read_side(&name) : 5;
        spec->flags = GS_BOARD_HEXAGONS;
        draw_triangle(spec->rows, map);
    } else if (*name >= '0' && *name <= '9') {
        spec->rows = read_side(&name);
        if (*name == 'x' || *name == 'X') {
            name++;
            spec->cols = read_side(&name);
        }
    } else if (read_outline(spec, name, map)) {
        name = "";
    }
    spec->map = *map ? map : NULL;
    return !*name && spec->rows >= 1 && spec->cols >= 1 && spec->rows <= PEG_MOST_SIDE &&
           spec->cols <= PEG_MOST_SIDE && spec->rows * spec->cols <= PEG_MOST_CELLS;
}

/* The place of that name as a set, which is empty if there is none. The board is not yet made, as
 * its symmetries depend on the finish. */
static uint64_t read_place(const GsBoardSpec *spec, const char *name)
{
    bool triangle = spec->flags & GS_BOARD_HEXAGONS;
    int last_col = spec->cols - 1;
    if (strcasecmp(name, "centre") == 0 || strcasecmp(name, "center") == 0) {
        int row = triangle ? 2 * (spec->rows - 1) / 3 : (spec->rows - 1) / 2;
        return gs_bit(row * spec->cols + (triangle ? last_col - row / 2 : last_col / 2));
    }
    if (strcasecmp(name, "top") == 0) {
        return gs_bit(triangle ? last_col : last_col / 2);
    }
    int col = (*name | 0x20) - 'a';
    if (col < 0 || col >= spec->cols) {
        return 0;
    }
    name++;
    int row = read_side(&name);
    return !*name && row >= 1 && row <= spec->rows ? gs_bit((row - 1) * spec->cols + col) : 0;
}

static void setup(GsContext *ctx, GsGame *game)
{
    GsBoardSpec spec = {.pieces = {{"ox*1", "pegs", .player = GS_NOBODY, .least = 1}},
                        .empty = "._-0",
                        .symmetries = GS_ALL_SYMMETRIES,
                        .rules_size = sizeof(Peg)};
    char map[MAP_SIZE] = "";
    if (!read_shape(&spec, gs_param_text(ctx, BOARD), map)) {
        gs_fail(ctx,
                "board must be english, european, triangle or one such as triangle6, rows by "
                "columns such as 4x6, or an outline such as -.-/.../-.- with . for a hole; with "
                "sides of up to %d and at most %d holes and spaces; not '%.200s'",
                PEG_MOST_SIDE, PEG_MOST_CELLS, gs_param_text(ctx, BOARD));
        return;
    }
    const char *hole = gs_param_text(ctx, HOLE), *finish = gs_param_text(ctx, FINISH);
    spec.fixed = strcasecmp(finish, "any") == 0 ? UINT64_MAX : read_place(&spec, finish);
    Peg *peg = gs_board_setup(ctx, game, &spec);
    if (!peg) {
        return;
    }
    peg->triangle = spec.flags & GS_BOARD_HEXAGONS;
    peg->vacant = read_place(&spec, hole) & peg->board.all;
    peg->finish = spec.fixed & peg->board.all;
    if (!peg->vacant || !peg->finish) {
        gs_fail(ctx, "the board has no hole '%s'; name one by column and row, as in c1",
                peg->vacant ? finish : hole);
        return;
    }
    peg_prepare_bound(peg);
}

/* Either X or O alone is a peg. Where they are the only two letters, O is an empty hole. */
static bool parse(GsContext *ctx, const char *text, void *position)
{
    char plain[MAP_SIZE];
    if (!strpbrk(text, "xX") || !strpbrk(text, "oO") || strpbrk(text, "._*0123456789") ||
        snprintf(plain, sizeof plain, "%s", text) >= MAP_SIZE) {
        return gs_board_parse(ctx, text, position);
    }
    for (char *hole = plain; (hole = strpbrk(hole, "oO"));) {
        *hole = '.';
    }
    if (!gs_board_parse(ctx, plain, position)) {
        return false;
    }
    gs_note(ctx, "X is read as a peg, and O as an empty hole");
    return true;
}

static void start(GsContext *ctx, void *position)
{
    const Peg *peg = ctx->rules;
    *(uint64_t *)position = peg->board.all & ~peg->vacant;
}

static GsOutcome status(GsContext *ctx, const void *position)
{
    const Peg *peg = ctx->rules;
    uint64_t pegs = *(const uint64_t *)position;
    return !(pegs & (pegs - 1)) && pegs & peg->finish ? GS_WIN : GS_PLAYING;
}

/* The jumps from one of `full` over another into a hole that is not. */
static inline void add_jumps_one_way(const GsBoard *board, uint64_t full, int way, int step,
                                     GsMoveList *list)
{
    uint64_t over = gs_board_step(board, full, way) & full;
    for (uint64_t ends = gs_board_step(board, over, way) & ~full; ends; ends &= ends - 1) {
        int to = (int)gs_bits_first(ends);
        gs_add_move(list, gs_board_move(to - 2 * step, to));
    }
}

static void add_jumps(const Peg *peg, uint64_t full, GsMoveList *list)
{
    const GsBoard *board = &peg->board;
    add_jumps_one_way(board, full, peg->triangle ? GS_NORTH_WEST : GS_NORTH, -board->stride, list);
    add_jumps_one_way(board, full, GS_WEST, -1, list);
    add_jumps_one_way(board, full, GS_EAST, 1, list);
    add_jumps_one_way(board, full, peg->triangle ? GS_SOUTH_EAST : GS_SOUTH, board->stride, list);
    if (peg->triangle) {
        add_jumps_one_way(board, full, GS_NORTH_EAST, 1 - board->stride, list);
        add_jumps_one_way(board, full, GS_SOUTH_WEST, board->stride - 1, list);
    }
}

static void moves(GsContext *ctx, const void *position, GsMoveList *list)
{
    add_jumps(ctx->rules, *(const uint64_t *)position, list);
}

static GsTurn play(GsContext *ctx, void *position, GsMove move)
{
    int from = gs_board_from(move), to = gs_board_to(move);
    *(uint64_t *)position ^= gs_bit(from) | gs_bit((from + to) / 2) | gs_bit(to);
    return GS_TURN_AGAIN;
}

static bool goals(GsContext *ctx, uint64_t index, void *position)
{
    uint64_t ends = ((const Peg *)ctx->rules)->finish;
    for (; ends && index > 0; index--) {
        ends &= ends - 1;
    }
    *(uint64_t *)position = ends & (0 - ends);
    return ends != 0;
}

/* To undo a jump is to make it with the empty holes. */
static void unmoves(GsContext *ctx, const void *position, GsMoveList *list)
{
    add_jumps(ctx->rules, ~*(const uint64_t *)position, list);
}

static void unplay(GsContext *ctx, void *position, GsMove unmove)
{
    play(ctx, position, unmove);
}

static void draw(GsContext *ctx, const void *position, GsCanvas *canvas)
{
    const Peg *peg = ctx->rules;
    gs_board_draw_cells(&peg->board, canvas);
    for (uint64_t holes = peg->board.all; holes; holes &= holes - 1) {
        int cell = (int)gs_bits_first(holes);
        double at[2];
        gs_board_locate(&peg->board, cell, at);
        if (peg->finish == gs_bit(cell)) {
            gs_board_draw_cell(&peg->board, canvas, cell, GS_STYLE_SHADED);
        }
        gs_draw_disc(canvas, at[0], at[1], 0.24, GS_STYLE_FAINT, NULL);
    }
    gs_board_draw_pieces(ctx, position, canvas);
}

static const GsGame solitaire = {
    .struct_size = sizeof(GsGame),
    GS_PARAMS(params),
    .name = "peg",
    .summary = "Puzzle: peg solitaire; jump and remove pegs until one is left",
    .help =
        "A peg jumps along a row or column over the next peg into an empty hole, and that peg "
        "is removed. The goal is one peg, in the centre unless 'finish' says otherwise. Columns "
        "are letters, and rows count from the top, so a move is as d2-d4. A position is the "
        "holes in reading order, o for a peg and . for none, as in ooo/ooo/ooooooo/ooo.ooo/ "
        "and so on, or X for a peg and O for none. The centre of an even side is the nearer the "
        "top left. On a triangle, pegs jump along all three sides, and the top hole is in the last "
        "column.",
    .position_size = sizeof(uint64_t),
    .flags = GS_GAME_ONE_PLAYER | GS_GAME_ACYCLIC,
    .setup = setup,
    .start = start,
    .status = status,
    .moves = moves,
    .play = play,
    .parse = parse,
    .goals = goals,
    .unmoves = unmoves,
    .unplay = unplay,
    .lower_bound = peg_lower_bound,
    .draw = draw,
};

GS_PLUGIN(&solitaire)
