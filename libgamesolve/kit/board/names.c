/* The names of cells: a column's letters and a row's number, and then a dot and a number for each
 * further dimension, as in "c3" and "b2.4". After column z come aa, ab and so on. */
#include "kit/board/private.h"

enum { LETTERS = 26 };

void gs_board_print_column(int col, GsText *text)
{
    if (col >= LETTERS) {
        gs_print(text, "%c", 'a' + col / LETTERS - 1);
    }
    gs_print(text, "%c", 'a' + col % LETTERS);
}

void gs_board_print_layer(const GsBoard *board, int layer, GsText *text)
{
    const int *sizes = board->own->spec.layers;
    for (int axis = 0; axis < GS_BOARD_MOST_LAYERS && sizes[axis]; axis++) {
        gs_print(text, ".%d", layer % sizes[axis] + 1);
        layer /= sizes[axis];
    }
}

void gs_board_print_cell(const GsBoard *board, int cell, GsText *text)
{
    int row = cell / board->stride;
    gs_board_print_column(cell % board->stride, text);
    gs_print(text, "%d", gs_board_row_number(board, row % board->rows));
    gs_board_print_layer(board, row / board->rows, text);
}

/* Reads a number from 1 to `most` and moves past it. Gives 0 if there is none. */
static int read_number(const char **text, int most)
{
    int number = 0;
    for (; **text >= '0' && **text <= '9' && number <= most; ++*text) {
        number = number * 10 + (**text - '0');
    }
    return number <= most ? number : 0;
}

int gs_board_read_cell(const GsBoard *board, const char **text)
{
    const GsBoardSpec *spec = &board->own->spec;
    int col = 0;
    for (; (**text | ' ') >= 'a' && (**text | ' ') <= 'z' && col <= board->cols; ++*text) {
        col = col * LETTERS + ((**text | ' ') - 'a' + 1);
    }
    int number = read_number(text, board->rows);
    int row = spec->flags & GS_BOARD_UPWARD ? board->rows - number : number - 1;
    int rows_below = board->rows;
    for (int axis = 0; axis < GS_BOARD_MOST_LAYERS && spec->layers[axis] && number; axis++) {
        if (**text != '.') {
            return -1;
        }
        ++*text;
        number = read_number(text, spec->layers[axis]);
        row += (number - 1) * rows_below;
        rows_below *= spec->layers[axis];
    }
    return number && gs_board_has(board, row, col - 1) ? row * board->stride + col - 1 : -1;
}

int gs_board_cell(const GsBoard *board, const char *name)
{
    int cell = gs_board_read_cell(board, &name);
    return *name ? -1 : cell;
}
