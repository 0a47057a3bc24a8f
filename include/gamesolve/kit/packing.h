/* The board of games that put straight pieces on free cells, such as Cram and the cigars.
 *
 * A position is one bit a cell, set while the cell is free. A move is a piece's first and last
 * cells. */
#ifndef EXAMPLES_CELLS_H
#define EXAMPLES_CELLS_H

#include <gamesolve/impartial.h>

#define CELLS_NOTATION                                                                             \
    "Columns are a, b, ... from the left, and rows 1, 2, ... from the top. A position is the "     \
    "rows joined by /, with . for a free cell and x for any other."

/* For a descriptor, whose `setup` must then call cells_setup(). */
#define CELLS_HOOKS                                                                                \
    .struct_size = sizeof(GsGame), .position_size = sizeof(uint64_t),                              \
    .flags = GS_GAME_IMPARTIAL | GS_GAME_ACYCLIC | GS_GAME_NO_TIES, .start = cells_start,          \
    .format = cells_format, .parse = cells_parse, .diagram = cells_diagram,                        \
    .move_name = cells_move_name, .draw = cells_draw, .draw_move = cells_draw_move

/* How free cells bear on each other. */
typedef enum CellsContact {
    CELLS_BY_SIDES,  /* only along a side, and a lone cell is of no use */
    CELLS_BY_CORNERS /* at a corner too, and a lone cell takes a piece */
} CellsContact;

typedef struct Cells {
    int rows, cols;
    int stride; /* the cell in row r and column c is bit r * stride + c */
    CellsContact contact;
    uint64_t all, first_column, last_column; /* on a board of one word */
} Cells;

static inline bool cells_is_free(const void *position, int cell)
{
    return ((const uint64_t *)position)[(unsigned)cell / 64] >> ((unsigned)cell % 64) & 1;
}

static inline void cells_cover(void *position, int cell)
{
    ((uint64_t *)position)[(unsigned)cell / 64] &= ~(UINT64_C(1) << ((unsigned)cell % 64));
}

static inline GsMove cells_move(int first, int last)
{
    return (GsMove)first << 16 | (GsMove)last;
}

static inline int cells_first(GsMove move)
{
    return (int)(move >> 16);
}

static inline int cells_last(GsMove move)
{
    return (int)(move & 0xffff);
}

void cells_setup(GsContext *ctx, GsGame *game, int rows, int cols, CellsContact contact);
void cells_start(GsContext *ctx, void *position);
void cells_format(GsContext *ctx, const void *position, GsText *text);
bool cells_parse(GsContext *ctx, const char *text, void *position);
void cells_diagram(GsContext *ctx, const void *position, GsText *text);
void cells_move_name(GsContext *ctx, const void *position, GsMove move, GsText *text);
void cells_draw(GsContext *ctx, const void *position, GsCanvas *canvas);
void cells_draw_move(GsContext *ctx, const void *position, GsMove move, GsCanvas *canvas);

/* Where a move's piece lies: the centres of its first and last cells, as x, y, x, y. */
void cells_find_ends(const Cells *cells, GsMove move, double ends[4]);

/* Gives a board of one word its `split` and `canonical`. */
void cells_add_regions(Cells *cells, GsGame *game);

#endif
