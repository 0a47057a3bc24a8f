/* Connect Four's boards, shared by its rules, its text and its speed hooks.
 *
 * Bit `column * stride + row` of a word is a cell, with row 0 at the bottom. Where they fit, each
 * column has a spare bit on top. A position is then one word: the mover's stones, and a marker on
 * the lowest empty cell of each column. Otherwise a position is a whole Board. */
#ifndef CONNECT4_H
#define CONNECT4_H

#include <gamesolve/game.h>

enum { MAX_CELLS = 64, DIRECTIONS = 4, SMEARS = 6 };

enum { COLS, ROWS, FIRST_COLUMN, SCORES, NOTATION }; /* the parameters, and their choices */
enum { SCORES_AUTO, SCORES_YES, SCORES_NO };
enum { AS_MOVES, AS_ROWS, AS_UCI };

static inline int first_column(const GsContext *ctx)
{
    return (int)ctx->params[FIRST_COLUMN];
}

typedef struct Board {
    uint64_t mine; /* the stones of the player to move */
    uint64_t filled;
} Board;

/* What `ctx->rules` points to. A move is a column, from 0. */
typedef struct Geometry {
    int cols, rows, stride;
    bool compact;    /* a position is one word, and `stride` is `rows + 1` */
    uint64_t cells;  /* every cell */
    uint64_t bottom; /* row 0 */
    uint64_t column; /* column 0 */
    int step[DIRECTIONS];
    uint64_t line_starts[DIRECTIONS]; /* cells with room for three more steps */
    int smear_count;
    uint64_t smear[SMEARS]; /* bits that are at least 1, 2, 4... below their column's spare bit */
    const struct Numbering *numbering; /* NULL if the board has no codes */
    uint64_t upper;                    /* of search.c: the top row, and every second one below it */
} Geometry;

static inline Board board_unpack(const Geometry *geometry, uint64_t word)
{
    uint64_t below = word;
    for (int i = 0; i < geometry->smear_count; i++) {
        below |= (below >> (1 << i)) & geometry->smear[i];
    }
    uint64_t filled = (below >> 1) & geometry->cells;
    return (Board){word & filled, filled};
}

static inline uint64_t board_pack(const Geometry *geometry, Board board)
{
    return board.mine + board.filled + geometry->bottom;
}

static inline Board board_load(const Geometry *geometry, const void *position)
{
    return geometry->compact ? board_unpack(geometry, *(const uint64_t *)position)
                             : *(const Board *)position;
}

static inline void board_store(const Geometry *geometry, Board board, void *position)
{
    if (geometry->compact) {
        *(uint64_t *)position = board_pack(geometry, board);
    } else {
        *(Board *)position = board;
    }
}

static inline bool has_four(const Geometry *geometry, uint64_t stones)
{
    uint64_t fours = 0;
    for (int i = 0; i < DIRECTIONS; i++) {
        uint64_t pairs = stones & (stones >> geometry->step[i]);
        fours |= pairs & (pairs >> 2 * geometry->step[i]) & geometry->line_starts[i];
    }
    return fours != 0;
}

static inline GsOutcome board_outcome(const Geometry *geometry, Board board)
{
    static const GsOutcome outcomes[2][2] = {{GS_PLAYING, GS_TIE}, {GS_LOSS, GS_LOSS}};
    return outcomes[has_four(geometry, board.filled ^ board.mine)][board.filled == geometry->cells];
}

/* The lowest empty cell of a column, or 0 if it is full. */
static inline uint64_t board_landing(const Geometry *geometry, Board board, int column)
{
    uint64_t empty = ~board.filled & (geometry->column << column * geometry->stride);
    return empty & -empty;
}

static inline Board board_play(Board board, uint64_t cell)
{
    return (Board){board.filled ^ board.mine, board.filled | cell};
}

/* Each of these sets its own hooks, from `setup`. */
bool connect4_parse(GsContext *ctx, const char *given, void *position);
void connect4_add_text(GsGame *game);
void connect4_add_drawing(GsGame *game);
void connect4_add_expand(GsContext *ctx, GsGame *game);
void connect4_add_codes(GsContext *ctx, GsGame *game, Geometry *geometry);
void connect4_add_evaluate(GsGame *game);
void connect4_add_search(Geometry *geometry, GsGame *game);

#endif
