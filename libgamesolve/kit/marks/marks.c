/* The rules and the picture of a game of marks. */
#include "kit/marks/private.h"
#include "kit/supply.h"

static GsOutcome status(GsContext *ctx, const void *position)
{
    const GsMarks *marks = ctx->rules;
    if (marks->has_won(marks, position, !gs_marks_mover(marks, position))) {
        return GS_LOSS;
    }
    for (int word = 0; word < marks->words; word++) {
        if (gs_marks_empty(marks, position, word)) {
            return GS_PLAYING;
        }
    }
    return GS_TIE;
}

static void moves(GsContext *ctx, const void *position, GsMoveList *list)
{
    const GsMarks *marks = ctx->rules;
    for (int word = 0; word < marks->words; word++) {
        for (uint64_t empty = gs_marks_empty(marks, position, word); empty; empty &= empty - 1) {
            gs_add_move(list, gs_marks_lowest(word, empty));
        }
    }
}

static GsTurn play(GsContext *ctx, void *position, GsMove move)
{
    gs_marks_toggle(position, move, gs_marks_mover(ctx->rules, position));
    return GS_TURN_PASSES;
}

static int32_t to_move(GsContext *ctx, const void *position)
{
    return gs_marks_mover(ctx->rules, position);
}

/* Shades marks that win, of which none is spare. */
static void draw_win(const GsMarks *marks, const uint64_t *position, int winner, GsCanvas *canvas)
{
    uint64_t kept[GS_MARKS_MOST_WORDS];
    memcpy(kept, position, marks->words * sizeof *kept);
    for (int cell = 0; cell < marks->cells; cell++) {
        if (gs_marks_owner(kept, cell) == winner) {
            gs_marks_toggle(kept, cell, winner);
            if (!marks->has_won(marks, kept, winner)) {
                gs_marks_toggle(kept, cell, winner);
                gs_board_draw_cell(&marks->board, canvas, cell, GS_STYLE_SHADED);
            }
        }
    }
}

void gs_marks_draw(GsContext *ctx, const void *position, GsCanvas *canvas)
{
    const GsMarks *marks = ctx->rules;
    int last = !gs_marks_mover(marks, position);
    gs_board_draw_cells(&marks->board, canvas);
    if (marks->has_won(marks, position, last)) {
        draw_win(marks, position, last, canvas);
    }
    gs_board_draw_pieces(ctx, position, canvas);
}

static int64_t count_cells(const GsBoardSpec *spec)
{
    int64_t cells = (int64_t)spec->rows * spec->cols;
    for (int axis = 0; axis < GS_BOARD_MOST_LAYERS && spec->layers[axis]; axis++) {
        cells *= cells > 0 && cells <= GS_MARKS_MOST_CELLS ? spec->layers[axis] : 1;
    }
    return cells;
}

void *gs_marks_setup(GsContext *ctx, GsGame *game, const GsBoardSpec *spec, GsMarksWin has_won)
{
    if (count_cells(spec) > GS_MARKS_MOST_CELLS) {
        gs_fail(ctx, "the board may have at most %d cells", GS_MARKS_MOST_CELLS);
        return NULL;
    }
    if (spec->map || spec->lines || spec->stride || spec->flags & GS_BOARD_DARK_SQUARES) {
        gs_fail(ctx, "a board of marks has every cell of its rows, and no stride");
        return NULL;
    }
    GsLook look = spec->flags & GS_BOARD_HEXAGONS ? GS_LOOK_DISC : GS_LOOK_MARK;
    GsBoardSpec whole = *spec;
    whole.pieces[0] = (GsPieceKind){.letters = "X", .player = 0, .look = look};
    whole.pieces[1] = (GsPieceKind){.letters = "O", .player = 1, .look = look};
    whole.rules_size = spec->rules_size > sizeof(GsMarks) ? spec->rules_size : sizeof(GsMarks);
    whole.flags |= GS_BOARD_MOVER_OPTIONAL;
    gs_marks_add_text(game, &whole);
    GS_SUPPLY(game, status, status);
    GS_SUPPLY(game, draw, gs_marks_draw);
    game->moves = moves;
    game->play = play;
    game->to_move = to_move;
    GsMarks *marks = gs_board_setup(ctx, game, &whole);
    if (!marks) {
        return NULL;
    }
    marks->cells = marks->board.cell_count;
    marks->words = (marks->cells + GS_MARKS_PER_WORD - 1) / GS_MARKS_PER_WORD;
    marks->has_won = has_won;
    game->position_size = marks->words * sizeof(uint64_t);
    return gs_marks_add_symmetry(ctx, game, marks) ? marks : NULL;
}

void gs_marks_allow_passes(GsMarks *marks, GsGame *game, int first)
{
    marks->first = first;
    marks->words = marks->cells / GS_MARKS_PER_WORD + 1;
    game->position_size = marks->words * sizeof(uint64_t);
}
