/* Peg solitaire: the boards and the rules. */
#include "peg.h"

#include <stdlib.h>
#include <strings.h>

enum { BOARD, HOLE, FINISH };

static const GsParam params[] = {
    {.name = "board",
     .type = GS_PARAM_STRING,
     .fallback = "english",
     .help = "english, european, or a rectangle such as 4x6"},
    {.name = "hole",
     .type = GS_PARAM_STRING,
     .fallback = "centre",
     .help = "the hole that starts empty: centre, or one such as c1"},
    {.name = "finish",
     .type = GS_PARAM_STRING,
     .fallback = "centre",
     .help = "where the last peg must stand: centre, any, or a hole"},
};

/* The two named boards are 7 by 7, less the corners. */
static bool read_shape(GsBoardSpec *spec, const char *name)
{
    if (strcasecmp(name, "english") == 0) {
        spec->map = "--.../--.../......./......./......./--.../--...";
    } else if (strcasecmp(name, "european") == 0) {
        spec->map = "--.../-...../......./......./......./-...../--...";
    }
    char *end = NULL;
    long rows = spec->map ? 7 : strtol(name, &end, 10);
    long cols = spec->map ? 7 : 0;
    if (end && (*end == 'x' || *end == 'X')) {
        cols = strtol(end + 1, &end, 10);
    }
    spec->rows = (int)rows;
    spec->cols = (int)cols;
    return !(end && *end) && rows >= 1 && cols >= 1 && rows <= PEG_MOST_SIDE &&
           cols <= PEG_MOST_SIDE && rows * cols <= PEG_MOST_CELLS;
}

/* The place of that name as a set, which is empty if there is none. The board is not yet made, as
 * its symmetries depend on the finish. */
static uint64_t read_place(const GsBoardSpec *spec, const char *name)
{
    if (strcasecmp(name, "centre") == 0 || strcasecmp(name, "center") == 0) {
        return gs_bit((spec->rows - 1) / 2 * spec->cols + (spec->cols - 1) / 2);
    }
    int col = (*name | 0x20) - 'a';
    if (col < 0 || col >= spec->cols) {
        return 0;
    }
    char *end = NULL;
    long row = strtol(name + 1, &end, 10);
    return !*end && row >= 1 && row <= spec->rows ? gs_bit((int)(row - 1) * spec->cols + col) : 0;
}

static void setup(GsContext *ctx, GsGame *game)
{
    GsBoardSpec spec = {.pieces = {{"ox*1", "pegs", .player = GS_NOBODY, .least = 1}},
                        .empty = "._-0",
                        .symmetries = GS_ALL_SYMMETRIES,
                        .rules_size = sizeof(Peg)};
    if (!read_shape(&spec, gs_param_text(ctx, BOARD))) {
        gs_fail(ctx,
                "board must be english, european, or rows by columns such as 4x6, with sides of up "
                "to %d and at most %d holes; not '%s'",
                PEG_MOST_SIDE, PEG_MOST_CELLS, gs_param_text(ctx, BOARD));
        return;
    }
    const char *hole = gs_param_text(ctx, HOLE), *finish = gs_param_text(ctx, FINISH);
    spec.fixed = strcasecmp(finish, "any") == 0 ? UINT64_MAX : read_place(&spec, finish);
    Peg *peg = gs_board_setup(ctx, game, &spec);
    if (!peg) {
        return;
    }
    peg->vacant = read_place(&spec, hole) & peg->board.all;
    peg->finish = spec.fixed & peg->board.all;
    if (!peg->vacant || !peg->finish) {
        gs_fail(ctx, "the board has no hole '%s'; name one by column and row, as in c1",
                peg->vacant ? finish : hole);
        return;
    }
    peg_prepare_bound(peg);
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
static void add_jumps(const GsBoard *board, uint64_t full, GsMoveList *list)
{
    static const int ways[] = {GS_NORTH, GS_WEST, GS_EAST, GS_SOUTH};
    const int steps[] = {-board->stride, -1, 1, board->stride};
    for (int i = 0; i < 4; i++) {
        uint64_t over = gs_board_step(board, full, ways[i]) & full;
        for (uint64_t ends = gs_board_step(board, over, ways[i]) & ~full; ends; ends &= ends - 1) {
            int to = (int)gs_bits_first(ends);
            gs_add_move(list, gs_board_move(to - 2 * steps[i], to));
        }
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
        "and so on. The centre of an even side is the nearer the top left.",
    .position_size = sizeof(uint64_t),
    .flags = GS_GAME_ONE_PLAYER | GS_GAME_ACYCLIC,
    .setup = setup,
    .start = start,
    .status = status,
    .moves = moves,
    .play = play,
    .goals = goals,
    .unmoves = unmoves,
    .unplay = unplay,
    .lower_bound = peg_lower_bound,
    .draw = draw,
};

GS_PLUGIN(&solitaire)
