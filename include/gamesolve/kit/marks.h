/* What mnk, cube and hex share: X and O take turns to mark an empty cell of a box-shaped board,
 * and a mark never moves. A game adds only what counts as winning.
 *
 * A move is a cell, numbered in reading order. A position is two bits a cell, X's below O's. */
#ifndef MARKS_H
#define MARKS_H

#include <gamesolve/game.h>

enum { MAX_CELLS = 512, MAX_DIMS = 9, CELLS_PER_WORD = 32, MAX_WORDS = MAX_CELLS / CELLS_PER_WORD };
enum { PLAYER_X, PLAYER_O, NOBODY };

#define X_BITS UINT64_C(0x5555555555555555)

typedef uint16_t Cell;

/* The first member of a game's rules object. */
typedef struct Board Board;
struct Board {
    int dims;            /* at least 2 */
    int sides[MAX_DIMS]; /* columns, rows, then layers of each further dimension */
    bool slanted;        /* drawn as a rhombus */
    bool (*has_won)(const Board *board, const uint64_t *position, int player);

    /* Filled by marks_setup(). */
    int cells, words;

    /* Filled by symmetry.c. */
    int symmetry_count;
    Cell *images;     /* [symmetry][cell] */
    int16_t *weights; /* [cell][player][symmetry] */
};

/* Checks the board's size, and gives the game every hook but `status`. */
bool marks_setup(GsContext *ctx, GsGame *game, Board *board);

/* Give the game its text and its picture; marks_setup() calls them. */
void marks_add_text(GsGame *game);
void marks_add_drawing(GsGame *game);

/* Prints ".2.1" for the layer of that number. */
void marks_print_layer(GsText *text, const Board *board, int layer);

static inline int marks_owner(const uint64_t *position, unsigned cell)
{
    unsigned bits = position[cell / CELLS_PER_WORD] >> (cell % CELLS_PER_WORD * 2) & 3;
    return bits ? (int)bits - 1 : NOBODY;
}

/* Puts a mark on an empty cell, or takes it off again. */
static inline void marks_toggle(uint64_t *position, unsigned cell, unsigned player)
{
    position[cell / CELLS_PER_WORD] ^= UINT64_C(1) << (cell % CELLS_PER_WORD * 2 + player);
}

static inline int marks_mover(const Board *board, const uint64_t *position)
{
    uint64_t all = 0;
    for (int word = 0; word < board->words; word++) {
        all ^= position[word];
    }
    return __builtin_parityll(all);
}

/* The empty cells of one word, each as its X bit. */
static inline uint64_t marks_empty(const Board *board, const uint64_t *position, int word)
{
    int beyond = (word + 1) * CELLS_PER_WORD - board->cells;
    uint64_t on_board = beyond > 0 ? X_BITS >> (2 * beyond) : X_BITS;
    return on_board & ~(position[word] | position[word] >> 1);
}

/* The cell that holds the lowest of `bits`, which come from `word`. */
static inline int marks_lowest(int word, uint64_t bits)
{
    return word * CELLS_PER_WORD + __builtin_ctzll(bits) / 2;
}

#endif
