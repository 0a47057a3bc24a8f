/* A board of marks as a picture. A winning pattern is shaded. */
#include <gamesolve/kit/patterns.h>

#include <gamesolve/draw.h>

void marks_draw(GsContext *ctx, const void *position, GsCanvas *canvas)
{
    const MarksBoard *board = ctx->rules;
    const Marks *marks = position;
    uint64_t winning = 0;
    for (int i = 0; i < board->pattern_count; i++) {
        uint64_t pattern = board->patterns[i];
        winning |= !(pattern & ~marks->mover) || !(pattern & ~marks->other) ? pattern : 0;
    }
    gs_draw_grid(canvas, board->size, board->size);
    gs_draw_coordinates(canvas, board->size, board->size, false);
    for (int cell = 0; cell < board->cells; cell++) {
        int row = cell / board->size;
        if (winning & marks_bit(cell)) {
            gs_draw_cell(canvas, cell % board->size, row, GS_STYLE_SHADED);
        }
        gs_draw_mark(canvas, cell % board->size, row, marks_letter(marks, cell));
    }
}

static void draw_spot(const MarksBoard *board, int cell, GsCanvas *canvas)
{
    int row = cell / board->size;
    gs_draw_spot(canvas, cell % board->size, row);
}

void marks_draw_move(GsContext *ctx, const void *position, GsMove move, GsCanvas *canvas)
{
    draw_spot(ctx->rules, marks_from(move), canvas);
    if (marks_to(move) != marks_from(move)) {
        draw_spot(ctx->rules, marks_to(move), canvas);
    }
}
