/* A game of marks as text. A position is its rows, or the moves so far, and a move is a cell's name
 * or its number from 1. */
#include "kit/board/private.h"
#include "kit/marks/private.h"
#include "kit/supply.h"

#include <stdlib.h>

static const char separators[] = " \t\r\n,;";

static void unpack(GsContext *ctx, const void *position, GsArrangement *arrangement)
{
    const GsMarks *marks = ctx->rules;
    for (int cell = 0; cell < marks->cells; cell++) {
        int owner = gs_marks_owner(position, cell);
        arrangement->cells[cell] = owner == GS_NOBODY ? 0 : (uint8_t)(owner + 1);
    }
    arrangement->mover = gs_marks_mover(marks, position);
}

/* Whether one of the player's marks can have been the move that won. */
static bool won_by_one_move(const GsMarks *marks, uint64_t *position, int player)
{
    bool found = false;
    for (int cell = 0; cell < marks->cells && !found; cell++) {
        if (gs_marks_owner(position, cell) == player) {
            gs_marks_toggle(position, cell, player);
            found = !marks->has_won(marks, position, player);
            gs_marks_toggle(position, cell, player);
        }
    }
    return found;
}

static bool pack(GsContext *ctx, const GsArrangement *arrangement, void *position)
{
    const GsMarks *marks = ctx->rules;
    int counts[2] = {0, 0};
    for (int cell = 0; cell < marks->cells; cell++) {
        if (arrangement->cells[cell]) {
            gs_marks_toggle(position, cell, arrangement->cells[cell] - 1);
            counts[arrangement->cells[cell] - 1]++;
        }
    }
    int mover = arrangement->says_mover ? arrangement->mover : counts[0] - counts[1] + marks->first;
    if (mover != 0 && mover != 1) {
        return gs_fail(ctx, "%c moves first, so there cannot be %d X and %d O%s",
                       "XO"[marks->first], counts[0], counts[1],
                       marks -> board.own->has_mover ? ", unless X or O follows for who moves"
                                                     : "");
    }
    if (mover != gs_marks_mover(marks, position)) {
        if (marks->cells == marks->words * GS_MARKS_PER_WORD) {
            return gs_fail(ctx, "on a board of this size, a move out of turn needs a variant of "
                                "the game, such as one where O moves first");
        }
        gs_marks_pass(marks, position);
    }
    if (marks->has_won(marks, position, mover) ||
        (marks->has_won(marks, position, !mover) && !won_by_one_move(marks, position, !mover))) {
        return gs_fail(ctx, "play has gone on after the game was won");
    }
    return true;
}

/* Reads a move and steps past it. Gives -1 if there is none. */
static int read_cell(const GsMarks *marks, const char **text)
{
    if (**text < '0' || **text > '9') {
        return gs_board_read_cell(&marks->board, text);
    }
    char *end = NULL;
    long number = strtol(*text, &end, 10);
    *text = end;
    return number <= marks->cells ? (int)number - 1 : -1;
}

static bool parse_move(GsContext *ctx, const void *position, const char *text, GsMove *move)
{
    int cell = read_cell(ctx->rules, &text);
    *move = cell;
    return cell >= 0 && *text == '\0' && gs_marks_owner(position, cell) == GS_NOBODY;
}

static bool parse_moves(GsContext *ctx, const char *text, uint64_t *position)
{
    const GsMarks *marks = ctx->rules;
    if (marks->first) {
        gs_marks_pass(marks, position);
    }
    for (int mover = marks->first; *(text += strspn(text, separators)); mover = !mover) {
        const char *name = text;
        int length = (int)strcspn(name, separators);
        int cell = read_cell(marks, &text);
        if (cell < 0 || text != name + length) {
            return gs_fail(ctx, "'%.*s' is not a cell of this board", length, name);
        }
        if (marks->has_won(marks, position, !mover)) {
            return gs_fail(ctx, "the game is over before '%.*s'", length, name);
        }
        if (gs_marks_owner(position, cell) != GS_NOBODY) {
            return gs_fail(ctx, "'%.*s' is played twice", length, name);
        }
        gs_marks_toggle(position, cell, mover);
    }
    return true;
}

/* Every move has a digit. A diagram's first word is the letter of its first column. */
static bool parse(GsContext *ctx, const char *text, void *position)
{
    bool is_diagram = (*text | ' ') == 'a' && strcspn(text, separators) == 1;
    bool names_cells = *text == '\0' || (strpbrk(text, "123456789") && !is_diagram);
    return names_cells ? parse_moves(ctx, text, position) : gs_board_parse(ctx, text, position);
}

void gs_marks_add_text(GsGame *game, GsBoardSpec *spec)
{
    spec->unpack = unpack;
    spec->pack = pack;
    GS_SUPPLY(game, parse, parse);
    game->parse_move = parse_move;
}
