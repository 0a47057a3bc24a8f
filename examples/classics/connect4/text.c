/* Writes Connect Four: the columns played so far, or a picture of the board. */
#include "connect4.h"

enum { DEAD_ENDS = 4093, MAX_STEPS = 1 << 20 };

/* A search, backwards from a board, for an order in which its stones could have been played. */
typedef struct History {
    const Geometry *geometry;
    int columns[MAX_CELLS];
    uint64_t dead_ends[DEAD_ENDS]; /* recent outlines from which there is no way back */
    int steps;
} History;

static bool unplay(History *history, Board board, int plies)
{
    const Geometry *geometry = history->geometry;
    uint64_t *dead_end = &history->dead_ends[board.filled % DEAD_ENDS];
    if (plies == 0 || *dead_end == board.filled || ++history->steps > MAX_STEPS) {
        return plies == 0;
    }
    uint64_t theirs = board.filled ^ board.mine;
    for (int column = geometry->cols - 1; column >= 0; column--) {
        uint64_t stack = (board.filled >> column * geometry->stride) & geometry->column;
        uint64_t top = (stack ^ (stack >> 1)) << column * geometry->stride;
        Board before = {theirs ^ top, board.filled ^ top};
        history->columns[plies - 1] = column;
        if ((top & theirs) && !has_four(geometry, before.mine) &&
            unplay(history, before, plies - 1)) {
            return true;
        }
    }
    *dead_end = board.filled;
    return false;
}

/* 0 for an empty cell, 1 for the second player's stone and 2 for the first's. */
static int content(const Geometry *geometry, Board board, int column, int row)
{
    uint64_t first = __builtin_parityll(board.filled) ? board.filled ^ board.mine : board.mine;
    int bit = column * geometry->stride + row;
    return (int)((board.filled >> bit & 1) + (first >> bit & 1));
}

static void print_rows(const Geometry *geometry, Board board, const char *gap, const char *between,
                       GsText *text)
{
    for (int row = geometry->rows - 1; row >= 0; row--) {
        for (int column = 0; column < geometry->cols; column++) {
            gs_print(text, "%s%c", column ? gap : "", ".OX"[content(geometry, board, column, row)]);
        }
        gs_print(text, "%s", row ? between : "");
    }
}

static void print_uci(const Geometry *geometry, Board board, GsText *text)
{
    for (int cell = 0; cell < geometry->cols * geometry->rows; cell++) {
        gs_print(text, "%s%c", cell ? "," : "",
                 "box"[content(geometry, board, cell / geometry->rows, cell % geometry->rows)]);
    }
}

/* Some boards that obey the rules of counting cannot arise in play: those are printed as rows. */
static void format(GsContext *ctx, const void *position, GsText *text)
{
    const Geometry *geometry = ctx->rules;
    Board board = board_load(geometry, position);
    History history = {.geometry = geometry};
    int plies = __builtin_popcountll(board.filled);
    if (ctx->params[NOTATION] == AS_UCI) {
        print_uci(geometry, board, text);
    } else if (ctx->params[NOTATION] == AS_ROWS || plies == 0 || !unplay(&history, board, plies)) {
        print_rows(geometry, board, "", "/", text);
    } else {
        for (int ply = 0; ply < plies; ply++) {
            gs_print(text, "%s%d", ply && geometry->cols > 9 ? "," : "",
                     history.columns[ply] + first_column(ctx));
        }
    }
}

static void diagram(GsContext *ctx, const void *position, GsText *text)
{
    const Geometry *geometry = ctx->rules;
    bool wide = geometry->cols > 9;
    int first = first_column(ctx);
    print_rows(geometry, board_load(geometry, position), wide ? "  " : " ", "\n", text);
    gs_print(text, "\n%d", first);
    for (int column = first + 1; column < first + geometry->cols; column++) {
        gs_print(text, "%s%d", wide && column <= 10 ? "  " : " ", column);
    }
    gs_print(text, "\n");
}

static void move_name(GsContext *ctx, const void *position, GsMove move, GsText *text)
{
    gs_print(text, "%d", (int)move + first_column(ctx));
}

void connect4_add_text(GsGame *game)
{
    game->format = format;
    game->parse = connect4_parse;
    game->diagram = diagram;
    game->move_name = move_name;
}
