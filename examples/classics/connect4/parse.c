/* Reads a position of Connect Four: the columns played, a picture, or a row of the UCI data set.
 * Any of them may end in a label, and the columns in a score, as they do in sets of positions. */
#include "connect4.h"

#include <gamesolve/kit/words.h>

#include <ctype.h>
#include <stdlib.h>

enum { MOST_TEXT = 2048 };

static const char separators[] = " \t\r\n,;";

/* Where the last word of a text begins. */
static char *last_word(char *text)
{
    char *word = text + strlen(text);
    while (word > text && !strchr(separators, word[-1])) {
        word--;
    }
    return word;
}

static void cut_at(const char *text, char *end)
{
    while (end > text && strchr(separators, end[-1])) {
        end--;
    }
    *end = '\0';
}

static bool cut_label(char *text)
{
    static const char *const labels[] = {"win", "loss", "draw", "tie"};
    char *word = last_word(text);
    for (size_t i = 0; i < sizeof labels / sizeof *labels && word > text; i++) {
        if (gs_word_equal(word, labels[i])) {
            cut_at(text, word);
            return true;
        }
    }
    return false;
}

/* A last number is a score if it has a sign, or follows one word of packed moves. Where moves stand
 * apart it is one more of them, and between those two cases only `scores` can tell. */
static bool cut_score(GsContext *ctx, char *text, bool *cut)
{
    const Geometry *geometry = ctx->rules;
    char *word = last_word(text);
    char *end = NULL;
    long score = strtol(word, &end, 10);
    bool is_number = word > text && end > word && !*end;
    size_t first = strcspn(text, separators);
    const char *second = text + first + strspn(text + first, separators);
    bool is_second = second == word;
    bool is_column =
        !word[1] && score >= first_column(ctx) && score < first_column(ctx) + geometry->cols;
    if (ctx->params[SCORES] != SCORES_AUTO || !is_number || !isdigit((unsigned char)*word)) {
        /* On a wide board, commas part the moves that `format` writes. */
        *cut = is_number && ctx->params[SCORES] != SCORES_NO &&
               (geometry->cols <= 9 || word[-1] != ',' || !isdigit((unsigned char)*word));
    } else if (geometry->cols <= 9 && is_second && (first > 1 || text[1] != ',')) {
        *cut = score <= geometry->cols * geometry->rows / 2 && (first > 1 || !is_column);
        if (!*cut) {
            return gs_fail(ctx,
                           "'%s' may be a score or more moves; say which with scores=yes or "
                           "scores=no, or write the moves with no space",
                           word);
        }
    } else if (geometry->cols <= 9 && first > 2 && strcspn(second, separators) < first &&
               strtol(second, NULL, 10) <= geometry->cols * geometry->rows / 2) {
        return gs_fail(ctx, "the numbers after the first word may be a score and other figures, or "
                            "more moves; remove the figures, or give scores=no");
    }
    if (*cut) {
        cut_at(text, word);
    }
    return true;
}

static bool parse_columns(GsContext *ctx, const char *text, Board *board)
{
    const Geometry *geometry = ctx->rules;
    int least = first_column(ctx), most = least + geometry->cols - 1;
    for (int ply = 1; *(text += strspn(text, " \t,;")); ply++) {
        if (!isdigit((unsigned char)*text)) {
            return gs_fail(ctx, "move %d is not a column from %d to %d", ply, least, most);
        }
        int column = *text++ - '0';
        while (geometry->cols > 9 && column <= MAX_CELLS && isdigit((unsigned char)*text)) {
            column = column * 10 + *text++ - '0';
        }
        if (column < least || column > most) {
            return gs_fail(ctx, "move %d is in column %d, but the columns are %d to %d%s", ply,
                           column, least, most,
                           column ? "" : "; first_column=0 numbers them from 0");
        }
        if (board_outcome(geometry, *board) != GS_PLAYING) {
            return gs_fail(ctx, "move %d comes after the end of the game", ply);
        }
        uint64_t cell = board_landing(geometry, *board, column - least);
        if (!cell) {
            return gs_fail(ctx, "move %d is in column %d, which is full", ply, column);
        }
        *board = board_play(*board, cell);
    }
    return true;
}

/* The readers of pictures leave the first player's stones in `board->mine`. */
static void put_mark(const Geometry *geometry, int column, int row, char mark, Board *board)
{
    int bit = column * geometry->stride + row;
    board->filled |= (uint64_t)(strchr("xXoO", mark) != NULL) << bit;
    board->mine |= (uint64_t)(strchr("xX", mark) != NULL) << bit;
}

/* Whether a text is the columns' numbers, as they stand below a diagram. */
static bool is_footer(GsContext *ctx, const char *text)
{
    for (int column = 0; column < ((const Geometry *)ctx->rules)->cols; column++) {
        char *end = NULL;
        if (strtol(text, &end, 10) != column + first_column(ctx) || end == text) {
            return false;
        }
        text = end + strspn(end, " \t|");
    }
    return !*text;
}

static bool read_rows(GsContext *ctx, const char *text, Board *board)
{
    const Geometry *geometry = ctx->rules;
    for (int row = geometry->rows - 1; row >= 0; row--) {
        int column = 0;
        for (; *(text += strspn(text, " \t\r,|")) && strchr("xXoO._-", *text); text++, column++) {
            if (column < geometry->cols) {
                put_mark(geometry, column, row, *text, board);
            }
        }
        if (column != geometry->cols || !strchr("/\n", *text)) {
            return gs_fail(ctx,
                           "a board is %d rows of %d marks (X, O or .), with / or a new line "
                           "between rows, and row %d is not",
                           geometry->rows, geometry->cols, geometry->rows - row);
        }
        text += *text == '/';
        text += strspn(text, " \t\r\n");
    }
    return !*text || is_footer(ctx, text) ||
           gs_fail(ctx, "the text goes on after the board's %d rows", geometry->rows);
}

/* Each column from the bottom up, with b for a blank. */
static bool read_uci(GsContext *ctx, const char *text, Board *board)
{
    const Geometry *geometry = ctx->rules;
    int cell = 0, cells = geometry->cols * geometry->rows;
    for (; cell < cells && *text && strchr("xXoObB", *text) && strchr(" \t,;", text[1]); cell++) {
        put_mark(geometry, cell / geometry->rows, cell % geometry->rows, *text, board);
        text += 1 + strspn(text + 1, " \t,;");
    }
    return (cell == cells && !*text) ||
           gs_fail(ctx,
                   "a row of the UCI data set is %d of x, o or b, with commas between; "
                   "field %d does not fit",
                   cells, cell + 1);
}

static bool parse_picture(GsContext *ctx, const char *text, Board *board)
{
    const Geometry *geometry = ctx->rules;
    bool is_uci = strpbrk(text, "bB") || (strchr(text, ',') && !strpbrk(text, "/\n._-"));
    if (!(is_uci ? read_uci : read_rows)(ctx, text, board)) {
        return false;
    }
    if (board->filled & ~geometry->bottom & ~(board->filled << 1)) {
        return gs_fail(ctx, "a counter has an empty cell below it");
    }
    int lead = 2 * __builtin_popcountll(board->mine) - __builtin_popcountll(board->filled);
    if (lead != 0 && lead != 1) {
        return gs_fail(ctx, "X moves first, so it must have as many counters as O, or one more");
    }
    board->mine ^= lead ? board->filled : 0;
    return !has_four(geometry, board->mine) ||
           gs_fail(ctx, "the player to move has four in a line already");
}

bool connect4_parse(GsContext *ctx, const char *given, void *position)
{
    char text[MOST_TEXT];
    if (snprintf(text, sizeof text, "%s", given) >= MOST_TEXT) {
        return gs_fail(ctx, "the text is too long to be one");
    }
    Board board = {0};
    bool has_label = cut_label(text);
    bool has_score = false;
    if (strspn(text, "xXoObB._-|") > 0
            ? !parse_picture(ctx, text, &board)
            : !cut_score(ctx, text, &has_score) || !parse_columns(ctx, text, &board)) {
        return false;
    }
    if (has_label) {
        gs_note(ctx, "the label after a position is passed over");
    }
    if (has_score && ctx->params[SCORES] == SCORES_AUTO) {
        gs_note(ctx, "the number after the moves is passed over as a score "
                     "(scores=no reads it as more moves)");
    }
    board_store(ctx->rules, board, position);
    return true;
}
