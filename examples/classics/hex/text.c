/* Hex as text: the rows or the moves, and the records that other programs read. */
#include "hex.h"

#include <gamesolve/kit/arrangement.h>
#include <gamesolve/kit/words.h>

static void move_name(GsContext *ctx, const void *position, GsMove move, GsText *text)
{
    if (move == SWAP_MOVE) {
        gs_print(text, "swap");
    } else {
        gs_board_print_cell(ctx->rules, (int)move, text);
    }
}

static bool parse_move(GsContext *ctx, const void *position, const char *text, GsMove *move)
{
    if (!gs_word_equal(text, "swap") && !gs_word_equal(text, "swap-pieces")) {
        return ((const Hex *)ctx->rules)->kit.parse_move(ctx, position, text, move);
    }
    *move = SWAP_MOVE;
    return hex_swappable(ctx, position) >= 0 ||
           gs_fail(ctx, "a swap is the second move, and needs swap=1");
}

/* Who moves is written only where the numbers of marks do not tell. */
static void print_rows(const Hex *hex, const uint64_t *position, GsText *text)
{
    int mover = gs_marks_mover(&hex->marks, position);
    int implied = hex->marks.first;
    for (int cell = 0; cell < hex->marks.cells; cell++) {
        int owner = gs_marks_owner(position, cell);
        implied += (owner == PLAYER_X) - (owner == PLAYER_O);
        gs_print(text, "%s%c", cell && cell % hex->cols == 0 ? "/" : "", "XO."[owner]);
    }
    if (implied != mover) {
        gs_print(text, " %c", "XO"[mover]);
    }
}

/* The first of a player's marks from a cell on, or the number of cells. */
static int next_mark(const Hex *hex, const uint64_t *position, int player, int cell)
{
    while (cell < hex->marks.cells && gs_marks_owner(position, cell) != player) {
        cell++;
    }
    return cell;
}

static void print_sgf(const Hex *hex, const uint64_t *position, GsText *text)
{
    gs_print(text, "(;FF[4]GM[11]SZ[%d", hex->cols);
    if (hex->rows != hex->cols) {
        gs_print(text, ":%d", hex->rows);
    }
    gs_print(text, "];");
    for (int player = PLAYER_X; player <= PLAYER_O; player++) {
        const char *property = player == PLAYER_X ? "AB" : "AW";
        for (int cell = 0; (cell = next_mark(hex, position, player, cell)) < hex->marks.cells;
             cell++) {
            gs_print(text, "%s[", property);
            gs_board_print_cell(&hex->marks.board, cell, text);
            gs_print(text, "]");
            property = "";
        }
    }
    gs_print(text, "PL[%c])", "BW"[gs_marks_mover(&hex->marks, position)]);
}

/* A link holds only moves, so the marks are played in reading order, with passes as needed. */
static void print_link(const Hex *hex, const uint64_t *position, GsText *text)
{
    gs_print(text, "https://hexworld.org/board/#%d", hex->cols);
    if (hex->rows != hex->cols) {
        gs_print(text, "x%d", hex->rows);
    }
    gs_print(text, ",");
    int cells = hex->marks.cells;
    int next[2] = {next_mark(hex, position, PLAYER_X, 0), next_mark(hex, position, PLAYER_O, 0)};
    int mover = gs_marks_mover(&hex->marks, position);
    for (int player = PLAYER_X; next[0] < cells || next[1] < cells || player != mover;
         player = !player) {
        if (next[player] == cells) {
            gs_print(text, ":p");
        } else {
            gs_board_print_cell(&hex->marks.board, next[player], text);
            next[player] = next_mark(hex, position, player, next[player] + 1);
        }
    }
}

static void format(GsContext *ctx, const void *position, GsText *text)
{
    if (ctx->params[NOTATION] == AS_SGF) {
        print_sgf(ctx->rules, position, text);
    } else if (ctx->params[NOTATION] == AS_LINK) {
        print_link(ctx->rules, position, text);
    } else {
        print_rows(ctx->rules, position, text);
    }
}

/* The kit reads any list of moves but one with a swap, which is the second. */
static bool parse_swapped(GsContext *ctx, const char *text, void *position)
{
    const Hex *hex = ctx->rules;
    hex->kit.start(ctx, position);
    GsWords words = gs_words_open(ctx, NULL, text);
    while (gs_words_next_line(&words)) {
        for (GsMove move = 0; gs_words_next(&words);) {
            if (hex->kit.status(ctx, position) != GS_PLAYING ||
                !parse_move(ctx, position, words.word, &move)) {
                return gs_fail(ctx, "'%s' is not a legal move where it stands", words.word);
            }
            if (move == SWAP_MOVE) {
                hex_swap(ctx, position);
            } else {
                hex->kit.play(ctx, position, move);
            }
        }
    }
    return !words.failed;
}

static bool parse(GsContext *ctx, const char *text, void *position)
{
    const char *link = strchr(text, '#');
    if (*text == '(') {
        return hex_read_sgf(ctx, text, position);
    }
    if (link && text + strcspn(text, " \t\r\n,;") > link) {
        return hex_read_link(ctx, text, position);
    }
    bool has_swap = !link && strpbrk(text, "wW");
    return has_swap ? parse_swapped(ctx, text, position)
                    : ((const Hex *)ctx->rules)->kit.parse(ctx, text, position);
}

void hex_add_text(GsGame *game)
{
    game->format = format;
    game->parse = parse;
    game->move_name = move_name;
    game->parse_move = parse_move;
}
