/* Which cells a board has, and how they lie to each other. */
#include "kit/board/private.h"

#include <stdlib.h>

enum { MOST_COLUMNS = 702, NO_CELL = -1 };

/* What a step in each direction adds to the row and the column. A hexagon's two diagonals that stay
 * in its column are the square's north and south. */
static const int square_steps[GS_DIRECTIONS][2] = {{-1, 0}, {-1, 1}, {0, 1},  {1, 1},
                                                   {1, 0},  {1, -1}, {0, -1}, {-1, -1}};
static const int hexagon_steps[GS_DIRECTIONS][2] = {{0, 0}, {-1, 1}, {0, 1},  {1, 0},
                                                    {0, 0}, {1, -1}, {0, -1}, {-1, 0}};

/* The next cell in each direction, on a board of up to 64. */
typedef int NextCells[64][GS_DIRECTIONS];

static bool measure(GsContext *ctx, GsBoard *board)
{
    GsBoardPrivate *own = board->own;
    const GsBoardSpec *spec = &own->spec;
    board->rows = spec->rows;
    board->cols = spec->cols;
    board->stride = spec->stride ? spec->stride : spec->cols;
    if (spec->rows < 1 || spec->cols < 1 || spec->cols > MOST_COLUMNS ||
        board->stride < spec->cols) {
        return gs_fail(ctx, "a board needs rows, from 1 to %d columns, and a stride of no fewer",
                       MOST_COLUMNS);
    }
    int64_t rows = spec->rows;
    for (int axis = 0; axis < GS_BOARD_MOST_LAYERS && spec->layers[axis]; axis++) {
        rows *= rows > 0 && rows <= GS_BOARD_MOST_CELLS ? spec->layers[axis] : 0;
    }
    if (rows < 1 || rows > GS_BOARD_MOST_CELLS || rows * board->stride > GS_BOARD_MOST_CELLS) {
        return gs_fail(ctx, "the board may have at most %d cells",
                       spec->pack ? GS_BOARD_MOST_CELLS : 64);
    }
    own->layer_count = (int)rows / spec->rows;
    board->cell_count = ((int)rows - 1) * board->stride + spec->cols;
    bool hexagons = spec->flags & GS_BOARD_HEXAGONS;
    int shapes = hexagons + !!spec->lines + !!(spec->flags & GS_BOARD_DARK_SQUARES);
    if (shapes + !!spec->layers[0] > 1 || (spec->map && (spec->lines || spec->layers[0]))) {
        return gs_fail(ctx, "a board has only one of hexagons, lines, dark squares and layers, and "
                            "no map with lines or layers");
    }
    return !spec->lines || board->cell_count <= 64 ||
           gs_fail(ctx, "the points of a board must lie on a grid of at most 64 places");
}

static bool apply_map(GsContext *ctx, GsBoard *board)
{
    const char *map = board->own->spec.map;
    for (int row = 0; row < board->rows; row++) {
        int length = (int)strspn(map, ".- ");
        if (length > board->cols || map[length] != (row + 1 < board->rows ? '/' : '\0')) {
            return gs_fail(ctx,
                           "the board's map must be %d rows joined by /, each of up to %d places, "
                           "with . for a cell and - or a space for none",
                           board->rows, board->cols);
        }
        for (int col = 0; col < board->cols; col++) {
            board->own->is_cell[row * board->stride + col] &= col < length && map[col] == '.';
        }
        map += length + 1;
    }
    return true;
}

static int sign(int number)
{
    return (number > 0) - (number < 0);
}

/* A link that runs along a row, a column or a diagonal also has a direction. */
static void link_points(GsBoard *board, int from, int to, NextCells next)
{
    int down = to / board->stride - from / board->stride;
    int across = to % board->stride - from % board->stride;
    bool straight = !down || !across || abs(down) == abs(across);
    board->neighbours[from] |= gs_bit(to);
    for (int way = 0; way < GS_DIRECTIONS && straight; way++) {
        if (square_steps[way][0] == sign(down) && square_steps[way][1] == sign(across)) {
            next[from][way] = to;
        }
    }
}

static bool read_lines(GsContext *ctx, GsBoard *board, NextCells next)
{
    const char *text = board->own->spec.lines;
    uint64_t points = 0;
    for (int last = NO_CELL; *(text += strspn(text, " \n"));) {
        const char *name = text;
        if (*text == ',') {
            text++;
            last = NO_CELL;
            continue;
        }
        int point = gs_board_read_cell(board, &text);
        if (point < 0 || point == last || !strchr(" \n,", *text)) {
            return gs_fail(ctx, "'%.*s' in the board's lines is not a further point of its grid",
                           (int)strcspn(name, " \n,"), name);
        }
        if (last != NO_CELL) {
            link_points(board, last, point, next);
            link_points(board, point, last, next);
        } else if (board->line_count++ == GS_BOARD_MOST_LINES) {
            return gs_fail(ctx, "a board may have at most %d lines", GS_BOARD_MOST_LINES);
        }
        board->lines[board->line_count - 1] |= gs_bit(point);
        points |= gs_bit(point);
        last = point;
    }
    for (int cell = 0; cell < board->cell_count; cell++) {
        board->own->is_cell[cell] = points >> cell & 1;
    }
    return true;
}

static void link_cells(GsBoard *board, const int steps[GS_DIRECTIONS][2], NextCells next)
{
    uint32_t flags = board->own->spec.flags;
    bool corners = flags & (GS_BOARD_HEXAGONS | GS_BOARD_DIAGONALS | GS_BOARD_DARK_SQUARES);
    for (int cell = 0; cell < board->cell_count; cell++) {
        for (int way = 0; way < GS_DIRECTIONS && board->own->is_cell[cell]; way++) {
            int row = cell / board->stride + steps[way][0];
            int col = cell % board->stride + steps[way][1];
            int to = row * board->stride + col;
            if (to != cell && gs_board_has(board, row, col) &&
                row / board->rows == cell / board->stride / board->rows) {
                next[cell][way] = to;
                board->neighbours[cell] |= corners || way % 2 == 0 ? gs_bit(to) : 0;
            }
        }
    }
}

static bool fill_sets(GsContext *ctx, GsBoard *board)
{
    const GsBoardPrivate *own = board->own;
    const int(*steps)[2] = own->spec.flags & GS_BOARD_HEXAGONS ? hexagon_steps : square_steps;
    NextCells next;
    memset(next, NO_CELL, sizeof next);
    if (!own->spec.lines) {
        link_cells(board, steps, next);
    } else if (!read_lines(ctx, board, next)) {
        return false;
    }
    for (int way = 0; way < GS_DIRECTIONS; way++) {
        int shift = steps[way][0] * board->stride + steps[way][1];
        board->shifts[way] = (uint64_t)shift & 63;
        for (int cell = 0; cell < board->cell_count; cell++) {
            int to = next[cell][way];
            board->can_step[way] |= to != NO_CELL && to == cell + shift ? gs_bit(cell) : 0;
            for (; to != NO_CELL; to = next[to][way]) {
                board->rays[cell][way] |= gs_bit(to);
            }
        }
    }
    for (int cell = 0; cell < board->cell_count; cell++) {
        uint64_t bit = own->is_cell[cell] ? gs_bit(cell) : 0;
        board->all |= bit;
        board->row_cells[cell / board->stride % board->rows] |= bit;
        board->col_cells[cell % board->stride] |= bit;
    }
    return true;
}

bool gs_board_lay_out(GsContext *ctx, GsBoard *board)
{
    GsBoardPrivate *own = board->own;
    board->features = gs_cpu_features();
    own->is_cell = measure(ctx, board) ? gs_alloc(ctx, (uint64_t)board->cell_count) : NULL;
    if (!own->is_cell) {
        return false;
    }
    for (int cell = 0; cell < board->cell_count; cell++) {
        int col = cell % board->stride;
        bool dark = (board->rows - cell / board->stride + col) % 2;
        own->is_cell[cell] =
            col < board->cols && (dark || !(own->spec.flags & GS_BOARD_DARK_SQUARES));
    }
    if ((own->spec.map && !apply_map(ctx, board)) ||
        (board->cell_count <= 64 && !fill_sets(ctx, board))) {
        return false;
    }
    return memchr(own->is_cell, 1, (size_t)board->cell_count) ||
           gs_fail(ctx, "the board has no cell");
}
